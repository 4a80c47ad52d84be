"""Rows that are worked out from the record, and can be thrown away and worked out again."""

import random
from collections.abc import Collection, Mapping

from arena.scaffold.reader import Reader

_SUMS = "sum"
# A sum is spread over several rows, so that writers seldom meet on one.
_ROWS_PER_SUM = 32
_UPSERT = (
    "INSERT INTO derived (scope, topic, key, value, amount) VALUES (?, ?, ?, ?, ?)"
    " ON CONFLICT (scope, topic, key) DO UPDATE SET "
)


class Derived:
    """The derived rows of one scope. A row has a topic, a key, a short value and a whole number."""

    def __init__(self, tx: Reader, scope: str) -> None:
        self._db = tx._db
        self._scope = scope

    def by_key(self, topic: str, keys: Collection[str]) -> dict[str, tuple[str, int]]:
        return self._rows(topic, self._db.among, keys)

    def by_value(self, topic: str, values: Collection[str]) -> dict[str, tuple[str, int]]:
        # Asked directly, SQLite would walk the whole topic rather than look each row up from the index.
        keys = f"IN (SELECT key FROM derived WHERE scope = ? AND topic = ? AND value {self._db.among})"
        return self._rows(topic, keys, values, self._scope, topic)

    def sums(self, names: Collection[str]) -> dict[str, int]:
        found = dict.fromkeys(names, 0)
        for name, amount in self.by_value(_SUMS, names).values():
            found[name] += amount
        return found

    def put(self, topic: str, rows: Mapping[str, tuple[str, int]]) -> None:
        if rows:
            self._db.run_each(
                _UPSERT + "value = excluded.value, amount = excluded.amount",
                [(self._scope, topic, key, *row) for key, row in sorted(rows.items())],
            )

    def add_to_sums(self, amounts: Mapping[str, int]) -> None:
        part = random.randrange(_ROWS_PER_SUM)
        # Sorted, so that two writers who do meet cannot wait for each other.
        rows = [
            (self._scope, _SUMS, f"{name} {part}", name, by) for name, by in sorted(amounts.items()) if by
        ]
        if rows:
            self._db.run_each(_UPSERT + "amount = derived.amount + excluded.amount", rows)

    def drop(self, topic: str, keys: Collection[str]) -> None:
        if keys:
            self._db.run(
                f"DELETE FROM derived WHERE scope = ? AND topic = ? AND key {self._db.among}",
                (self._scope, topic, self._db.many(keys)),
            )

    def drop_all(self, topics: Collection[str]) -> None:
        """The sums go too."""
        self._db.run(
            f"DELETE FROM derived WHERE scope = ? AND topic {self._db.among}",
            (self._scope, self._db.many([*topics, _SUMS])),
        )

    def _rows(
        self, topic: str, test: str, wanted: Collection[str], *first: str
    ) -> dict[str, tuple[str, int]]:
        if not wanted:
            return {}
        rows = self._db.run(
            f"SELECT key, value, amount FROM derived WHERE scope = ? AND topic = ? AND key {test}",
            (self._scope, topic, *first, self._db.many(wanted)),
        )
        return {key: (value, amount) for key, value, amount in rows}
