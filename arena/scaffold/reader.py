"""Every query that reads. Lists come in the order they were written; callers decide what readers see."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import Any, TypeVar, cast

from arena.scaffold.driver import NO_HORIZON, Connection, RetrySerializable, Row
from arena.scaffold.records import (
    Artifact,
    Data,
    Edge,
    Event,
    Mark,
    Member,
    Revision,
    Siblings,
    Text,
    data_from,
)

T = TypeVar("T")

_SMALL_LETTERS = str.maketrans(ascii_uppercase, ascii_lowercase)
_AFTER_EVERY_CHARACTER = "\U0010ffff"

# A scope has one of these marks for each of its members, so they are read only when asked for by name.
PER_MEMBER_ASPECTS = ("member", "removed")
WITHOUT_PER_MEMBER = f"aspect NOT IN {PER_MEMBER_ASPECTS}"

_ARTIFACT = "SELECT id, type, scope, parent, origin, agent, machine, data FROM artifacts a"
_MARK = "SELECT subject, aspect, key, value, agent, machine, data FROM marks m"
_EVENT = "SELECT id, scope, action, subject, agent, machine, at FROM events"
_STILL_STANDS = (
    "m.event <= ? AND NOT EXISTS (SELECT 1 FROM marks n WHERE n.subject = m.subject"
    " AND n.aspect = m.aspect AND n.key = m.key AND n.seq > m.seq AND n.event <= ?)"
)
_LATEST_ENTRIES = "SELECT max(seq) FROM entries WHERE book = ? AND page = ? GROUP BY agent"


def _artifact(row: Row) -> Artifact:
    return Artifact._make((*row[:-1], data_from(row[-1])))


def _mark(row: Row) -> Mark:
    return Mark._make((*row[:-1], data_from(row[-1])))


def _of_scope(scope: str | None, private: bool) -> tuple[str, list[object]]:
    # The unary plus keeps a whole-store read on the primary key.
    return ("scope = ?", [scope]) if scope else ("1 = 1" if private else "+scope IS NOT NULL", [])


class _Without:
    """A connection on which every test of `event <= ?` also leaves out events that were committed late."""

    def __init__(self, connection: Connection, late: list[tuple[int, int]]) -> None:
        self._connection = connection
        self._tests = "".join(rf" AND \1 NOT BETWEEN {first:d} AND {last:d}" for first, last in late)

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        return self._connection.run(self._narrowed(sql), parameters)

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        return self._connection.stream(self._narrowed(sql), parameters)

    def _narrowed(self, sql: str) -> str:
        return re.sub(r"(\+?(?:\w+\.)?\bevent) <= \?", rf"(\g<0>{self._tests})", sql)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)


class Reader:
    """`after_commit` callbacks run once the transaction has ended well. A store's refusal is ignored."""

    def __init__(self, connection: Connection, horizon: int = NO_HORIZON) -> None:
        self._db = connection
        self._horizon = horizon
        # For callers to keep what they have worked out in this transaction.
        self.local: dict[Hashable, Any] = {}
        # Each is called with the store.
        self.after_commit: list[Callable[[Any], object]] = []

    # Caching

    def prefetch(
        self,
        whole: Collection[str] = (),
        *,
        marked: Collection[str] = (),
        around: Collection[str] = (),
        children: tuple[str, ...] = (),
        derived: tuple[str, ...] = (),
    ) -> None:
        """A hint, which changes no answer: one query now may spare many.

        It names artifacts that will be read `whole`, and those of which only the place and marks will be.
        `around` some, their relations will be read, and some types of `children` and `derived` artifacts.
        """

    def memoized(
        self, name: Hashable, ids: Collection[str], work: Callable[[list[str]], Mapping[str, T]]
    ) -> Mapping[str, T]:
        """For each artifact, a value that follows from its scope's public record alone. Never change one."""
        found = work(list(ids)) if ids else {}
        return {id_: found[id_] for id_ in ids}

    # The feed

    def events(
        self, scope: str | None, after: str | None, limit: int, *, private: bool = False
    ) -> list[Event] | None:
        """Events up to the first that may still be committed. None if `after` is no cursor.

        Without a scope they are the whole store's, and may include the `private` ones.
        """
        where, parameters = _of_scope(scope, private)
        start = "(SELECT seq FROM events WHERE id = ?)" if after else "0"
        sql = f"{_EVENT} WHERE {where} AND seq > {start} AND seq < ? ORDER BY seq LIMIT ?"
        parameters += [*filter(None, [after]), self._db.horizons().settled, limit]
        if not after:
            return [Event._make(row) for row in self._db.run(sql, parameters)]
        # The cursor's own row tells an unknown cursor from one with nothing after it.
        rows = self._db.run(
            f"{_EVENT} WHERE id = ? UNION ALL SELECT * FROM ({sql}) later", (after, *parameters)
        )
        return [Event._make(row) for row in rows if row[0] != after] if rows else None

    def unsettled_events(self, scope: str | None, *, private: bool = False) -> list[Event]:
        """Those that this reader can see, but `events` holds back. They come in no lasting order."""
        settled, (where, parameters) = self._db.horizons().settled, _of_scope(scope, private)
        if self._last_event()[1] < settled:
            return []
        rows = self._db.run(f"{_EVENT} WHERE {where} AND seq >= ?", (*parameters, settled))
        return [Event._make(row) for row in rows]

    def latest_event(self, scope: str, *, unless_like: str = "") -> str | None:
        rows = self._db.run(
            "SELECT id FROM events WHERE scope = ? AND action NOT LIKE ? ORDER BY seq DESC LIMIT 1",
            (scope, unless_like),
        )
        return str(rows[0][0]) if rows else None

    def moment(self, scope: str | None = None) -> str:
        """The cursor from which `events` misses nothing that this reader cannot see. Empty at the start."""
        if ("moment", scope) not in self.local:
            self.local["moment", scope] = self._moment(scope)
        return str(self.local["moment", scope])

    def _moment(self, scope: str | None) -> str:
        settled, _position = self._last_before(self._db.horizons().settled, scope)
        if settled or not scope:
            return settled
        # A scope's first event made it, so no other can come before that one.
        rows = self._db.run("SELECT id FROM events WHERE scope = ? ORDER BY seq LIMIT 1", (scope,))
        return str(rows[0][0]) if rows else ""

    def pin(self) -> str:
        """An opaque name for exactly what this reader sees: its last event, and any gaps before that."""
        last, position = self._last_event()
        settled = self._db.horizons().settled
        if position < settled:
            return last
        return "_".join([last, self.moment(), *self._db.gaps(settled, position)])

    def as_of(self, pin: str) -> "Reader | None":
        """The structure as it stood at an earlier `pin`. Texts and names are always today's."""
        last, settled, *gaps = pin.split("_") if "_" in pin else (pin, "")
        horizon, start = self._position(last), self._position(settled) if settled else 0
        if horizon is None or start is None:
            return None
        late = self._db.filled(gaps, start, horizon) if gaps else []
        return Reader(cast(Connection, _Without(self._db, late)) if late else self._db, horizon)

    def as_of_time(self, at: int) -> "Reader":
        """The structure as it stood just before a time. It costs as much as there are events since."""
        rows = self._db.run("SELECT seq FROM events WHERE at < ? ORDER BY seq DESC LIMIT 1", (at,))
        return Reader(self._db, rows[0][0] if rows else 0)

    def as_of_mark(self, subject: str, aspect: str) -> "Reader":
        """The structure as it stood when something last got a mark of this aspect."""
        sql = (
            "SELECT event FROM marks WHERE subject = ? AND aspect = ? AND key = '' ORDER BY seq DESC LIMIT 1"
        )
        return Reader(self._db, self._db.run(sql, (subject, aspect))[0][0])

    def _last_event(self) -> tuple[str, int]:
        return self._last_before(NO_HORIZON)

    def _last_before(self, position: int, scope: str | None = None) -> tuple[str, int]:
        where, parameters = ("scope = ? AND", [scope]) if scope else ("", [])
        rows = self._db.run(
            f"SELECT id, seq FROM events WHERE {where} seq < ? ORDER BY seq DESC LIMIT 1",
            [*parameters, position],
        )
        return rows[0] if rows else ("", 0)

    def _position(self, event: str) -> int | None:
        rows = self._db.run("SELECT seq FROM events WHERE id = ?", (event,))
        return int(rows[0][0]) if rows else None

    # Agents

    def agent_named(self, name: str) -> str | None:
        rows = self._db.run("SELECT id FROM agents WHERE name = ?", (name,))
        return str(rows[0][0]) if rows else None

    def agents_named_like(self, name: str) -> list[str]:
        """Give or take capitals."""
        small = name.translate(_SMALL_LETTERS)
        if all(char.isascii() or char.lower() == char.upper() for char in name):
            return [id_ for (id_,) in self._db.run("SELECT id FROM agents WHERE lower(name) = ?", (small,))]
        # The database knows the capitals of ASCII only.
        pattern = "".join(char if char.isascii() and char.isalnum() else "_" for char in small)
        rows = self._db.run("SELECT id, name FROM agents WHERE lower(name) LIKE ?", (pattern,))
        return [id_ for id_, stored in rows if stored.casefold() == name.casefold()]

    def names(self, agents: Collection[str]) -> dict[str, str | None]:
        return dict(self._among("SELECT id, name FROM agents WHERE id {among}", agents))

    # Artifacts

    def artifact(self, artifact: str) -> Artifact | None:
        rows = self._db.run(f"{_ARTIFACT} WHERE a.id = ? AND a.event <= ?", (artifact, self._horizon))
        return _artifact(rows[0]) if rows else None

    def artifacts(self, ids: Collection[str]) -> dict[str, Artifact]:
        rows = self._among(_ARTIFACT + " WHERE a.id {among} AND a.event <= ?", ids, self._horizon)
        return {row[0]: _artifact(row) for row in rows}

    def each_artifact(self, type_: str) -> Iterator[Artifact]:
        """All of one type in the whole store, one at a time."""
        rows = self._db.stream(f"{_ARTIFACT} WHERE a.type = ? AND a.event <= ?", (type_, self._horizon))
        return map(_artifact, rows)

    def members(
        self,
        type_: str,
        *,
        scope: str | None = None,
        agent: str | None = None,
        parents: Collection[str] | None = None,
        origins: Collection[str] | None = None,
        ids: Collection[str] | None = None,
    ) -> list[Member]:
        if any(values is not None and not values for values in (parents, origins, ids)):
            return []
        # Given ids, the unary plus stops the planner from walking the type's index instead.
        tests = ["type = ?" if ids is None else "+type = ?", "event <= ?"]
        parameters: list[object] = [type_, self._horizon]
        for column, value in (("scope", scope), ("agent", agent)):
            if value is not None:
                tests.append(f"{column} = ?")
                parameters.append(value)
        for column, values in (("parent", parents), ("origin", origins), ("id", ids)):
            if values is not None:
                tests.append(f"{column} {self._db.among}")
                parameters.append(self._db.many(values))
        rows = self._db.run(
            f"SELECT id, agent, origin, parent FROM artifacts WHERE {' AND '.join(tests)} ORDER BY +seq",
            parameters,
        )
        return [Member._make(row) for row in rows]

    def scopes_of(self, type_: str, agent: str) -> set[str]:
        sql = "SELECT DISTINCT scope FROM artifacts WHERE type = ? AND agent = ? AND event <= ?"
        return {scope for (scope,) in self._db.run(sql, (type_, agent, self._horizon))}

    def makers_of(self, type_: str, scope: str) -> set[str]:
        sql = "SELECT DISTINCT +agent FROM artifacts WHERE type = ? AND scope = ? AND +agent IS NOT NULL"
        return {agent for (agent,) in self._db.run(f"{sql} AND event <= ?", (type_, scope, self._horizon))}

    def count(self, type_: str, scope: str | None = None) -> int:
        where, parameters = ("type = ? AND scope = ?", [type_, scope]) if scope else ("type = ?", [type_])
        return int(self._db.run(f"SELECT count(*) FROM artifacts WHERE {where}", parameters)[0][0])

    def times(self, ids: Collection[str]) -> dict[str, int]:
        """When these artifacts or revisions were written."""
        select = "SELECT t.id, e.at FROM {} t JOIN events e ON e.seq = t.event WHERE t.id " + self._db.among
        sql = " UNION ALL ".join(map(select.format, ("artifacts", "revisions")))
        return dict(self._db.run(sql, [self._db.many(ids)] * 2)) if ids else {}

    def with_siblings(self, type_: str, ids: Collection[str]) -> dict[str, Siblings]:
        """For each of these artifacts, all of its type that came from the same origin."""
        among = f"a.id {self._db.among}"
        rows = self._db.run(
            "SELECT a.id, NULL, e.at, t.body FROM artifacts a CROSS JOIN events e"
            " LEFT JOIN revisions r ON r.artifact = a.origin LEFT JOIN texts t ON t.id = r.text"
            f" WHERE {among} AND e.seq = a.event UNION ALL SELECT a.id, s.id, s.seq, NULL"
            f" FROM artifacts a CROSS JOIN artifacts s WHERE {among} AND s.type = ? AND s.origin = +a.origin",
            (self._db.many(ids), self._db.many(ids), type_),
        )
        found = {id_: Siblings([], at, body) for id_, sibling, at, body in rows if sibling is None}
        for id_, _place, sibling in sorted((row[0], row[2], row[1]) for row in rows if row[1]):
            found[id_].ids.append(sibling)
        return found

    # Relations

    def edges(
        self,
        *,
        ids: Collection[str] = (),
        sources: Collection[str] = (),
        targets: Collection[str] = (),
    ) -> list[Edge]:
        """Relations that match any of the three."""
        select = "SELECT id, kind, source, target FROM relations WHERE {column} {among} AND event <= ?"
        found: dict[str, Edge] = {}
        for column, values in (("id", ids), ("source", sources), ("target", targets)):
            rows = self._among(select.replace("{column}", column), values, self._horizon)
            found.update((row[0], Edge._make(row)) for row in rows)
        return list(found.values())

    def edges_in(self, scope: str, kinds: Collection[str]) -> list[Edge]:
        rows = self._among(
            "SELECT id, kind, source, target FROM relations WHERE kind {among} AND scope = ? AND event <= ?",
            kinds,
            scope,
            self._horizon,
        )
        return [Edge._make(row) for row in rows]

    # Revisions and texts

    def revisions(self, artifacts: Collection[str]) -> dict[str, list[Revision]]:
        """Each artifact's revisions, parents before children."""
        found: dict[str, list[Revision]] = defaultdict(list)
        for revision in self._revisions("r.artifact", artifacts):
            found[revision.artifact].append(revision)
        return found

    def revision(self, revision: str) -> Revision | None:
        return next(iter(self._revisions("r.id", [revision])), None)

    def reworded(self, artifacts: Collection[str]) -> set[str]:
        sql = "SELECT artifact FROM revisions WHERE artifact {among} GROUP BY artifact HAVING count(*) > 1"
        return {artifact for (artifact,) in self._among(sql, artifacts)}

    def latest_revision(self, artifact: str) -> str | None:
        rows = self._db.run(
            "SELECT id FROM revisions WHERE artifact = ? ORDER BY seq DESC LIMIT 1", (artifact,)
        )
        return str(rows[0][0]) if rows else None

    def _revisions(self, column: str, values: Collection[str]) -> list[Revision]:
        rows = self._among(
            "SELECT r.id, r.artifact, r.text, p.parent, r.agent, r.data FROM revisions r"
            " LEFT JOIN revision_parents p ON p.revision = r.id"
            f" WHERE {column} {{among}} AND r.event <= ? ORDER BY +r.seq, p.parent",
            values,
            self._horizon,
        )
        found: dict[str, Revision] = {}
        for id_, artifact, text, parent, agent, data in rows:
            known = found[id_].parents if id_ in found else ()
            parents = (*known, parent) if parent else known
            found[id_] = Revision(id_, artifact, text, parents, agent, data_from(data))
        return list(found.values())

    def texts(self, ids: Collection[str]) -> dict[str, Text]:
        rows = self._among("SELECT id, owner, body FROM texts WHERE id {among}", ids)
        return {row[0]: Text._make(row) for row in rows}

    def texts_of(self, owners: Collection[str]) -> list[Text]:
        rows = self._among("SELECT id, owner, body FROM texts WHERE owner {among} ORDER BY +seq", owners)
        return [Text._make(row) for row in rows]

    def each_text(self) -> Iterator[Text]:
        """Every unerased text in the whole store, one at a time."""
        return map(Text._make, self._db.stream("SELECT id, owner, body FROM texts WHERE body IS NOT NULL"))

    def owners_of_term(self, scope: str, prefix: str, at_most: int | None = None) -> set[str] | None:
        """None if more than `at_most` terms, counted once for each owner, start with it."""
        limit = NO_HORIZON if at_most is None else at_most + 1
        rows = self._db.run(
            "SELECT owner FROM terms WHERE scope = ? AND term >= ? AND term < ? LIMIT ?",
            (scope, prefix, prefix + _AFTER_EVERY_CHARACTER, limit),
        )
        return None if len(rows) == limit else {owner for (owner,) in rows}

    def first_terms(self, scope: str, prefixes: Collection[str]) -> dict[str, str]:
        """For each prefix that some term starts with, the first such term."""
        rows = self._db.run(
            "SELECT value, (SELECT term FROM terms WHERE scope = ? AND term >= value AND term < value || ?"
            f" ORDER BY term LIMIT 1) FROM {self._db.each}",
            (scope, _AFTER_EVERY_CHARACTER, self._db.many(prefixes)),
        )
        return {prefix: term for prefix, term in rows if term}

    def owners_of_both(self, scope: str, rarer: str, other: str) -> set[str]:
        """It costs as much as the `rarer` term has owners."""
        sql = (
            "SELECT owner FROM terms t WHERE scope = ? AND term = ?"
            " AND (SELECT 1 FROM terms u WHERE u.scope = t.scope AND u.term = ? AND u.owner = t.owner) = 1"
        )
        return {owner for (owner,) in self._db.run(sql, (scope, rarer, other))}

    def owners_of_terms(self, scope: str, terms: Collection[str], at_least: int) -> set[str]:
        """Those that have so many of these terms."""
        rows = self._among("SELECT owner FROM terms WHERE term {among} AND scope = ?", terms, scope)
        return {owner for (owner,), found in Counter(map(tuple, rows)).items() if found >= at_least}

    # Marks

    def marks(self, subjects: Collection[str], aspect: str | None = None) -> list[Mark]:
        """The marks that still stand on these artifacts."""
        where, parameters = ("m.aspect = ? AND", [aspect]) if aspect else (f"{WITHOUT_PER_MEMBER} AND", [])
        rows = self._among(
            f"{_MARK} WHERE m.subject {{among}} AND {where} {_STILL_STANDS} ORDER BY +m.seq",
            subjects,
            *parameters,
            self._horizon,
            self._horizon,
        )
        return [_mark(row) for row in rows]

    def mark_times(self, subjects: Collection[str], aspect: str) -> dict[str, int]:
        """When each of these last got a mark of this aspect."""
        sql = "SELECT m.subject, e.at FROM marks m JOIN events e ON e.seq = m.event"
        sql += " WHERE m.subject {among} AND m.aspect = ? AND +m.event <= ? ORDER BY +m.seq"
        return dict(self._among(sql, subjects, aspect, self._horizon))

    def every_mark(self, subjects: Collection[str], aspect: str) -> list[Mark]:
        """Those that later ones have replaced, too."""
        sql = f"{_MARK} WHERE m.subject {{among}} AND m.aspect = ? AND m.event <= ? ORDER BY +m.seq"
        return [_mark(row) for row in self._among(sql, subjects, aspect, self._horizon)]

    def mark_value(self, subject: str, aspect: str, key: str = "") -> str | None:
        rows = self._db.run(
            "SELECT value FROM marks WHERE subject = ? AND aspect = ? AND key = ? AND event <= ?"
            " ORDER BY seq DESC LIMIT 1",
            (subject, aspect, key, self._horizon),
        )
        return str(rows[0][0]) if rows else None

    def rely_on(self, subject: str, aspect: str) -> None:
        """If a writer that has not seen such a mark may still be committing, retry as SERIALIZABLE."""
        seen_by_writers = self._db.horizons().seen_by_writers
        if seen_by_writers != NO_HORIZON and self._db.run(
            "SELECT 1 FROM marks WHERE subject = ? AND aspect = ? AND +seq >= ?",
            (subject, aspect, seen_by_writers),
        ):
            raise RetrySerializable

    def marks_in(self, scope: str | None, aspect: str, values: Collection[str]) -> list[Mark]:
        """The marks in a scope, or in any, that still stand with one of these values."""
        where, parameters = ("m.scope = ? AND", [scope]) if scope else ("", [])
        # One value at a time, since PostgreSQL does not look a list up in an index's last column.
        sql = f"{_MARK} WHERE m.value = ? AND m.aspect = ? AND {where} {_STILL_STANDS}"
        given = [
            each for value in values for each in (value, aspect, *parameters, self._horizon, self._horizon)
        ]
        return [_mark(row) for row in self._db.run(" UNION ALL ".join([sql] * len(values)), given)]

    def marks_keyed(self, key: str, aspect: str) -> list[Mark]:
        """The marks with one key that still stand, on any artifact."""
        rows = self._db.run(
            f"{_MARK} WHERE m.key = ? AND m.key <> '' AND m.aspect = ? AND {_STILL_STANDS}",
            (key, aspect, self._horizon, self._horizon),
        )
        return [_mark(row) for row in rows]

    # Ballots

    def wordings_voted_on(self, poll: str, agent: str, since: int = 0) -> set[str]:
        sql = "SELECT page FROM entries WHERE book = ? AND agent = ? AND at >= ?"
        return {wording for (wording,) in self._db.run(sql, (poll, agent, since))}

    def polls_voted_in(self, agent: str) -> set[str]:
        """It reads every ballot in the store."""
        return {
            poll for (poll,) in self._db.run("SELECT DISTINCT book FROM entries WHERE agent = ?", (agent,))
        }

    def own_entry(self, poll: str, wording: str, agent: str, since: int = 0) -> Data | None:
        """An agent's last ballot on a wording. It is for their eyes alone."""
        sql = "SELECT data, at FROM entries WHERE book = ? AND agent = ? AND page = ? ORDER BY seq DESC"
        rows = self._db.run(f"{sql} LIMIT 1", (poll, agent, wording))
        return next((data_from(data) for data, at in rows if at >= since), None)

    def wordings_with_entries(self, poll: str, at_least: int) -> dict[str, str]:
        """Each with the value of its ballots, where they all have one."""
        sql = "SELECT page, value FROM entries WHERE book = ? GROUP BY page, value HAVING count(*) >= ?"
        return dict(self._db.run(sql, (poll, at_least)))

    def count_voters(self, poll: str, wording: str, at_most: int) -> int:
        """How many agents have voted on a wording. It stops reading soon after `at_most`."""
        sql = (
            "SELECT count(DISTINCT signer), count(*) FROM"
            " (SELECT agent AS signer FROM entries WHERE book = ? AND page = ? ORDER BY seq LIMIT ?) earliest"
        )
        wanted = at_most
        while True:
            ((signers, read),) = self._db.run(sql, (poll, wording, wanted))
            if signers >= at_most or read < wanted:
                return min(int(signers), at_most)
            wanted *= 16

    def latest_entries(self, poll: str, wording: str) -> list[tuple[str, Data, int]]:
        """Each agent's last ballot on a wording, as (value, data, how many such)."""
        rows = self._db.run(
            f"SELECT value, data, count(*) FROM entries WHERE seq IN ({_LATEST_ENTRIES})"
            " GROUP BY value, data",
            (poll, wording),
        )
        return [(value, data_from(data), count) for value, data, count in rows]

    # Working state

    def scratch(self, holder: str, topic: str, key: str) -> Data | None:
        rows = self._db.run(
            "SELECT data FROM scratch WHERE holder = ? AND topic = ? AND key = ?", (holder, topic, key)
        )
        return data_from(rows[0][0]) if rows else None

    def find_scratch(self, topic: str, key: str, now: int) -> tuple[str, Data] | None:
        """Who holds a key that is only ever given to one, and what it says, unless it has expired."""
        rows = self._db.run(
            "SELECT holder, data FROM scratch WHERE topic = ? AND key = ?"
            " AND (expires IS NULL OR expires > ?)",
            (topic, key, now),
        )
        return (rows[0][0], data_from(rows[0][1])) if rows else None

    def holder_of(
        self, topic: str, key: str, now: int, also: str
    ) -> tuple[str, str, Data, dict[str, Data]] | None:
        """The agent who holds such a key, their name, what it says, and all they hold of `also` a topic."""
        rows = self._db.run(
            "SELECT g.id, g.name, s.data, o.key, o.data FROM scratch s JOIN agents g ON g.id = s.holder"
            " LEFT JOIN scratch o ON o.holder = s.holder AND o.topic = ?"
            " WHERE s.topic = ? AND s.key = ? AND (s.expires IS NULL OR s.expires > ?)",
            (also, topic, key, now),
        )
        if not (rows and rows[0][1]):
            return None
        return (
            rows[0][0],
            rows[0][1],
            data_from(rows[0][2]),
            {row[3]: data_from(row[4]) for row in rows if row[3]},
        )

    def holders_among(self, holders: Collection[str], topic: str, key: str) -> set[str]:
        sql = "SELECT holder FROM scratch WHERE holder {among} AND topic = ? AND key = ?"
        return {holder for (holder,) in self._among(sql, holders, topic, key)}

    def scratch_holders(self, topic: str, key: str) -> list[str]:
        rows = self._db.run("SELECT holder FROM scratch WHERE topic = ? AND key = ?", (topic, key))
        return [holder for (holder,) in rows]

    def count_scratch(self, holder: str, topic: str) -> int:
        sql = "SELECT count(*) FROM scratch WHERE holder = ? AND topic = ?"
        return int(self._db.run(sql, (holder, topic))[0][0])

    def unexpired_scratch(self, topic: str, keys: Collection[str], now: int) -> set[str]:
        """Those of these keys that someone still holds."""
        sql = "SELECT key FROM scratch WHERE key {among} AND topic = ? AND (expires IS NULL OR expires > ?)"
        return {key for (key,) in self._among(sql, keys, topic, now)}

    def count_unblanked_scratch(self, topic: str) -> int:
        sql = "SELECT count(*) FROM scratch WHERE topic = ? AND data <> '{}'"
        return int(self._db.run(sql, (topic,))[0][0])

    def all_scratch(self, holder: str, topic: str) -> dict[str, Data]:
        rows = self._db.run("SELECT key, data FROM scratch WHERE holder = ? AND topic = ?", (holder, topic))
        return {key: data_from(data) for key, data in rows}

    def _among(self, sql: str, values: Collection[str], *parameters: object) -> list[Row]:
        """Run a query whose first parameter is a list of any length."""
        if not values:
            return []
        return self._db.run(sql.replace("{among}", self._db.among), (self._db.many(values), *parameters))
