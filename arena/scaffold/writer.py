"""Every statement that writes. The record only grows, except by a logged erasure."""

import json
from collections.abc import Collection, Iterable, Sequence
from zlib import crc32

from arena.scaffold.driver import Connection
from arena.scaffold.reader import Reader
from arena.scaffold.records import Artifact, Data, Maker

_encode = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


INSERT_EVENT = (
    "INSERT INTO events (id, scope, action, subject, agent, machine, at) VALUES (?, ?, ?, ?, ?, ?, ?)"
)
# Rows for each scope. Two agents share one by chance, and then their writes take turns.
_GUARDS = 128


class Writer(Reader):
    """Rows take their provenance from the event that was last opened with `log`.

    `logged_in` has the scopes of this transaction's events. `turn` counts the writes of one open store,
    for work that is due now and then.
    """

    def __init__(self, connection: Connection, now: int, turn: int = 0, *, overlaps: bool = False) -> None:
        super().__init__(connection)
        self.now = now
        self.turn = turn
        self.logged_in: set[str | None] = set()
        self._event: int | None = None
        self._maker = Maker()
        self._overlaps = overlaps

    def guard(self, scopes: Collection[str], agent: str | None = None) -> None:
        """Clash with any writer at work that guards one of these scopes for this agent, or for everyone.

        Both update the same row, so the database lets only one commit, even on a mere snapshot.
        """
        if self._overlaps:
            first, last = (crc32(agent.encode()) % _GUARDS,) * 2 if agent else (0, _GUARDS - 1)
            self._db.run(
                "INSERT INTO scratch (holder, topic, key, data) SELECT scope, 'guard', slot::text, '{}'"
                " FROM unnest(?::text[]) scope, generate_series(?::int, ?::int) slot"
                " ON CONFLICT (holder, topic, key) DO UPDATE SET data = excluded.data",
                (self._db.many(sorted(scopes)), first, last),
            )

    def issue_id(self, prefix: str) -> str:
        """A random id from the database. Should it be taken, its insert fails and the action runs again."""
        return prefix + self._db.random_hex()

    def add_agent(self, name: str) -> str:
        agent = self.issue_id("a")
        self._insert("INSERT INTO agents (id, name) VALUES (?, ?)", (agent, name))
        return agent

    def log(self, action: str, maker: Maker, subject: str, *, scope: str | None) -> None:
        """Open an event. One without a scope is private, and stays out of the feed."""
        self._event = self._insert_event((self.issue_id("e"), scope, action, subject, *maker, self.now))
        self.logged_in.add(scope)
        self._maker = maker

    def add_artifact(
        self,
        id_: str,
        type_: str,
        scope: str,
        *,
        parent: str | None = None,
        origin: str | None = None,
        unique_key: str | None = None,
        maker: Maker | None = None,
        data: Data | None = None,
    ) -> Artifact:
        """No two artifacts can have the same `unique_key`: the database holds that, whoever races for it."""
        made_by = maker or self._maker
        self._insert(
            "INSERT INTO artifacts (id, type, scope, parent, origin, sole, agent, machine, event, data)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (id_, type_, scope, parent, origin, unique_key, *made_by, self._event, _encode(data or {})),
        )
        return Artifact(id_, type_, scope, parent, origin, *made_by, data or {})

    def add_edge(self, relation: Artifact, source: str, kind: str, target: str) -> None:
        self._insert(
            "INSERT INTO relations (id, scope, kind, source, target, event) VALUES (?, ?, ?, ?, ?, ?)",
            (relation.id, relation.scope, kind, source, target, self._event),
        )

    def add_text(self, owner: str, body: str) -> str:
        text = self.issue_id("t")
        self._insert("INSERT INTO texts (id, owner, body) VALUES (?, ?, ?)", (text, owner, body))
        return text

    def add_revision(
        self, artifact: str, text: str, parents: Iterable[str] = (), data: Data | None = None
    ) -> str:
        revision = self.issue_id("w")
        self._insert(
            "INSERT INTO revisions (id, artifact, text, agent, event, data) VALUES (?, ?, ?, ?, ?, ?)",
            (revision, artifact, text, self._maker.agent, self._event, _encode(data or {})),
        )
        self._insert(
            "INSERT INTO revision_parents (revision, parent) VALUES (?, ?)",
            *[(revision, parent) for parent in parents],
        )
        return revision

    def add_mark(
        self,
        subject: Artifact,
        aspect: str,
        value: str,
        *,
        key: str = "",
        maker: Maker | None = None,
        data: Data | None = None,
    ) -> None:
        made_by = maker or self._maker
        self._insert(
            "INSERT INTO marks (scope, subject, aspect, key, value, agent, machine, event, data)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (subject.scope, subject.id, aspect, key, value, *made_by, self._event, _encode(data or {})),
        )

    def add_entry(self, poll: str, wording: str, agent: str, value: str, data: Data) -> None:
        """A ballot. It has no id and no event, so the feed never shows it."""
        self._db.run(
            "INSERT INTO entries (book, page, agent, value, at, data) VALUES (?, ?, ?, ?, ?, ?)",
            (poll, wording, agent, value, self.now, _encode(data)),
        )

    # Erasure

    def erase_text(self, text: str, notice: str) -> None:
        self._log_erasure(text, notice)
        self._db.run("UPDATE texts SET body = NULL WHERE id = ?", (text,))

    def erase_name(self, agent: str, notice: str) -> None:
        self._log_erasure(agent, notice)
        self._db.run("UPDATE agents SET name = NULL WHERE id = ?", (agent,))
        self.drop_all_scratch(agent)

    def _log_erasure(self, target: str, notice: str) -> None:
        self._db.run("INSERT INTO erasures (target, notice) VALUES (?, ?)", (target, notice))

    # Outside the record

    def keep_scratch(
        self, holder: str, topic: str, keys: Iterable[str], data: Data, *, expires: int | None = None
    ) -> None:
        stored = _encode(data)
        self._db.run_each(
            "INSERT INTO scratch (holder, topic, key, data, expires) VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (holder, topic, key)"
            " DO UPDATE SET data = excluded.data, expires = excluded.expires",
            [(holder, topic, key, stored, expires) for key in keys],
        )

    def add_scratch(self, holder: str, topic: str, keys: Iterable[str], data: Data) -> None:
        """Keys that the holder has already stay as they are."""
        self._insert(
            "INSERT INTO scratch (holder, topic, key, data) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            *[(holder, topic, key, _encode(data)) for key in keys],
        )

    def blank_scratch(self, topic: str) -> None:
        """Forget what every key of a topic says, but not that it was there."""
        self._db.run("UPDATE scratch SET data = '{}' WHERE topic = ? AND data <> '{}'", (topic,))

    def drop_expired_scratch(self) -> None:
        self._db.run("DELETE FROM scratch WHERE expires <= ?", (self.now,))

    def drop_scratch(self, holder: str, topic: str, key: str) -> None:
        self._db.run("DELETE FROM scratch WHERE holder = ? AND topic = ? AND key = ?", (holder, topic, key))

    def drop_all_scratch(self, holder: str, topic: str | None = None) -> None:
        if topic is None:
            self._db.run("DELETE FROM scratch WHERE holder = ?", (holder,))
        else:
            self._db.run("DELETE FROM scratch WHERE holder = ? AND topic = ?", (holder, topic))

    def add_terms(self, owner: Artifact, terms: Collection[str]) -> None:
        self._insert(
            "INSERT INTO terms (scope, term, owner) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            *[(owner.scope, term, owner.id) for term in terms],
        )

    def drop_terms(self, owner: Artifact) -> None:
        self._db.run("DELETE FROM terms WHERE scope = ? AND owner = ?", (owner.scope, owner.id))

    def _insert(self, sql: str, *rows: Sequence[object]) -> None:
        if len(rows) == 1:
            self._db.run(sql, rows[0])
        elif rows:
            self._db.run_each(sql, rows)

    def _insert_event(self, row: Sequence[object]) -> int:
        return int(self._db.run(f"{INSERT_EVENT} RETURNING seq", row)[0][0])
