"""The SQLite format, as the migrations that build it. A released migration is never edited."""

from collections.abc import Iterator

Migration = tuple[str, ...]

APPLICATION_ID = int.from_bytes(b"Arna")

RECORD = (
    *("agents", "events", "artifacts", "relations", "texts"),
    *("revisions", "revision_parents", "marks", "entries", "erasures"),
)
# Working state and derived tables.
OUTSIDE_THE_RECORD = ("scratch", "terms", "derived", "checkpoints")

FORMAT_1_TABLES = (
    """CREATE TABLE agents (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        id TEXT NOT NULL UNIQUE,
        name TEXT UNIQUE)""",
    "CREATE INDEX agents_by_lower_name ON agents (lower(name))",
    """CREATE TABLE events (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        id TEXT NOT NULL UNIQUE,
        scope TEXT REFERENCES artifacts (id) DEFERRABLE INITIALLY DEFERRED,
        action TEXT NOT NULL,
        subject TEXT NOT NULL,
        agent TEXT REFERENCES agents (id),
        machine TEXT,
        at INTEGER NOT NULL,
        CHECK ((agent IS NULL) <> (machine IS NULL)))""",
    "CREATE INDEX events_by_scope ON events (scope, seq)",
    """CREATE TABLE artifacts (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        id TEXT NOT NULL UNIQUE,
        type TEXT NOT NULL,
        scope TEXT NOT NULL REFERENCES artifacts (id),
        parent TEXT REFERENCES artifacts (id),
        origin TEXT REFERENCES artifacts (id),
        sole TEXT UNIQUE,
        agent TEXT REFERENCES agents (id),
        machine TEXT,
        event INTEGER NOT NULL REFERENCES events (seq),
        data TEXT NOT NULL,
        CHECK ((agent IS NULL) <> (machine IS NULL)))""",
    "CREATE INDEX artifacts_by_scope ON artifacts (type, scope)",
    "CREATE INDEX artifacts_by_parent ON artifacts (type, parent)",
    "CREATE INDEX artifacts_by_origin ON artifacts (type, origin)",
    "CREATE INDEX artifacts_by_agent ON artifacts (type, agent, scope)",
    """CREATE TABLE relations (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        id TEXT NOT NULL UNIQUE REFERENCES artifacts (id),
        scope TEXT NOT NULL REFERENCES artifacts (id),
        kind TEXT NOT NULL,
        source TEXT NOT NULL REFERENCES artifacts (id),
        target TEXT NOT NULL REFERENCES artifacts (id),
        event INTEGER NOT NULL REFERENCES events (seq),
        CHECK (source <> target))""",
    "CREATE INDEX relations_by_scope ON relations (scope, kind)",
    "CREATE INDEX relations_by_source ON relations (source)",
    "CREATE INDEX relations_by_target ON relations (target)",
    """CREATE TABLE texts (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        id TEXT NOT NULL UNIQUE,
        owner TEXT NOT NULL REFERENCES artifacts (id),
        body TEXT)""",
    "CREATE INDEX texts_by_owner ON texts (owner)",
    """CREATE TABLE revisions (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        id TEXT NOT NULL UNIQUE,
        artifact TEXT NOT NULL REFERENCES artifacts (id),
        text TEXT NOT NULL REFERENCES texts (id),
        agent TEXT REFERENCES agents (id),
        event INTEGER NOT NULL REFERENCES events (seq),
        data TEXT NOT NULL)""",
    "CREATE INDEX revisions_by_artifact ON revisions (artifact, seq)",
    """CREATE TABLE revision_parents (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        revision TEXT NOT NULL REFERENCES revisions (id),
        parent TEXT NOT NULL REFERENCES revisions (id),
        UNIQUE (revision, parent))""",
    """CREATE TABLE marks (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        scope TEXT NOT NULL REFERENCES artifacts (id),
        subject TEXT NOT NULL REFERENCES artifacts (id),
        aspect TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        agent TEXT REFERENCES agents (id),
        machine TEXT,
        event INTEGER NOT NULL REFERENCES events (seq),
        data TEXT NOT NULL,
        CHECK ((agent IS NULL) <> (machine IS NULL)))""",
    "CREATE INDEX marks_by_subject ON marks (subject, aspect, key, seq)",
    "CREATE INDEX marks_by_scope ON marks (aspect, scope, value)",
    "CREATE INDEX marks_by_key ON marks (key, aspect) WHERE key <> ''",
    """CREATE TABLE entries (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        book TEXT NOT NULL REFERENCES artifacts (id),
        page TEXT NOT NULL,
        agent TEXT NOT NULL REFERENCES agents (id),
        value TEXT NOT NULL REFERENCES artifacts (id),
        at INTEGER NOT NULL,
        data TEXT NOT NULL)""",
    "CREATE INDEX entries_by_book ON entries (book, agent, page, seq)",
    "CREATE INDEX entries_by_page ON entries (book, page, seq)",
    """CREATE TABLE erasures (
        seq INTEGER PRIMARY KEY CHECK (seq > 0),
        target TEXT NOT NULL UNIQUE,
        notice TEXT NOT NULL REFERENCES artifacts (id))""",
    """CREATE TABLE scratch (
        holder TEXT NOT NULL,
        topic TEXT NOT NULL,
        key TEXT NOT NULL,
        data TEXT NOT NULL,
        expires INTEGER,
        PRIMARY KEY (holder, topic, key)) WITHOUT ROWID""",
    "CREATE INDEX scratch_by_key ON scratch (topic, key)",
    "CREATE INDEX scratch_unblanked ON scratch (topic) WHERE data <> '{}'",
    "CREATE INDEX scratch_by_expiry ON scratch (expires) WHERE expires IS NOT NULL",
    """CREATE TABLE terms (
        scope TEXT NOT NULL,
        term TEXT NOT NULL,
        owner TEXT NOT NULL,
        PRIMARY KEY (scope, term, owner)) WITHOUT ROWID""",
    """CREATE TABLE derived (
        scope TEXT NOT NULL,
        topic TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        amount BIGINT NOT NULL,
        PRIMARY KEY (scope, topic, key)) WITHOUT ROWID""",
    "CREATE INDEX derived_by_value ON derived (scope, topic, value)",
    """CREATE TABLE checkpoints (
        book TEXT NOT NULL,
        page TEXT NOT NULL,
        part TEXT NOT NULL,
        upto INTEGER NOT NULL,
        data TEXT NOT NULL,
        PRIMARY KEY (book, page, part))""",
)


def _guards(table: str, *unique: str, erasable: str = "", kept: str = "") -> Iterator[str]:
    refuse = f"BEGIN SELECT RAISE(ABORT, 'the record is append-only: {table}'); END"
    yield f"CREATE TRIGGER {table}_no_delete BEFORE DELETE ON {table} {refuse}"

    unless_erasing = ""
    if erasable:
        unchanged = " AND ".join(f"NEW.{column} = OLD.{column}" for column in kept.split())
        unless_erasing = (
            f"WHEN NOT (NEW.{erasable} IS NULL AND OLD.{erasable} IS NOT NULL AND {unchanged}"
            " AND EXISTS (SELECT 1 FROM erasures WHERE target = OLD.id))"
        )
    yield f"CREATE TRIGGER {table}_no_update BEFORE UPDATE ON {table} {unless_erasing} {refuse}"

    # SQLite's replacing insert fires no delete trigger, so the clash is refused before it happens.
    # A `seq` that is yet to be issued reads as -1 here, which is why no row may have that.
    clashes = (" AND ".join(f"{column} = NEW.{column}" for column in key.split()) for key in ("seq", *unique))
    taken = " OR ".join(f"EXISTS (SELECT 1 FROM {table} WHERE {clash})" for clash in clashes)
    yield f"CREATE TRIGGER {table}_no_replace BEFORE INSERT ON {table} WHEN {taken} {refuse}"


_FORMAT_1: Migration = (
    *FORMAT_1_TABLES,
    *_guards("agents", "id", "name", erasable="name", kept="seq id"),
    *_guards("texts", "id", erasable="body", kept="seq id owner"),
    *_guards("events", "id"),
    *_guards("artifacts", "id", "sole"),
    *_guards("relations", "id"),
    *_guards("revisions", "id"),
    *_guards("revision_parents", "revision parent"),
    *_guards("marks"),
    *_guards("entries"),
    *_guards("erasures", "target"),
)

# A store's format version is the number of these that it has had.
MIGRATIONS: tuple[Migration, ...] = (_FORMAT_1,)
