"""What other agents have hung under one agent's artifacts, or linked to them, in one query."""

from collections.abc import Collection
from itertools import product

from arena.scaffold.reader import Reader
from arena.scaffold.records import Member

_COLUMNS = "a.scope, m.id, a.id, a.agent, a.origin, a.parent, a.seq"


def listed(values: Collection[str]) -> str:
    """Constants of the format, as SQL."""
    return ", ".join(f"'{value}'" for value in values)


class Responses:
    """An agent's artifacts are those of the types `to`, and a machine's relations that hang under them.

    A response is one of the `children` of such an artifact, or what a relation to it hangs under. A child or
    relation with a mark of `ended_by` counts no more. So is the agent's own artifact of a type, once it is
    `accepted` by a mark of an aspect and a value.
    """

    def __init__(
        self,
        *,
        to: tuple[str, str],
        children: tuple[str, ...],
        relation: str,
        ended_by: tuple[str, str],
        accepted: tuple[str, str, str],
    ) -> None:
        # The unary pluses leave one order in which to join: outward from the agent's own artifacts.
        own = (
            ("artifacts m", f"m.type IN ({listed(to)}) AND m.agent = ?"),
            (
                "artifacts c CROSS JOIN artifacts m",
                f"c.type IN ({listed(to)}) AND c.agent = ?"
                f" AND m.type = '{relation}' AND m.parent = +c.id AND +m.agent IS NULL",
            ),
        )
        ways = [
            *(("artifacts a", f"a.type = '{type_}' AND a.parent = +m.id", "a") for type_ in children),
            *(
                (
                    "relations r CROSS JOIN artifacts x CROSS JOIN artifacts a",
                    f"r.{end} = +m.id AND x.id = +r.id AND x.parent <> m.id AND a.id = +x.parent",
                    "x",
                )
                for end in ("source", "target")
            ),
        ]
        self._selects = [
            f"SELECT {_COLUMNS}, {place} FROM {mine} CROSS JOIN {theirs} WHERE {is_mine} AND {responds}"
            f" AND a.agent <> ? AND +{made}.event <= ? AND NOT EXISTS (SELECT 1 FROM marks k"
            f" WHERE k.subject = +{made}.id AND +k.aspect IN ({listed(ended_by)}) AND +k.event <= ?)"
            for (place, (theirs, responds, made)), (mine, is_mine) in product(enumerate(ways), own)
        ]
        type_, aspect, value = accepted
        self._selects.append(
            f"SELECT {_COLUMNS.replace('m.id', 'a.parent')}, {len(ways)} FROM artifacts a"
            f" WHERE a.type = '{type_}' AND a.agent = ? AND +a.agent = ? AND +a.event <= ?"
            " AND EXISTS (SELECT 1 FROM marks k WHERE k.subject = +a.id"
            f" AND +k.aspect = '{aspect}' AND +k.value = '{value}' AND +k.event <= ?)"
        )

    def to(self, tx: Reader, agent: str) -> list[tuple[str, str, Member]]:
        """Each response with its scope and what it responds to: children first, as they were written."""
        rows = tx._db.run(" UNION ALL ".join(self._selects), self._given(tx, agent) * len(self._selects))
        return [
            (row[0], row[1], Member._make(row[2:6])) for row in sorted(rows, key=lambda row: (row[7], row[6]))
        ]

    def first_unmarked(
        self, tx: Reader, agent: str, topic: str, but: Collection[str]
    ) -> tuple[str, tuple[object, ...]]:
        """The query for a response that is no key of the agent's on this topic, in any scope `but` these."""
        unmarked = (
            " AND NOT EXISTS (SELECT 1 FROM scratch s WHERE s.holder = ? AND s.topic = ? AND s.key = +a.id)"
            f" AND NOT (a.scope {tx._db.among})"
        )
        given = (*self._given(tx, agent), agent, topic, tx._db.many(but)) * len(self._selects)
        return " UNION ALL ".join(each + unmarked for each in self._selects) + " LIMIT 1", given

    def _given(self, tx: Reader, agent: str) -> tuple[object, ...]:
        return agent, agent, tx._horizon, tx._horizon
