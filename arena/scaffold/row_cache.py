"""Rows of the record, kept from one read to the next.

The record only grows, so a cache catches up by reading the rows that were added since it was last used.
One transaction at a time has a cache, and takes it before its snapshot begins.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable
from operator import length_hint
from typing import Any

from arena.scaffold.driver import Connection, Row
from arena.scaffold.records import Edge, Member

# About 30 MB. Past it, a reader asks the database.
MOST_ROWS = 100_000
_MOST_TO_CATCH_UP = 2_000

# What is read of a new row: enough to add it to its lists, or to forget what it outdates.
_NEW_ROWS = {
    "events": "id, scope, NULL, NULL, NULL",
    "artifacts": "id, type, agent, origin, parent",
    "relations": "id, kind, source, target, NULL",
    "marks": "subject, NULL, NULL, NULL, NULL",
    "revisions": "artifact, NULL, NULL, NULL, NULL",
    "erasures": "target, NULL, NULL, NULL, NULL",
}
_HEAD = "SELECT (SELECT id FROM events WHERE seq = (SELECT max(seq) FROM events)), " + ", ".join(
    f"(SELECT coalesce(max(seq), 0) FROM {table})" for table in _NEW_ROWS
)
_TAIL = "SELECT 'last', seq, id, NULL, NULL, NULL, NULL FROM events WHERE id = ?" + "".join(
    f" UNION ALL SELECT '{table}', seq, {columns} FROM {table} WHERE seq >= ?"
    for table, columns in _NEW_ROWS.items()
)


class RowCache:
    """`tables` hold what is known of each key: a list of rows, or an empty tuple.

    `memos` hold values worked out from one scope's public record, until its next event.
    """

    def __init__(self) -> None:
        self.tables: dict[Hashable, dict[str, Any]] = defaultdict(dict)
        self.memos: dict[str, dict[Hashable, Any]] = defaultdict(dict)
        self.rows = 0
        self._rows_in_memos = Counter[str]()
        self._head: Row = ()
        self._unread: list[int] = []

    @property
    def last_event(self) -> tuple[str, int]:
        return self._head[0] or "", self._head[1]

    @property
    def is_worth_keeping(self) -> bool:
        """A nearly full one would leave the next reader no room."""
        return 0 < self.rows < 0.8 * MOST_ROWS

    def catch_up(self, db: Connection) -> None:
        (head,) = db.run(_HEAD)
        ends = [last + 1 for last in head[1:]]
        if self.rows and (head != self._head or ends != self._unread):
            self._apply(db.run(f"{_TAIL} LIMIT {_MOST_TO_CATCH_UP}", (self._head[0], *self._unread)))
        # Rows that are not settled are read again, since others may yet be committed among them.
        self._head, self._unread = head, [min(end, db.horizons().settled) for end in ends]

    def memoize(self, scope: str, key: Hashable, value: object) -> None:
        self.memos[scope][key], size = value, 1 + length_hint(value)
        self._rows_in_memos[scope] += size
        self.rows += size

    def missing(self, table: Hashable, keys: Iterable[str]) -> Collection[str]:
        known = self.tables[table]
        return {key for key in keys if key not in known}

    def _apply(self, rows: list[Row]) -> None:
        kinds = {row[0] for row in rows}
        # Without its last event, the store has been put back to an earlier time.
        if "last" not in kinds or "erasures" in kinds or len(rows) == _MOST_TO_CATCH_UP:
            self.tables.clear()
            self.memos.clear()
            self._rows_in_memos.clear()
            self.rows = 0
            return
        for table, seq, id_, *columns in rows:
            if table == "events":
                self.memos.pop(columns[0], None)
                self.rows -= self._rows_in_memos.pop(columns[0], 0)
            elif table == "artifacts":
                member = Member(id_, *columns[1:])
                self._forget(id_, "artifacts", "members", "texts of", "whole")
                self._insert(("parent", columns[0]), member.parent, (seq, member))
                self._insert(("origin", columns[0]), member.origin, (seq, member))
            elif table == "relations":
                edge = Edge(id_, *columns[:3])
                self._forget(id_, "edges")
                self._insert("source", edge.source, (seq, edge))
                self._insert("target", edge.target, (seq, edge))
            else:
                self._forget(id_, table, "whole")

    def _forget(self, key: str, *tables: str) -> None:
        for table in tables:
            self.tables[table].pop(key, None)

    def _insert(self, table: Hashable, key: str | None, row: tuple[int, object]) -> None:
        if (rows := self.tables[table].get(key or "")) is not None:
            rows = self.tables[table][str(key)] = rows or []
            place = bisect_left(rows, row)
            if rows[place : place + 1] != [row]:
                rows.insert(place, row)
                self.rows += 1
