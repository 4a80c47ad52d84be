"""The PostgreSQL driver: reaching a server, migrating its store, and naming its failures."""

import logging
import time
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import Any
from urllib.parse import quote

import psycopg
from psycopg.adapt import AdaptersMap, Transformer
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg.types.numeric import IntLoader
from psycopg.waiting import Wait
from psycopg_pool import ConnectionPool, PoolTimeout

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
from arena.scaffold.postgres_dialect import array_of, encoded, only_writes, translated
from arena.scaffold.retrying import retried

CONNECTIONS = 8
_OLDEST_SERVER = 15
_STREAM_BATCH = 2000
_IDS_AT_ONCE = 64
_MOST_WAITING = 500
_MOST_PREPARED = 500
_SCRUB_SECONDS = 5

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
_Statement = tuple[str, Sequence[Any]]

# The horizons come from a transaction of their own, so that the snapshot is taken after them.
_BEFORE_READING = ("BEGIN", f"SELECT {_FORMAT}, * FROM arena_horizons()", "COMMIT")
# A writer whose program has frozen would hold up the feed.
_BEGIN_WRITING = (
    "BEGIN ISOLATION LEVEL SERIALIZABLE",
    f"SELECT {_FORMAT}, set_config('idle_in_transaction_session_timeout', '5min', true)",
)
_COMMIT: _Statement = ("COMMIT", ())

_ADAPTERS = AdaptersMap(psycopg.adapters)
_ADAPTERS.register_loader("numeric", IntLoader)

# Failures reach the caller as refusals. The pool would print them too.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Session(psycopg.Connection[Row]):
    """Sends several prepared statements in one round trip. A cursor would cost more than most queries do."""

    @cached_property
    def _names(self) -> dict[str, bytes]:
        return {}

    @cached_property
    def _loader(self) -> psycopg.abc.Transformer:
        return Transformer(self)

    def exchange(self, statements: Sequence[_Statement]) -> list[PGresult]:
        """One result for each. The first that fails is raised, and those after it are not run."""
        wire, names = self.pgconn, self._names
        if len(statements) == 1 and statements[0][0] in names:
            return [_checked(wire.exec_prepared(names[statements[0][0]], statements[0][1]))]
        new: dict[str, bytes] = {}
        # For each result to come, the statement that it prepares, if it does.
        expected: list[str | None] = []
        wire.enter_pipeline_mode()
        for sql, parameters in statements:
            if sql.startswith(("DECLARE", "FETCH")):
                # What a cursor's name stands for changes from one transaction to the next.
                wire.send_query_params(sql.encode(), parameters)
                expected.append(None)
                continue
            if sql not in names and sql not in new:
                new[sql] = b"s%d" % (len(names) + len(new))
                wire.send_prepare(new[sql], sql.encode())
                expected.append(sql)
            wire.send_query_prepared(names.get(sql) or new[sql], parameters)
            expected.append(None)
        wire.pipeline_sync()
        results = []
        for prepared, result in zip(expected, self.wait(self._answers()), strict=True):
            _checked(result)
            if prepared:
                names[prepared] = new[prepared]
            else:
                results.append(result)
        return results

    def _answers(self) -> Generator[Wait, Any, list[PGresult]]:
        wire, results = self.pgconn, list[PGresult]()
        while wire.flush():
            yield Wait.RW
            wire.consume_input()
        while True:
            while wire.is_busy():
                yield Wait.R
                wire.consume_input()
            result = wire.get_result()
            if result is not None and result.status == ExecStatus.PIPELINE_SYNC:
                wire.exit_pipeline_mode()
                return results
            if result is not None:
                results.append(result)
            if wire.status == ConnStatus.BAD:
                raise psycopg.OperationalError(wire.get_error_message())

    def rows(self, result: PGresult) -> list[Row]:
        if not result.ntuples:
            return []
        self._loader.set_pgresult(result)
        return self._loader.load_rows(0, result.ntuples, tuple)

    def tidy(self) -> None:
        """Ready for another transaction, or else closed."""
        with suppress(psycopg.Error):
            if not self.pgconn.pipeline_status and self.pgconn.transaction_status != TransactionStatus.IDLE:
                self.pgconn.exec_(b"ROLLBACK")
        is_idle = self.pgconn.transaction_status == TransactionStatus.IDLE
        if not is_idle or self.pgconn.pipeline_status or len(self._names) > _MOST_PREPARED:
            self.close()


class Server:
    """One store on a PostgreSQL server, and a pool of sessions with it."""

    def __init__(self, url: str, *, create: bool) -> None:
        self.shown = shown_location(url)
        self._url = url
        self._is_closed = False
        self._first = _connected(url)
        try:
            retried(lambda: self._prepare(self._first, create))
        except BaseException:
            self._first.close()
            raise
        # A command needs no other session, and so never pays for the pool's threads.
        self._unpooled = [self._first]
        self._pool: ConnectionPool[Session] = ConnectionPool(
            url,
            connection_class=Session,
            kwargs=_options(url),
            min_size=0,
            max_size=CONNECTIONS - 1,
            configure=_configure,
            open=False,
            # Giving up at once lets the next request try afresh, with no growing pause after an outage.
            reconnect_timeout=0,
            num_workers=1,
        )

    def connect(self) -> "PostgresConnection":
        return PostgresConnection(self)

    def close(self) -> None:
        self._is_closed = True
        self._pool.close()
        with suppress(IndexError):
            self._unpooled.pop().close()

    @contextmanager
    def alone(self) -> Iterator[Session]:
        """A session outside the pool."""
        with closing(_connected(self._url)) as session:
            yield session

    def borrow(self) -> Session:
        with suppress(IndexError):
            return self._unpooled.pop()
        if self._is_closed:
            raise StoreError(_("The store {path} has been closed.", path=self.shown))
        self._pool.open()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            failures = self._pool.get_stats().get("connections_errors")
            try:
                return self._pool.getconn(timeout=0.25)
            except PoolTimeout:
                # The pool keeps the reason to itself, so ask the server.
                if self._pool.get_stats().get("connections_errors") != failures:
                    _connected(self._url).close()
            except psycopg.Error as error:
                raise _named(error, self.shown) from None
        raise StoreError(_(_FAILURES[_KEPT_WAITING], path=self.shown))

    def give_back(self, session: Session) -> None:
        if session is not self._first:
            self._pool.putconn(session)
        elif self._is_closed:
            session.close()
        elif not session.closed:
            self._unpooled.append(session)

    def _prepare(self, session: Session, create: bool) -> None:
        try:
            self._refuse_unfit(session)
            with session.transaction():
                session.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
                self._migrate(session, create)
            _configure(session)
        except psycopg.Error as error:
            raise _named(error, self.shown) from None

    def _refuse_unfit(self, session: Session) -> None:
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

    def _migrate(self, session: Session, create: bool) -> None:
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

    def refuse_newer(self, version: int) -> None:
        if version > len(schema.MIGRATIONS):
            raise StoreError(_(NEWER_FORMAT, path=self.shown, found=version, known=len(schema.MIGRATIONS)))


class PostgresConnection:
    """It has one of the pool's sessions from its first statement until `rollback`.

    A statement that gives no rows waits, and travels with the next that does, or with the commit.
    """

    among = "= ANY(?::text[])"

    def __init__(self, server: Server) -> None:
        self._server = server
        self._random: list[str] = []
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._session: Session | None = None
        self._waiting: list[_Statement] = []
        self._is_opening = self._writing = self._strict = self._has_failed = False
        self._horizons: Horizons | None = None
        self._transaction, self._streams = object(), 0

    def random_hex(self) -> str:
        if not self._random:
            sql = "SELECT encode(substr(sha256(uuid_send(gen_random_uuid())), 1, 8), 'hex')"
            rows = self.run(f"{sql} FROM generate_series(1, {_IDS_AT_ONCE})")
            self._random = [digits for (digits,) in rows]
        return self._random.pop()

    def many(self, values: Collection[str]) -> object:
        return array_of(values)

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        self._waiting.append((translated(sql), encoded(sql, parameters)))
        if self._writing and only_writes(sql) and len(self._waiting) < _MOST_WAITING:
            return []
        return self._send()

    def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        for row in rows:
            self.run(sql, row)

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        name, transaction = f"stream_{self._streams}", self._transaction
        self._streams += 1
        self.run(f"DECLARE {name} NO SCROLL CURSOR FOR {sql}", parameters)
        while rows := self.run(f"FETCH {_STREAM_BATCH} FROM {name}"):
            yield from rows
            if transaction is not self._transaction:
                raise StoreError(_(_FAILED, path=self._server.shown, detail="the transaction is over"))

    def begin(self, *, writing: bool, strict: bool = False, patient: bool = True) -> None:
        level = "SERIALIZABLE" if strict else "REPEATABLE READ"
        opening = (
            _BEGIN_WRITING if writing else (*_BEFORE_READING, f"BEGIN READ ONLY, ISOLATION LEVEL {level}")
        )
        self._waiting = [(sql, ()) for sql in opening]
        self._is_opening, self._writing, self._strict, self._horizons = True, writing, strict, None

    def _send(self) -> list[Row]:
        """All that is waiting. Returns the last statement's rows."""
        # A caller that went on after a failure must not commit the rest, or send it outside a transaction.
        if self._has_failed:
            raise StoreError(_(_FAILED, path=self._server.shown, detail="an earlier statement failed"))
        self._has_failed = True
        statements, self._waiting = self._waiting, []
        is_opening, self._is_opening = self._is_opening, False
        dead = 0
        while True:
            session = self._session = self._session or self._server.borrow()
            try:
                results = session.exchange(statements)
                break
            except psycopg.Error as error:
                if not session.closed and error.diag.severity_nonlocalized not in ("FATAL", "PANIC"):
                    raise _named(error, self._server.shown) from None
                session.close()
                if self._writing and statements[-1] is _COMMIT:
                    raise InDoubt(_(_IN_DOUBT, path=self._server.shown)) from None
                # After the server restarts, every session in the pool turns out to be dead.
                dead += 1
                if not is_opening or dead > CONNECTIONS:
                    raise StoreError(
                        _(_UNREACHABLE, path=self._server.shown, detail=_detail(error))
                    ) from None
                self._session = None
                self._server.give_back(session)
        if is_opening:
            self._opened(*session.rows(results[1])[0])
        self._has_failed = False
        return session.rows(results[-1])

    def _opened(self, version: int, *turns: int) -> None:
        # A newer Arena may have migrated the store since this one opened it.
        self._server.refuse_newer(version)
        if not self._writing:
            settled, heeded = (turn << schema.ROW_BITS for turn in turns)
            self._horizons = Horizons(settled) if self._strict else Horizons(settled, heeded)

    def horizons(self) -> Horizons:
        if self._is_opening and not self._writing:
            self._send()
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
        if self._is_opening:
            # The format must be known first, and only what has no commit in it may be sent twice.
            self._send()
        self._waiting.append(_COMMIT)
        self._send()

    def rollback(self) -> None:
        session = self._session
        self._start_afresh()
        if session is not None:
            session.tidy()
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


@contextmanager
def outsider(url: str) -> Iterator[Callable[[str], list[Row]]]:
    """Runs statements as any other program would, whether or not there is a store."""

    def run(sql: str) -> list[Row]:
        try:
            cursor = session.execute(sql)
            return cursor.fetchall() if cursor.description else []
        except psycopg.Error as error:
            raise _named(error, shown_location(url)) from None

    with closing(_connected(url)) as session:
        yield run


def in_schema(url: str, name: str) -> str:
    """The URL of the store in one schema of the same database. Of two `options`, the later counts."""
    options = f"{conninfo_to_dict(url).get('options', '')} -csearch_path={name}"
    return f"{url}{'&' if '?' in url else '?'}options={quote(options.strip(), safe='')}"


def _connected(url: str) -> Session:
    try:
        return Session.connect(url, **_options(url))
    except psycopg.Error as error:
        raise StoreError(_(_UNREACHABLE, path=shown_location(url), detail=_detail(error))) from None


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
        "prepare_threshold": None,
        "cursor_factory": psycopg.RawCursor,
        "context": _ADAPTERS,
    }


def _configure(session: Session) -> None:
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


def _tables(session: Session) -> set[str]:
    """Those of an extension are nobody's data."""
    rows = session.execute(
        "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
        " WHERE nspname = current_schema() AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT EXISTS"
        " (SELECT 1 FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')"
    )
    return {name for (name,) in rows}


def _outlast_snapshots(session: Session) -> bool:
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


def _checked(result: PGresult) -> PGresult:
    if result.status == ExecStatus.FATAL_ERROR:
        raise psycopg.errors.error_from_result(result)
    return result


def _named(error: psycopg.Error, shown: str) -> Exception:
    if error.sqlstate in _OVERLAPS or error.sqlstate in _CLASHES:
        return Contended(_detail(error), by_chance=error.sqlstate in _OVERLAPS)
    return StoreError(_(_FAILURES.get(error.sqlstate or "", _FAILED), path=shown, detail=_detail(error)))


def _detail(error: psycopg.Error) -> str:
    """The first line only: the others can quote a row, such as a ballot."""
    return " ".join((error.diag.message_primary or str(error)).partition("\n")[0].split())
