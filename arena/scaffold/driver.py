"""What a database must provide. The queries in `reader` and `writer` are portable and run on this."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from arena.errors import StoreError
from arena.messages import N_

Row = tuple[Any, ...]

PATIENCE_SECONDS = 30
NO_HORIZON = 2**63 - 1

NOT_A_STORE = N_("{path} is not an Arena store. It was left untouched.")
IN_DOUBT = N_(
    "The connection to {path} was lost at the last moment, so this may or may not have been written."
    " Look before you try again."
)
NEWER_FORMAT = N_(
    "{path} was written by a newer version of Arena (format {found}; this version reads up to"
    " {known}). Upgrade Arena to open it."
)


class Contended(Exception):
    """Another transaction got there first. Nothing was written, and trying again may succeed.

    It is `by_chance` when two transactions only overlapped, and no constraint refused either.
    """

    def __init__(self, detail: str = "", *, by_chance: bool = False) -> None:
        super().__init__(detail)
        self.by_chance = by_chance


class RetrySerializable(Exception):
    """A ballot may still be committing; retry the read as SERIALIZABLE."""


class InDoubt(StoreError):
    """The connection or the disk failed in the commit. The transaction was written whole, or not at all."""


class Horizons(NamedTuple):
    """Where writers run side by side, a row can be committed after rows with higher numbers.

    Below `settled`, no more rows will appear. Rows below `seen_by_writers` are known to
    every writer still at work.
    """

    settled: int = NO_HORIZON
    seen_by_writers: int = NO_HORIZON


class Connection(Protocol):
    """Statements take `?` parameters. Driver errors arrive as `Contended` or `StoreError`.

    A unary plus before a column keeps the planner off that column's indexes.
    """

    among: str
    """SQL that follows a column to test it against one parameter made by `many`."""

    each: str
    """SQL for a table of such a parameter's items, in a column named `value`."""

    def random_hex(self) -> str:
        """16 random hexadecimal digits, from the database."""

    def many(self, values: Collection[str]) -> object: ...

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]: ...

    def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        """Rows one at a time, for as long as the transaction lasts."""

    def begin(self, *, writing: bool, strict: bool = False, patient: bool = True) -> None:
        """It sees one snapshot. Refused once the format is a newer one.

        A `strict` one is serialisable: no strict writer can later commit what it should have seen.
        A writer that is not `patient` gives up soon if it has to wait its turn.
        """

    def horizons(self) -> Horizons: ...

    def gaps(self, after: int, before: int) -> list[str]:
        """Opaque names for the unfinished transactions that may yet add events between two numbers."""

    def filled(self, gaps: Collection[str], after: int, before: int) -> list[tuple[int, int]]:
        """The first and last number of the events that each of those has since added."""

    def after_copy(self) -> None:
        """Call it before committing rows that brought their numbers from another store."""

    def commit(self) -> None: ...

    def rollback(self) -> None:
        """Harmless when no transaction is open."""

    def scrub(self) -> bool:
        """Rewrite the files so that no erased byte is left. False if other connections prevent it."""

    def close(self) -> None: ...
