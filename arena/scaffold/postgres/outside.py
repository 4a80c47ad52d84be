"""For the audit, which makes stores of its own and tries them as another program would."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from urllib.parse import quote

import psycopg
from psycopg.conninfo import conninfo_to_dict

from arena.scaffold.driver import Row
from arena.scaffold.locations import shown_location
from arena.scaffold.postgres.connecting import connected
from arena.scaffold.postgres.failures import named


@contextmanager
def outsider(url: str) -> Iterator[Callable[[str], list[Row]]]:
    """Runs statements as any other program would, whether or not there is a store."""

    def run(sql: str) -> list[Row]:
        try:
            cursor = session.execute(sql)
            return cursor.fetchall() if cursor.description else []
        except psycopg.Error as error:
            raise named(error, shown_location(url)) from None

    with closing(connected(url)) as session:
        yield run


def in_schema(url: str, name: str) -> str:
    """The URL of the store in one schema of the same database. Of two `options`, the later counts."""
    options = f"{conninfo_to_dict(url).get('options', '')} -csearch_path={name}"
    return f"{url}{'&' if '?' in url else '?'}options={quote(options.strip(), safe='')}"
