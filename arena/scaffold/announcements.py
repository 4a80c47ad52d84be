"""What has happened in the scopes that one agent follows, or was addressed to them, in one query."""

from collections.abc import Collection
from typing import NamedTuple

from arena.scaffold.driver import Row
from arena.scaffold.reader import _STILL_STANDS, Reader
from arena.scaffold.records import Data, data_from
from arena.scaffold.responses import Responses, listed


class Announcement(NamedTuple):
    """An artifact of the type `kind`, or a mark of that aspect on `subject`.

    A mark's `id` is what its key names, or else its event. It `is_later` than the agent's arrival, or not.
    """

    id: str
    scope: str
    kind: str
    subject: str
    agent: str | None
    value: str
    data: Data
    is_later: bool


class Announcements:
    """An agent follows the scopes where they are marked as a `member` or an `owner`, or `wrote` something.

    With each they follow the scope that it came from, those that are marked as `held` by it, and all of the
    type `nested` that came from these. Announced are other agents' newly held scopes, their `artifacts` and
    those `for_owners`, and the standing `marks` whose value is not `quiet`.
    Anywhere, a mark of the aspect `addressed` announces its subject to the agent who is its key.
    """

    def __init__(
        self,
        *,
        member: str,
        owner: str,
        wrote: str,
        held: str,
        nested: str,
        artifacts: tuple[str, ...],
        for_owners: str,
        marks: tuple[str, ...],
        quiet: tuple[str, ...],
        addressed: str,
    ) -> None:
        is_held = f"m.key = +f.id AND m.key <> '' AND m.aspect = '{held}' AND +m.event <= ?"
        # A parameter is the horizon where it follows "<=", and else the agent.
        followed = (
            "WITH RECURSIVE entered (id, since, owns) AS ("
            f"SELECT m.subject, m.event, CASE WHEN m.aspect = '{owner}' THEN 1 ELSE 0 END FROM marks m"
            f" WHERE m.key = ? AND m.key <> '' AND +m.aspect IN ({listed((member, owner))})"
            f" AND +m.value = 'yes' AND {_STILL_STANDS}"
            " UNION SELECT +a.scope, min(a.event), 0 FROM artifacts a"
            f" WHERE a.type = '{wrote}' AND a.agent = ? AND +a.event <= ? GROUP BY 1"
            " UNION SELECT a.origin, e.since, 0 FROM entered e CROSS JOIN artifacts a"
            " WHERE a.id = +e.id AND +a.origin IS NOT NULL),"
            " inside (id, since, owns) AS (SELECT id, since, owns FROM entered"
            f" UNION SELECT m.subject, f.since, f.owns FROM entered f CROSS JOIN marks m WHERE {is_held}"
            " UNION SELECT a.id, i.since, i.owns FROM inside i CROSS JOIN artifacts a"
            f" WHERE a.type = '{nested}' AND a.origin = +i.id),"
            " followed AS (SELECT id, min(since) AS since, max(owns) AS owns FROM inside GROUP BY id)"
        )
        selects = [
            "SELECT m.subject AS id, m.scope, m.aspect, m.subject, m.agent, m.value, m.data, 1 FROM marks m"
            f" WHERE m.key = ? AND m.key <> '' AND +m.aspect = '{addressed}' AND +m.event <= ?",
            "SELECT m.subject, m.scope, m.aspect, m.subject, m.agent, m.value, m.data, 1 FROM followed f"
            f" CROSS JOIN marks m WHERE {is_held} AND +m.event > f.since AND +m.agent <> ?",
        ]
        selects += (
            "SELECT a.id, a.scope, a.type, a.id, a.agent, '', '{}',"
            " CASE WHEN a.event > f.since THEN 1 ELSE 0 END"
            f" FROM followed f CROSS JOIN artifacts a WHERE {test} AND +a.agent <> ? AND +a.event <= ?"
            for test in (
                *(f"a.type = '{type_}' AND a.scope = +f.id" for type_ in artifacts),
                f"f.owns = 1 AND a.type = '{for_owners}' AND a.scope = +f.id",
            )
        )
        # A mark that was made with its subject is no news of its own.
        selects += (
            "SELECT CASE WHEN m.key = '' THEN e.id ELSE m.key END, m.scope, m.aspect, m.subject, m.agent,"
            " m.value, m.data, CASE WHEN m.event > f.since THEN 1 ELSE 0 END"
            " FROM followed f CROSS JOIN marks m CROSS JOIN artifacts s CROSS JOIN events e"
            f" WHERE m.aspect = '{aspect}' AND m.scope = +f.id AND +m.value NOT IN ({listed(quiet)})"
            f" AND s.id = +m.subject AND s.event <> m.event AND e.seq = +m.event AND {_STILL_STANDS}"
            for aspect in marks
        )
        self._sql = f"{followed} SELECT * FROM ({' UNION ALL '.join(selects)}) announced"
        self._is_horizon = [before.endswith("<= ") for before in self._sql.split("?")[:-1]]

    def to(self, tx: Reader, agent: str) -> list[Announcement]:
        return [_announcement(row) for row in tx._db.run(self._sql, self._given(tx, agent))]

    def unmarked(
        self, tx: Reader, agent: str, topic: str, responses: Responses, but: Collection[str]
    ) -> tuple[list[Announcement], str | None]:
        """Those that are no key of the agent's on this topic, and a scope with such a response, if any.

        That scope is any `but` these.
        """
        response, parameters = responses.first_unmarked(tx, agent, topic, but)
        rows = tx._db.run(
            f"{self._sql} WHERE NOT EXISTS"
            " (SELECT 1 FROM scratch s WHERE s.holder = ? AND s.topic = ? AND s.key = +announced.id)"
            f" UNION ALL SELECT NULL, scope{', NULL' * 6} FROM ({response}) response",
            (*self._given(tx, agent), agent, topic, *parameters),
        )
        return [_announcement(row) for row in rows if row[0]], next((r[1] for r in rows if not r[0]), None)

    def _given(self, tx: Reader, agent: str) -> list[object]:
        return [tx._horizon if is_horizon else agent for is_horizon in self._is_horizon]


def _announcement(row: Row) -> Announcement:
    return Announcement._make((*row[:6], data_from(row[6]), bool(row[7])))
