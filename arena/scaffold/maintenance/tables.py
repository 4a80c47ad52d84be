"""The format's tables, as a new store has them, so that whatever walks them all forgets none."""

from contextlib import closing
from functools import cache
from typing import NamedTuple

from arena.scaffold.driver import Connection
from arena.scaffold.sqlite import IN_MEMORY, connector


class Reference(NamedTuple):
    column: str
    table: str
    key: str


class Table(NamedTuple):
    name: str
    columns: tuple[str, ...]
    key: tuple[str, ...]
    references: tuple[Reference, ...]


@cache
def tables() -> tuple[Table, ...]:
    """In the order in which they were made, which is one in which they can be filled."""
    with closing(new_store()) as db:
        names = db.run("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid")
        return tuple(_described(db, name) for (name,) in names if not name.startswith("sqlite_"))


def new_store() -> Connection:
    return connector(IN_MEMORY, create=True)()


def _described(db: Connection, name: str) -> Table:
    columns = db.run("SELECT name FROM pragma_table_info(?) ORDER BY cid", (name,))
    key = db.run("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (name,))
    references = db.run('SELECT "from", "table", "to" FROM pragma_foreign_key_list(?)', (name,))
    return Table(
        name,
        tuple(column for (column,) in columns),
        tuple(column for (column,) in key),
        tuple(map(Reference._make, references)),
    )
