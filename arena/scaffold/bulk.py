"""Preparing many new rows on a snapshot, so that other writers wait only while they are inserted."""

from collections import defaultdict
from collections.abc import Sequence

from arena.scaffold.reader import Reader
from arena.scaffold.schema import RECORD
from arena.scaffold.writer import INSERT_EVENT, Writer

_TABLES = (*RECORD, "terms")


class _EventPlace(int):
    """Stands for an event's number until the event has one."""


class BulkWriter(Writer):
    """It can only add to the record and the search index, and does not read back what it has added."""

    def __init__(self, snapshot: Reader, now: int) -> None:
        super().__init__(snapshot._db, now)
        self._rows: dict[str, list[Sequence[object]]] = defaultdict(list)

    def finish(self) -> None:
        """In the index's own order, each of its pages is written once."""
        for sql, rows in self._rows.items():
            if sql.split()[2] == "terms":
                rows.sort(key=tuple)

    def insert_with(self, tx: Writer) -> None:
        tx.after_commit += self.after_commit
        numbers: list[int] = []
        for sql in sorted(self._rows, key=lambda sql: _TABLES.index(sql.split()[2])):
            rows = self._rows[sql]
            for at in [at for at, value in enumerate(rows[0]) if isinstance(value, _EventPlace)]:
                rows = [(*row[:at], numbers[row[at]], *row[at + 1 :]) for row in rows]  # type: ignore[call-overload]
            tx._db.run_each(sql, rows)
            if sql == INSERT_EVENT:
                found = tx._among("SELECT seq FROM events WHERE id {among}", [str(row[0]) for row in rows])
                numbers = sorted(seq for (seq,) in found)

    def _insert(self, sql: str, *rows: Sequence[object]) -> None:
        if rows:
            self._rows[sql] += rows

    def _insert_event(self, row: Sequence[object]) -> int:
        self._insert(INSERT_EVENT, row)
        return _EventPlace(len(self._rows[INSERT_EVENT]) - 1)
