"""Working state that falls due: rows of one topic, whose keys start with a time."""

from typing import NamedTuple

from arena.scaffold.reader import Reader
from arena.scaffold.records import Data, data_from
from arena.scaffold.writer import Writer

_END_OF_TIME = 10**15 - 2


class Queued(NamedTuple):
    holder: str
    key: str
    data: Data

    @property
    def due(self) -> int:
        return int(self.key.split()[0])


class ScratchQueue:
    """A row goes with its holder, as all working state does."""

    def __init__(self, topic: str) -> None:
        self._topic = topic

    def add(
        self, tx: Writer, holder: str, due: int, data: Data, *, name: str = "", expires: int | None = None
    ) -> None:
        """`name` tells apart a holder's rows that fall due together."""
        tx.keep_scratch(holder, self._topic, [f"{max(due, 0):015d} {name}"], data, expires=expires)

    def remove(self, tx: Writer, holder: str, key: str) -> bool:
        """False if it had gone already."""
        was_there = self.has(tx, holder, key)
        tx.drop_scratch(holder, self._topic, key)
        return was_there

    def has(self, tx: Reader, holder: str, key: str) -> bool:
        return tx.scratch(holder, self._topic, key) is not None

    def due(self, tx: Reader, by: int = _END_OF_TIME, limit: int = 2**31) -> list[Queued]:
        """The earliest first."""
        sql = "SELECT holder, key, data FROM scratch WHERE topic = ? AND key < ? ORDER BY key LIMIT ?"
        rows = tx._db.run(sql, (self._topic, f"{by + 1:015d}", limit))
        return [Queued(holder, key, data_from(data)) for holder, key, data in rows]

    def held_by(self, tx: Reader, *holders: str) -> list[Queued]:
        sql = f"SELECT holder, key, data FROM scratch WHERE holder {tx._db.among} AND topic = ? ORDER BY key"
        rows = tx._db.run(sql, (tx._db.many(holders), self._topic)) if holders else []
        return [Queued(holder, key, data_from(data)) for holder, key, data in rows]

    def length(self, tx: Reader) -> int:
        return int(tx._db.run("SELECT count(*) FROM scratch WHERE topic = ?", (self._topic,))[0][0])

    def clear(self, tx: Writer, holder: str) -> None:
        tx.drop_all_scratch(holder, self._topic)
