"""The same format in PostgreSQL's dialect. A released migration is never edited.

A row's `seq` is its transaction's id, followed by its place among that transaction's rows. So a reader
can tell which numbers may still be committed, which a sequence would not let it do.
"""

import re
from collections.abc import Iterator

from arena.scaffold.schema import FORMAT_1_TABLES, RECORD, Migration

ROW_BITS = 24

# Which migrations the store has had, and how its rows are numbered here. They belong to no copy.
BOOKKEEPING = ("arena_formats", "arena_numbering")

# The tables that can hold words which are later erased.
WITH_WORDS = ("texts", "agents", "terms", "scratch", "derived")

FORMATS = "CREATE TABLE arena_formats (version BIGINT PRIMARY KEY)"

_FORWARD_REFERENCE = " REFERENCES artifacts (id) DEFERRABLE INITIALLY DEFERRED"
_HIGHEST_SEQ = f"greatest({', '.join(f'(SELECT max(seq) FROM {table})' for table in RECORD)})"

_NUMBERING = (
    "CREATE TABLE arena_numbering (number BIGINT PRIMARY KEY, shift BIGINT NOT NULL, salt TEXT)",
    "INSERT INTO arena_numbering VALUES (1, 0, gen_random_uuid())",
    """CREATE FUNCTION arena_turn(xid8) RETURNS BIGINT LANGUAGE plpgsql STABLE AS $$ BEGIN
        RETURN $1::text::bigint + (SELECT shift FROM arena_numbering ORDER BY number DESC LIMIT 1);
    END $$""",
    f"""CREATE FUNCTION arena_next_seq(counter TEXT) RETURNS BIGINT LANGUAGE plpgsql AS $$
    DECLARE place BIGINT := coalesce(nullif(current_setting(counter, true), ''), '0')::bigint + 1;
    BEGIN
        IF place >> {ROW_BITS} > 0 THEN
            RAISE program_limit_exceeded USING MESSAGE = 'too many rows in one transaction';
        END IF;
        RETURN arena_turn(pg_current_xact_id()) * {1 << ROW_BITS}
            + set_config(counter, place::text, true)::bigint;
    END $$""",
)

_UPKEEP = (
    # Rows that came from another server may be numbered beyond this one's transactions.
    f"""CREATE FUNCTION arena_resume_numbering() RETURNS void LANGUAGE sql AS $$
        INSERT INTO arena_numbering
        SELECT (SELECT max(number) + 1 FROM arena_numbering), turn + 1 - pg_snapshot_xmin(now)::text::bigint
        FROM pg_current_snapshot() now, (SELECT {_HIGHEST_SEQ} >> {ROW_BITS}) highest (turn)
        WHERE turn >= arena_turn(pg_snapshot_xmax(now)) $$""",
    # Only this store's own sessions matter, so a long transaction elsewhere holds nothing up.
    """CREATE FUNCTION arena_horizons(OUT settled BIGINT, OUT heeded BIGINT) LANGUAGE plpgsql STABLE AS $$
    DECLARE
        snapshot pg_snapshot := pg_current_snapshot();
        next BIGINT := pg_snapshot_xmax(snapshot)::text::bigint;
    BEGIN
        SELECT least(0, min((backend_xid::text::bigint - next)::bit(32)::int)),
            least(pg_snapshot_xmin(snapshot)::text::bigint - next,
                min((backend_xmin::text::bigint - next)::bit(32)::int))
        INTO settled, heeded FROM pg_stat_get_activity(NULL)
        WHERE application_name = current_setting('application_name');
        next := arena_turn(pg_snapshot_xmax(snapshot));
        settled := next + settled;
        heeded := next + heeded;
    END $$""",
)

_REFUSE = """CREATE FUNCTION arena_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    RAISE integrity_constraint_violation USING MESSAGE = 'the record is append-only: ' || TG_TABLE_NAME;
END $$"""


def _translated(statement: str) -> str:
    table = statement.split()[2]
    for sqlite, postgres in (
        ("seq INTEGER PRIMARY KEY", f"seq BIGINT PRIMARY KEY DEFAULT arena_next_seq('arena.{table}')"),
        ("INTEGER", "BIGINT"),
        (" WITHOUT ROWID", ""),
        (_FORWARD_REFERENCE, ""),
    ):
        statement = statement.replace(sqlite, postgres)
    # Bytes decide the order, and only A to Z have capitals, as in SQLite.
    return re.sub(r"\bTEXT\b", 'TEXT COLLATE "C"', statement)


def _guards(table: str, erasable: str = "") -> Iterator[str]:
    refused = "DELETE OR TRUNCATE" if erasable else "UPDATE OR DELETE OR TRUNCATE"
    yield f"CREATE TRIGGER append_only BEFORE {refused} ON {table} EXECUTE FUNCTION arena_refuse()"
    if erasable:
        yield f"""CREATE FUNCTION arena_erasing_{table}() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF NEW.{erasable} IS NULL AND OLD.{erasable} IS NOT NULL
                AND to_jsonb(NEW) - '{erasable}' = to_jsonb(OLD) - '{erasable}'
                AND EXISTS (SELECT 1 FROM erasures WHERE target = OLD.id) THEN
                RETURN NEW;
            END IF;
            RAISE integrity_constraint_violation USING MESSAGE = 'the record is append-only: {table}';
        END $$ SET search_path FROM CURRENT"""
        yield (
            f"CREATE TRIGGER erasure_only BEFORE UPDATE ON {table}"
            f" FOR EACH ROW EXECUTE FUNCTION arena_erasing_{table}()"
        )


_ERASABLE = {"agents": "name", "texts": "body"}

_FORMAT_1: Migration = (
    *_NUMBERING,
    *map(_translated, FORMAT_1_TABLES),
    f"ALTER TABLE events ADD FOREIGN KEY (scope){_FORWARD_REFERENCE}",
    *_UPKEEP,
    _REFUSE,
    *(guard for table in (*RECORD, *BOOKKEEPING) for guard in _guards(table, _ERASABLE.get(table, ""))),
    # The planner's statistics would keep samples of words that are later erased.
    *(
        f"ALTER TABLE {table} ALTER {column} SET STATISTICS 0"
        for table, column in (*_ERASABLE.items(), ("terms", "term"), ("scratch", "data"))
    ),
    "ALTER INDEX agents_by_lower_name ALTER 1 SET STATISTICS 0",
    # One scope or book often has nearly all the rows. Plans that counted on it would be slow for the others.
    *(
        f"ALTER TABLE {table} ALTER {column} SET (n_distinct = 200)"
        for table, column in (("events", "scope"), ("entries", "book"), ("entries", "page"))
    ),
)

MIGRATIONS: tuple[Migration, ...] = (_FORMAT_1,)
