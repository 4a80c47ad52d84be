"""Rows that are worked out from the record, and can be thrown away and worked out again."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import chain

from arena.scaffold.reader import Reader
from arena.scaffold.writer import Writer

# A row has a topic and a key, and holds a short value and a whole number.
Rows = dict[str, tuple[str, int]]

_SUMS = "sum"
_SELECT = "SELECT key, value, amount FROM derived WHERE scope = ? AND topic = ? AND key "


class Derived:
    """The derived rows of one scope. Changes show here at once, and reach the store by `save`.

    So a reader can bring them up to its own snapshot. One that starts `afresh` replaces all that is stored.
    """

    def __init__(self, tx: Reader, scope: str, *, afresh: bool = False) -> None:
        self._db, self._scope, self._afresh = tx._db, scope, afresh
        self._changed: dict[str, dict[str, tuple[str, int] | None]] = defaultdict(dict)
        self._keys_by_value: dict[tuple[str, str], set[str]] = defaultdict(set)

    def by_key(self, topic: str, keys: Collection[str]) -> Rows:
        changed = self._changed[topic]
        stored = self._stored(topic, self._db.among, [key for key in keys if key not in changed])
        return stored | {key: row for key in keys if (row := changed.get(key))}

    def by_value(self, topic: str, values: Collection[str]) -> Rows:
        # Asked directly, SQLite would walk the whole topic rather than look each row up from the index.
        test = f"IN (SELECT key FROM derived WHERE scope = ? AND topic = ? AND value {self._db.among})"
        changed, stored = self._changed[topic], self._stored(topic, test, values, self._scope, topic)
        return {key: row for key, row in stored.items() if key not in changed} | {
            key: row
            for value in values
            for key in self._keys_by_value.get((topic, value), ())
            if (row := changed[key]) and row[0] == value
        }

    def by_first_word(self, topics: Collection[str], words: Collection[str]) -> dict[str, Rows]:
        """For each topic, the rows whose keys start with one of these words and a space."""
        select = _SELECT.replace("SELECT", "SELECT topic,") + ">= ? AND key < ?"
        ranges = [(self._scope, topic, f"{word} ", f"{word}!") for topic in topics for word in words]
        sql, given = " UNION ALL ".join([select] * len(ranges)), [*chain(*ranges)]
        found: dict[str, dict[str, tuple[str, int] | None]] = {topic: {} for topic in topics}
        for topic, key, value, amount in self._db.run(sql, given) if ranges and not self._afresh else ():
            found[topic][key] = value, amount
        return {
            topic: {
                key: row
                for key, row in (rows | self._changed[topic]).items()
                if row and key.split()[0] in words
            }
            for topic, rows in found.items()
        }

    def sums(self, names: Collection[str]) -> dict[str, int]:
        # By value, since release 0.1.0 spreads a sum over several rows.
        found = dict.fromkeys(names, 0)
        for name, amount in self.by_value(_SUMS, names).values():
            found[name] += amount
        return found

    def put(self, topic: str, rows: Mapping[str, tuple[str, int]]) -> None:
        self._changed[topic].update(rows)
        for key, (value, _amount) in rows.items():
            self._keys_by_value[topic, value].add(key)

    def drop(self, topic: str, keys: Collection[str]) -> None:
        self._changed[topic].update(dict.fromkeys(keys))

    def add(self, topic: str, rows: Mapping[str, tuple[str, int]]) -> None:
        """Add to each row's number. A row that comes to nothing goes."""
        before = self.by_key(topic, [key for key, row in rows.items() if row[1]])
        now = {key: (value, by + before.get(key, ("", 0))[1]) for key, (value, by) in rows.items() if by}
        self.put(topic, now)
        self.drop(topic, [key for key, row in now.items() if not row[1]])

    def add_to_sums(self, amounts: Mapping[str, int]) -> None:
        self.add(_SUMS, {name: (name, by) for name, by in amounts.items()})

    def save(self, tx: Writer) -> None:
        if self._afresh:
            tx._db.run("DELETE FROM derived WHERE scope = ?", (self._scope,))
        for topic, changed in self._changed.items():
            if gone := [key for key, row in changed.items() if row is None]:
                sql = f"DELETE FROM derived WHERE scope = ? AND topic = ? AND key {tx._db.among}"
                tx._db.run(sql, (self._scope, topic, tx._db.many(gone)))
        tx._db.run_each(
            "INSERT INTO derived (scope, topic, key, value, amount) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (scope, topic, key) DO UPDATE SET value = excluded.value, amount = excluded.amount",
            sorted(
                (self._scope, topic, key, *row)
                for topic, changed in self._changed.items()
                for key, row in changed.items()
                if row
            ),
        )

    def _stored(self, topic: str, test: str, wanted: Collection[str], *first: str) -> Rows:
        if self._afresh or not wanted:
            return {}
        rows = self._db.run(_SELECT + test, (self._scope, topic, *first, self._db.many(wanted)))
        return {key: (value, amount) for key, value, amount in rows}
