"""Reading the ballots on one wording of a poll, from its checkpoint onward."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from arena.scaffold.reader import Reader
from arena.scaffold.records import Data
from arena.scaffold.writer import Writer

_AT_ONCE = 2_000
_HEAD = ""
_INSERT = "INSERT INTO checkpoints (book, page, part, upto, data) VALUES (?, ?, ?, ?, ?)"

_encode = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(slots=True)
class Change:
    """An entry as (value, data), and the one that it replaces. None can slip in before a `settled` one."""

    agent: str
    at: int
    entry: tuple[str, Data]
    replaced: tuple[str, Data] | None
    settled: bool
    _seq: int


class BallotLog:
    """The ballots on one wording. A checkpoint has a small `head`, and parts that are read when needed."""

    def __init__(self, tx: Reader, poll: str, wording: str) -> None:
        self._tx, self._where = tx, (poll, wording)
        rows = tx._db.run(
            "SELECT upto, data FROM checkpoints WHERE book = ? AND page = ? AND part = ?",
            (poll, wording, _HEAD),
        )
        self._upto: int = rows[0][0] if rows else 0
        self.head: Data = json.loads(rows[0][1]) if rows else {}

    def parts(self, names: Collection[str]) -> dict[str, Any]:
        if not (names and self._upto):
            return {}
        sql = "SELECT part, data FROM checkpoints WHERE part {among} AND book = ? AND page = ?"
        return {part: json.loads(data) for part, data in self._tx._among(sql, names, *self._where)}

    def each_change(self) -> Iterator[Change]:
        """Every entry after the checkpoint, in the order in which they will always be read."""
        seq, settled = self._upto, self._tx._db.horizons().settled
        while True:
            rows = self._tx._db.run(
                "SELECT e.seq, e.agent, e.at, e.value, e.data, p.value, p.data FROM entries e"
                " LEFT JOIN entries p ON p.seq = (SELECT b.seq FROM entries b WHERE b.book = e.book"
                " AND b.agent = e.agent AND b.page = e.page AND b.seq < e.seq ORDER BY b.seq DESC LIMIT 1)"
                f" WHERE e.book = ? AND e.page = ? AND e.seq > ? ORDER BY e.seq LIMIT {_AT_ONCE}",
                (*self._where, seq),
            )
            # Most entries say the same.
            read = {data: json.loads(data) for data in {data for row in rows for data in row[4::2] if data}}
            for seq, agent, at, value, data, old_value, old_data in rows:
                replaced = (old_value, read[old_data]) if old_value else None
                yield Change(agent, at, (value, read[data]), replaced, seq < settled, seq)
            if len(rows) < _AT_ONCE:
                return

    def move_on(self, to: Change, head: Data, parts: Mapping[str, object]) -> None:
        """Once this transaction is over, and unless someone else has moved the checkpoint meanwhile."""
        rows = [(*self._where, part, to._seq, _encode(data)) for part, data in parts.items()]
        new_head = (*self._where, _HEAD, to._seq, _encode(head))

        def write(tx: Writer) -> None:
            if BallotLog(tx, *self._where)._upto == self._upto:
                tx._db.run_each(
                    f"{_INSERT} ON CONFLICT (book, page, part)"
                    " DO UPDATE SET upto = excluded.upto, data = excluded.data",
                    [new_head, *rows],
                )

        self._tx.after_commit.append(lambda store: store.write_if_free(write))


def drop_checkpoints(tx: Writer, poll: str) -> None:
    tx._db.run("DELETE FROM checkpoints WHERE book = ?", (poll,))
