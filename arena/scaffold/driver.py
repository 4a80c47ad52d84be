"""What a database must provide. The queries in `reader` and `writer` are portable and run on this."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, Protocol

Row = tuple[Any, ...]


class Contended(Exception):
    """Another transaction got there first. Nothing was written, and trying again may succeed."""


class Connection(Protocol):
    """Statements take `?` parameters. Driver errors arrive as `Contended` or `StoreError`."""

    among: str
    """SQL that follows a column to test it against one parameter made by `many`."""

    random_hex: str
    """An SQL expression for 16 random hexadecimal digits."""

    def many(self, values: Collection[str]) -> object: ...

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]: ...

    def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        """Rows one at a time, for as long as the transaction lasts."""

    def begin(self, *, writing: bool) -> None:
        """Readers see one snapshot; writers are serialisable. Refused once the format is a newer one."""

    def commit(self) -> None: ...

    def rollback(self) -> None:
        """Harmless when no transaction is open."""

    def scrub(self) -> bool:
        """Rewrite the files so that no erased byte is left. False if other connections prevent it."""

    def close(self) -> None: ...
