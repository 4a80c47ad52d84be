"""The scaffold's portable statements and their parameters, as PostgreSQL takes them."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import count

from arena.errors import InvalidInput
from arena.messages import _


@lru_cache(maxsize=1024)
def translated(sql: str) -> str:
    """Numbered parameters. A unary plus, which keeps SQLite off an index, becomes what does so here."""
    numbers = count(1)
    sql = re.sub(r"\?", lambda _mark: f"${next(numbers)}", sql)
    sql = re.sub(r"(?<=[ (])\+((?:\w+\.)?(?:seq|event|at|amount|expires))\b", r"(\1 + 0)", sql)
    return re.sub(r"(?<=[ (])\+([a-z][\w.]*)", r"(\1 || '')", sql)


def only_writes(sql: str) -> bool:
    return sql.startswith(("INSERT", "UPDATE", "DELETE")) and "RETURNING" not in sql


def as_text(sql: str, parameters: Sequence[object]) -> list[str | None]:
    """Parameters as untyped text. psycopg would type a number by its size, and prepare a statement for each.

    PostgreSQL's text cannot hold a NUL. Looking for one finds nothing, and writing one is refused.
    """
    found: list[str | None] = []
    for value in parameters:
        text = value if value is None or isinstance(value, str) else f"{value:d}"
        if text and "\0" in text:
            if sql.startswith(("INSERT", "UPDATE")):
                raise InvalidInput(_("PostgreSQL cannot store text that has a NUL character in it."))
            text = text.replace("\0", "\uffff")
        found.append(text)
    return found


def array_of(values: Collection[str]) -> str:
    quoted = ('"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"' for value in values)
    return "{" + ",".join(quoted) + "}"
