"""Every statement that writes. The record only grows, except by a logged erasure."""

import json
from collections.abc import Collection, Iterable

from arena.scaffold.driver import Apart, Connection
from arena.scaffold.reader import Reader
from arena.scaffold.records import Artifact, Data, Maker

_encode = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


class Writer(Reader):
    """Rows take their provenance from the event that was last opened with `log`.

    `touched` has each artifact that this transaction has added, marked or revised. `turn` counts
    the writes of one open store, for chores that are due now and then.
    """

    def __init__(self, connection: Connection, now: int, turn: int = 0, *, apart: bool = False) -> None:
        super().__init__(connection)
        self.now = now
        self.turn = turn
        self.touched: set[str] = set()
        self._event: int | None = None
        self._maker = Maker()
        self._is_apart = apart

    def work_apart(self) -> None:
        """Start again on a snapshot, held only by constraints. For long work that others cannot spoil.

        Where writers run side by side, a long serialisable one loses to the short ones every time.
        """
        if not self._is_apart:
            raise Apart

    def issue_id(self, prefix: str) -> str:
        """A random id from the database. Should it be taken, its insert fails and the action runs again."""
        return prefix + self._db.random_hex()

    def add_agent(self, name: str) -> str:
        agent = self.issue_id("a")
        self._db.run("INSERT INTO agents (id, name) VALUES (?, ?)", (agent, name))
        return agent

    def log(self, action: str, maker: Maker, subject: str, *, scope: str | None) -> None:
        """Open an event. One without a scope is private, and stays out of the feed."""
        ((self._event,),) = self._db.run(
            "INSERT INTO events (id, scope, action, subject, agent, machine, at)"
            " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING seq",
            (self.issue_id("e"), scope, action, subject, *maker, self.now),
        )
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
        self._db.run(
            "INSERT INTO artifacts (id, type, scope, parent, origin, sole, agent, machine, event, data)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (id_, type_, scope, parent, origin, unique_key, *made_by, self._event, _encode(data or {})),
        )
        self.touched.add(id_)
        return Artifact(id_, type_, scope, parent, origin, *made_by, self.now, data or {})

    def add_edge(self, relation: Artifact, source: str, kind: str, target: str) -> None:
        self._db.run(
            "INSERT INTO relations (id, scope, kind, source, target, event) VALUES (?, ?, ?, ?, ?, ?)",
            (relation.id, relation.scope, kind, source, target, self._event),
        )

    def add_text(self, owner: str, body: str) -> str:
        text = self.issue_id("t")
        self._db.run("INSERT INTO texts (id, owner, body) VALUES (?, ?, ?)", (text, owner, body))
        return text

    def add_revision(
        self, artifact: str, text: str, parents: Iterable[str] = (), data: Data | None = None
    ) -> str:
        revision = self.issue_id("w")
        self._db.run(
            "INSERT INTO revisions (id, artifact, text, agent, event, data) VALUES (?, ?, ?, ?, ?, ?)",
            (revision, artifact, text, self._maker.agent, self._event, _encode(data or {})),
        )
        self._db.run_each(
            "INSERT INTO revision_parents (revision, parent) VALUES (?, ?)",
            [(revision, parent) for parent in parents],
        )
        self.touched.add(artifact)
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
        self._db.run(
            "INSERT INTO marks (scope, subject, aspect, key, value, agent, machine, event, data)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (subject.scope, subject.id, aspect, key, value, *made_by, self._event, _encode(data or {})),
        )
        self.touched.add(subject.id)

    def add_entry(self, poll: str, wording: str, agent: str, value: str, data: Data) -> None:
        """A line in a ledger. It has no id and no event, so the feed never shows it."""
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
        self._db.run("DELETE FROM scratch WHERE holder = ?", (agent,))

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

    def blank_scratch(self, topic: str) -> None:
        """Forget what every key of a topic says, but not that it was there."""
        self._db.run("UPDATE scratch SET data = '{}' WHERE topic = ? AND data <> '{}'", (topic,))

    def drop_expired_scratch(self) -> None:
        self._db.run("DELETE FROM scratch WHERE expires <= ?", (self.now,))

    def drop_scratch(self, holder: str, topic: str, key: str) -> None:
        self._db.run("DELETE FROM scratch WHERE holder = ? AND topic = ? AND key = ?", (holder, topic, key))

    def add_terms(self, owner: Artifact, terms: Collection[str]) -> None:
        self._db.run_each(
            "INSERT INTO terms (scope, term, owner) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            [(owner.scope, term, owner.id) for term in terms],
        )

    def drop_terms(self, owner: Artifact) -> None:
        self._db.run("DELETE FROM terms WHERE scope = ? AND owner = ?", (owner.scope, owner.id))
