"""The PostgreSQL driver: reaching a server, migrating its store, and naming its failures."""

import logging
import re
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from typing import Any

import psycopg
from psycopg.adapt import AdaptersMap
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.types.numeric import Int8Dumper, IntLoader
from psycopg_pool import ConnectionPool, PoolClosed, PoolTimeout

from arena.errors import StoreError
from arena.messages import _, later
from arena.scaffold import postgres_schema as schema
from arena.scaffold.driver import (
    NEWER_FORMAT,
    NOT_A_STORE,
    PATIENCE_SECONDS,
    Contended,
    Horizons,
    InDoubt,
    Row,
)
from arena.scaffold.locations import shown_location
from arena.scaffold.retrying import retried

CONNECTIONS = 8
_OLDEST_SERVER = 15
_STREAM_BATCH = 2000
_IDS_AT_ONCE = 64
_SCRUB_SECONDS = 5

_Session = psycopg.Connection[Row]

_FAILED = later("The store {path} failed: {detail}")
_UNREACHABLE = later("Cannot reach {path}. Nothing was written. {detail}")
_IN_DOUBT = later(
    "The connection to {path} was lost at the last moment, so this may or may not have been written."
    " Look before you try again."
)
_KEPT_WAITING = "55P03"
_FAILURES = {
    "53100": later("The disk that holds {path} is full. Nothing was written."),
    "25006": later("{path} is read-only. Nothing was written."),
    "42501": later("This database user may not do that in {path}: {detail}"),
    _KEPT_WAITING: later("Another program has kept {path} busy for too long. Try again."),
}
_OVERLAPS = {"40001", "40P01"}
# Guards, unique constraints, and a table that another server has just made.
_CLASHES = {"23000", "23505", "42P07", "42710"}

_SETTINGS = {
    # Every query has an index. A scan of a still small table would collide with each of its writers.
    "enable_seqscan": "off",
    "jit": "off",
    "random_page_cost": "1.1",
    "plan_cache_mode": "force_generic_plan",
    "lock_timeout": f"{PATIENCE_SECONDS}s",
    # Anything that does not say otherwise, such as a single statement.
    "default_transaction_isolation": "read committed",
}
_CONNECTING = {"connect_timeout": 10, "keepalives_idle": 30, "tcp_user_timeout": 60_000}

_FORMAT = "(SELECT max(version) FROM arena_formats)"
# The horizons come from a transaction of their own, so that the snapshot is taken after them.
_BEGIN_READING = (
    f"BEGIN; SELECT {_FORMAT}, * FROM arena_horizons(); COMMIT; BEGIN READ ONLY, ISOLATION LEVEL "
)
# A writer whose program has frozen would hold up the feed.
_BEGIN_WRITING = (
    "BEGIN ISOLATION LEVEL SERIALIZABLE;"
    f" SELECT {_FORMAT}, set_config('idle_in_transaction_session_timeout', '5min', true)"
)

_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_dumper(int, Int8Dumper)
_ADAPTERS.register_loader("numeric", IntLoader)

# Failures reach the caller as refusals. The pool would print them too.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Server:
    """One store on a PostgreSQL server, and a pool of sessions with it."""

    def __init__(self, url: str, *, create: bool) -> None:
        self.shown = shown_location(url)
        self._url = url
        self._options = _options(url)
        with self.alone() as session:
            retried(lambda: self._prepare(session, create))
        self._pool: ConnectionPool[_Session] = ConnectionPool(
            url,
            kwargs=self._options,
            min_size=0,
            max_size=CONNECTIONS,
            configure=_configure,
            open=True,
            # Giving up at once lets the next request try afresh, with no growing pause after an outage.
            reconnect_timeout=0,
            num_workers=1,
        )

    def connect(self) -> "PostgresConnection":
        return PostgresConnection(self)

    def close(self) -> None:
        self._pool.close()

    @contextmanager
    def alone(self) -> Iterator[_Session]:
        """A session outside the pool."""
        with _direct(self._url) as session:
            yield session

    def borrow(self) -> _Session:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            failures = self._pool.get_stats().get("connections_errors")
            try:
                return self._pool.getconn(timeout=0.25)
            except PoolClosed:
                raise StoreError(_("The store {path} has been closed.", path=self.shown)) from None
            except PoolTimeout:
                # The pool keeps the reason to itself, so ask the server.
                if self._pool.get_stats().get("connections_errors") != failures:
                    with self.alone():
                        pass
        raise StoreError(_(_FAILURES[_KEPT_WAITING], path=self.shown))

    def give_back(self, session: _Session) -> None:
        self._pool.putconn(session)

    def _prepare(self, session: _Session, create: bool) -> None:
        try:
            self._refuse_unfit(session)
            with session.transaction():
                session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                self._migrate(session, create)
        except psycopg.Error as error:
            raise _named(error, self.shown) from None

    def _refuse_unfit(self, session: _Session) -> None:
        ((encoding, is_standby, schema_name),) = session.execute(
            "SELECT current_setting('server_encoding'), pg_is_in_recovery(), current_schema()"
        )
        found = session.info.server_version // 10_000
        if found < _OLDEST_SERVER:
            raise StoreError(_("Arena needs PostgreSQL 15 or later, not {found}.", found=found))
        if encoding != "UTF8":
            raise StoreError(
                _("{path} is encoded as {found}. Arena needs UTF8.", path=self.shown, found=encoding)
            )
        if is_standby:
            raise StoreError(_("{path} is a standby. Arena needs the primary server.", path=self.shown))
        if schema_name is None:
            raise StoreError(_("{path} has no schema that this database user may use.", path=self.shown))

    def _migrate(self, session: _Session, create: bool) -> None:
        """Of two servers that start at once, one loses on a unique constraint, and then finds it done."""
        tables = _tables(session)
        version = 0
        if "arena_formats" in tables:
            ((version,),) = session.execute(f"SELECT coalesce({_FORMAT}, 0)")
            if not version:
                raise StoreError(_("{path} is damaged. Restore it from a backup.", path=self.shown))
            self.refuse_newer(version)
        elif tables:
            raise StoreError(_(NOT_A_STORE, path=self.shown))
        elif not create:
            raise StoreError(_("There is no store at {path}.", path=self.shown))
        else:
            session.execute(schema.FORMATS)
        for number, migration in enumerate(schema.MIGRATIONS[version:], version + 1):
            session.execute("INSERT INTO arena_formats VALUES ($1)", (number,))
            session.execute(";\n".join(migration))
        session.execute("SELECT arena_resume_numbering()")

    def refuse_newer(self, version: int) -> None:
        if version > len(schema.MIGRATIONS):
            raise StoreError(_(NEWER_FORMAT, path=self.shown, found=version, known=len(schema.MIGRATIONS)))


class PostgresConnection:
    """It has one of the pool's sessions from its first statement until `rollback`."""

    among = "= ANY(?::text[])"

    def __init__(self, server: Server) -> None:
        self._horizons: Horizons | None = None
        self._server = server
        self._session: _Session | None = None
        self._writing = False
        self._random: list[str] = []
        self._streams: list[psycopg.ServerCursor[Row]] = []

    def random_hex(self) -> str:
        if not self._random:
            sql = "SELECT encode(substr(sha256(uuid_send(gen_random_uuid())), 1, 8), 'hex')"
            rows = self.run(f"{sql} FROM generate_series(1, {_IDS_AT_ONCE})")
            self._random = [digits for (digits,) in rows]
        return self._random.pop()

    def many(self, values: Collection[str]) -> object:
        quoted = ('"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"' for value in values)
        return "{" + ",".join(quoted) + "}"

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        try:
            cursor = self._held().execute(_translated(sql), _storable(sql, parameters))
            return cursor.fetchall() if cursor.rownumber is not None else []
        except psycopg.Error as error:
            raise self._named(error) from None

    def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if len(rows) == 1:
            self.run(sql, rows[0])
        elif rows:
            try:
                self._held().cursor().executemany(_translated(sql), rows)
            except psycopg.Error as error:
                raise self._named(error) from None

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        cursor = psycopg.RawServerCursor(self._held(), f"stream_{len(self._streams)}")
        self._streams.append(cursor)
        try:
            cursor.execute(_translated(sql), _storable(sql, parameters))
            while rows := cursor.fetchmany(_STREAM_BATCH):
                yield from rows
        except psycopg.Error as error:
            raise self._named(error) from None

    def begin(self, *, writing: bool, strict: bool = False, patient: bool = True) -> None:
        level = "SERIALIZABLE" if strict else "REPEATABLE READ"
        row = self._opening(_BEGIN_WRITING if writing else _BEGIN_READING + level)
        # A newer Arena may have migrated the store since this one opened it.
        self._server.refuse_newer(row[0])
        self._writing = writing
        self._horizons = None
        if not writing:
            settled, heeded = (turn << schema.ROW_BITS for turn in row[1:])
            self._horizons = Horizons(settled) if strict else Horizons(settled, heeded)

    def _opening(self, statements: str) -> Row:
        """After the server restarts, every session in the pool turns out to be dead."""
        dead = 0
        while True:
            session = self._held()
            try:
                cursor = session.execute(statements, prepare=False)
                cursor.nextset()
                return cursor.fetchall()[0]
            except psycopg.Error as error:
                if not session.closed or dead > CONNECTIONS:
                    raise self._named(error) from None
                dead += 1
                self.rollback()

    def horizons(self) -> Horizons:
        if self._horizons is None:
            # A writer's snapshot is already taken, so it must wait for every transaction on the server.
            ((turn,),) = self.run("SELECT arena_turn(pg_snapshot_xmin(pg_current_snapshot()))")
            self._horizons = Horizons(turn << schema.ROW_BITS)
        return self._horizons

    def gaps(self, after: int, before: int) -> list[str]:
        sql = (
            f"SELECT {_disguised('arena_turn(xid)')} FROM pg_snapshot_xip(pg_current_snapshot()) xid,"
            " arena_numbering WHERE number = 1 AND arena_turn(xid) BETWEEN ? AND ?"
        )
        return sorted(gap for (gap,) in self.run(sql, (after >> schema.ROW_BITS, before >> schema.ROW_BITS)))

    def filled(self, gaps: Collection[str], after: int, before: int) -> list[tuple[int, int]]:
        sql = (
            f"SELECT first, last FROM (SELECT seq >> {schema.ROW_BITS}, min(seq), max(seq) FROM events"
            " WHERE seq > ? AND seq < ? GROUP BY 1) turns (turn, first, last), arena_numbering"
            f" WHERE number = 1 AND {_disguised('turn')} {self.among}"
        )
        return self.run(sql, (after, before, self.many(gaps)))

    def after_copy(self) -> None:
        self.run("SELECT arena_resume_numbering()")

    def commit(self) -> None:
        session = self._held()
        if session.pgconn.transaction_status == TransactionStatus.INERROR:
            # PostgreSQL would answer this COMMIT by quietly rolling back.
            raise StoreError(_(_FAILED, path=self._server.shown, detail="a statement was refused"))
        try:
            session.commit()
        except psycopg.Error as error:
            if session.closed and self._writing:
                raise InDoubt(_(_IN_DOUBT, path=self._server.shown)) from None
            raise self._named(error) from None

    def rollback(self) -> None:
        session, self._session = self._session, None
        if session is None:
            return
        try:
            if session.pgconn.transaction_status != TransactionStatus.IDLE:
                # Not `session.rollback()`, which would also forget every prepared statement.
                session.pgconn.exec_(b"ROLLBACK")
        except psycopg.Error:
            session.close()
        finally:
            while self._streams:
                with suppress(psycopg.Error):
                    self._streams.pop().close()
            self._server.give_back(session)

    def scrub(self) -> bool:
        """Rewriting a table drops an old row only once no transaction could still see it."""
        with self._server.alone() as session:
            try:
                if not _outlast_snapshots(session):
                    return False
                session.execute(f"SET lock_timeout = '{_SCRUB_SECONDS}s'")
                skipped: list[object] = []
                # A user who does not own the tables gets only a warning.
                session.add_notice_handler(skipped.append)
                session.execute(f"VACUUM FULL {', '.join(schema.WITH_WORDS)}")
            except psycopg.Error as error:
                if error.sqlstate == _KEPT_WAITING:
                    return False
                raise StoreError(_(_FAILED, path=self._server.shown, detail=_detail(error))) from None
            return not skipped

    def close(self) -> None:
        self.rollback()

    def _held(self) -> _Session:
        if self._session is None:
            self._session = self._server.borrow()
        return self._session

    def _named(self, error: psycopg.Error) -> Exception:
        if self._session is not None and self._session.closed:
            return StoreError(_(_UNREACHABLE, path=self._server.shown, detail=_detail(error)))
        return _named(error, self._server.shown)


@contextmanager
def _direct(url: str) -> Iterator[_Session]:
    try:
        session: _Session = psycopg.connect(url, **_options(url))
    except psycopg.Error as error:
        raise StoreError(_(_UNREACHABLE, path=shown_location(url), detail=_detail(error))) from None
    try:
        yield session
    finally:
        session.close()


def _options(url: str) -> dict[str, Any]:
    try:
        given = conninfo_to_dict(url)
        # Part of a password with a bare @ or / is read as the host or port, and would be repeated as one.
        readable = "@" not in f"{given.get('host')}{given.get('dbname')}{given.get('port')}"
    except (psycopg.Error, UnicodeError):
        readable = False
    if not readable:
        raise StoreError(
            _(
                "That PostgreSQL URL cannot be read. Write postgresql://USER:PASSWORD@HOST:PORT/DATABASE,"
                " with any @, / or % in the password as %40, %2F or %25."
            )
        )
    return {
        **{option: value for option, value in _CONNECTING.items() if option not in given},
        "client_encoding": "UTF8",
        "autocommit": True,
        "prepare_threshold": 1,
        "cursor_factory": psycopg.RawCursor,
        "context": _ADAPTERS,
    }


def _configure(session: _Session) -> None:
    session.prepared_max = 256
    session.execute(
        "".join(f"SET {name} = '{value}';" for name, value in _SETTINGS.items())
        # By this name, `arena_horizons` tells the store's sessions from all others.
        + "SELECT set_config('application_name', format('arena %s.%s', oid, 'arena_formats'::regclass::oid),"
        " false) FROM pg_database WHERE datname = current_database();"
        "SELECT set_config('synchronous_commit', 'on', false)"
        " WHERE current_setting('synchronous_commit') = 'off'"
    )
    with session.transaction():
        session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT arena_resume_numbering()")


def _tables(session: _Session) -> set[str]:
    """Those of an extension are nobody's data."""
    rows = session.execute(
        "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
        " WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT EXISTS"
        " (SELECT 1 FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')"
    )
    return {name for (name,) in rows}


def _outlast_snapshots(session: _Session) -> bool:
    ((now,),) = session.execute("SELECT pg_current_xact_id()::xid::text")
    deadline = time.monotonic() + _SCRUB_SECONDS
    while session.execute(
        "SELECT 1 FROM pg_stat_activity WHERE coalesce(datname = current_database(), true)"
        " AND greatest(age(backend_xmin), age(backend_xid)) > age($1::xid)"
        " UNION ALL SELECT 1 FROM pg_replication_slots WHERE age(xmin) > age($1::xid)",
        (now,),
    ).fetchall():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _disguised(turn: str) -> str:
    """A transaction's id would tell how many came before it."""
    return f"encode(substr(sha256(convert_to(salt || {turn}, 'UTF8')), 1, 6), 'hex')"


@lru_cache(maxsize=1024)
def _translated(sql: str) -> str:
    """Numbered parameters. A unary plus, which keeps SQLite off an index, becomes what does so here."""
    numbers = count(1)
    sql = re.sub(r"\?", lambda _mark: f"${next(numbers)}", sql)
    sql = re.sub(r"(?<=[ (])\+((?:\w+\.)?(?:seq|event|at|amount|expires))\b", r"(\1 + 0)", sql)
    return re.sub(r"(?<=[ (])\+([a-z][\w.]*)", r"(\1 || '')", sql)


def _storable(sql: str, parameters: Sequence[object]) -> Sequence[object]:
    """PostgreSQL's text cannot hold a NUL. Looking for one finds nothing, and writing one is refused."""
    if any(isinstance(value, str) and "\0" in value for value in parameters) and sql.startswith("SELECT"):
        return [value.replace("\0", "\uffff") if isinstance(value, str) else value for value in parameters]
    return parameters


def _named(error: psycopg.Error, shown: str) -> Exception:
    if error.sqlstate in _OVERLAPS or error.sqlstate in _CLASHES:
        return Contended(_detail(error), by_chance=error.sqlstate in _OVERLAPS)
    return StoreError(_(_FAILURES.get(error.sqlstate or "", _FAILED), path=shown, detail=_detail(error)))


def _detail(error: psycopg.Error) -> str:
    """The first line only: the others can quote a row, such as a ballot."""
    return " ".join((error.diag.message_primary or str(error)).partition("\n")[0].split())
