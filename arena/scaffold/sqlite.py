"""The SQLite driver: opening a file safely, migrating it, and naming its failures."""

import json
import os
import sqlite3
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial

from arena.errors import NoStore, StoreError
from arena.messages import N_, _
from arena.scaffold import schema
from arena.scaffold.driver import (
    IN_DOUBT,
    NEWER_FORMAT,
    NOT_A_STORE,
    PATIENCE_SECONDS,
    Contended,
    Horizons,
    InDoubt,
    Row,
)

IN_MEMORY = ":memory:"
_STREAM_BATCH = 256
_IDS_AT_ONCE = 64
_A_MOMENT_MILLISECONDS = 250
_OLDEST_SQLITE = (3, 36)
_DURABLE = ("synchronous = FULL", "fullfsync = ON")
# About the 1,000 pages at which SQLite itself would checkpoint.
_LONG_LOG_BYTES = 4 * 2**20

_DAMAGED = N_("{path} is damaged. Restore it from a backup.")
_CANNOT_OPEN = N_(
    "Cannot open {path}. It must be a file, in a folder that exists, has room and may be written to."
)
_FAILED = N_("The store {path} failed: {detail}")
_FAILURES = {
    sqlite3.SQLITE_FULL: N_("The disk that holds {path} is full. Nothing was written."),
    sqlite3.SQLITE_IOERR: N_("The disk failed to read or write {path}; it may be full. Nothing was written."),
    sqlite3.SQLITE_READONLY: N_("{path} or its folder is read-only. Nothing was written."),
    sqlite3.SQLITE_CANTOPEN: _CANNOT_OPEN,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: NOT_A_STORE,
    sqlite3.SQLITE_BUSY: N_("Another program has kept {path} busy for too long. Try again."),
}
_CLASHES = {
    sqlite3.SQLITE_CONSTRAINT_TRIGGER,
    sqlite3.SQLITE_CONSTRAINT_UNIQUE,
    sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY,
}


def connector(path: str, *, create: bool) -> Callable[[], "SQLiteConnection"]:
    """Each of its connections reaches the same store, even after the program changes folder."""
    if path == IN_MEMORY:
        return partial(SQLiteConnection, path, f"file:/arena-{os.urandom(8).hex()}?vfs=memdb")
    if not create and not os.path.isdir(path) and not _size(path):
        raise NoStore(_("There is no store at {path}.", path=path))
    # An absolute path is never read as a `file:` URI.
    return partial(SQLiteConnection, path, os.path.abspath(path))


def has_wal_reset_bug(version: tuple[int, ...]) -> bool:
    """A commit can be lost if it restarts the log just as another connection begins a checkpoint.

    See https://sqlite.org/wal.html#walresetbug. The last connection's checkpoint, on closing, is safe:
    SQLite runs it only with the file to itself.
    """
    return not ((3, 44, 6) <= version < (3, 45) or (3, 50, 7) <= version < (3, 51) or version >= (3, 51, 3))


class SQLiteConnection:
    among = "IN (SELECT value FROM json_each(?))"
    each = "json_each(?)"

    def __init__(self, path: str, address: str | None = None) -> None:
        """`path` names the store in messages. SQLite opens the `address`."""
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(
                _("Arena needs SQLite 3.36 or later, not {found}.", found=sqlite3.sqlite_version)
            )
        self._path = path
        self._address = address or os.path.abspath(path)
        self._streams: set[sqlite3.Cursor] = set()
        self._random: list[str] = []
        self._second: sqlite3.Connection | None = None
        self._runs_checkpoints = path != IN_MEMORY and has_wal_reset_bug(sqlite3.sqlite_version_info)
        self._refuse_odd_file()
        try:
            self._db = self._connect()
        except sqlite3.Error as error:
            raise self._named(error) from error
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self._address,
            uri=self._path == IN_MEMORY,
            timeout=PATIENCE_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )

    def _refuse_odd_file(self) -> None:
        if os.path.exists(self._address) and not os.path.isfile(self._address):
            raise StoreError(_(_CANNOT_OPEN, path=self._path))
        # SQLite takes a one-byte file for an empty database, and would overwrite it.
        if _size(self._address) == 1:
            raise StoreError(_(NOT_A_STORE, path=self._path))

    def _prepare(self) -> None:
        version = self._format_version()
        self._refuse_cut_page()
        self._use_write_ahead_log()
        for setting in (*_DURABLE, "foreign_keys = ON", "secure_delete = ON"):
            self.run(f"PRAGMA {setting}")
        if self._runs_checkpoints:
            # SQLite's own checkpoints come after a commit, when the next writer may have begun.
            self.run("PRAGMA wal_autocheckpoint = 0")
            # A restarted log is cut back, so its size tells when a checkpoint is due.
            self.run(f"PRAGMA journal_size_limit = {_LONG_LOG_BYTES}")
            # The log is beside the file that a symbolic link leads to.
            self._address = os.path.realpath(self._address)
        # Triggers give each insert a journal, which in a file doubles the time that an import holds the lock.
        self.run("PRAGMA temp_store = MEMORY")
        if version < len(schema.MIGRATIONS):
            self._migrate()

    def _format_version(self) -> int:
        ((application, version, tables),) = self.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if application != schema.APPLICATION_ID and (application or version or tables):
            raise StoreError(_(NOT_A_STORE, path=self._path))
        if application and version < 1:
            raise StoreError(_(_DAMAGED, path=self._path))
        self._refuse_newer(version)
        return int(version)

    def _refuse_newer(self, version: int) -> None:
        if version > len(schema.MIGRATIONS):
            raise StoreError(_(NEWER_FORMAT, path=self._path, found=version, known=len(schema.MIGRATIONS)))

    def _refuse_cut_page(self) -> None:
        """SQLite notices missing pages, but reads the missing end of a page as zeros."""
        ((page_size,),) = self.run("PRAGMA page_size")
        # While there is a log, a short page may be one that is being copied from it.
        log = f"{self._address}-wal"
        if not _size(log) and _size(self._address) % page_size and not _size(log):
            raise StoreError(_(_DAMAGED, path=self._path))

    def _use_write_ahead_log(self) -> None:
        # SQLite does not wait its turn for this one statement, so processes that start together retry.
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL").fetchall()
                return
            except sqlite3.Error as error:
                if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise self._named(error) from error
                time.sleep(0.01)

    def _migrate(self) -> None:
        """All pending migrations or none. The version is read again, since another process may have won."""
        self.begin(writing=True)
        try:
            for migration in schema.MIGRATIONS[self._format_version() :]:
                for statement in migration:
                    self.run(statement)
            self.run(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
            self.commit()
        except Contended as clash:
            raise StoreError(_(_FAILED, path=self._path, detail=clash)) from clash
        finally:
            self.rollback()

    def _named(self, error: sqlite3.Error) -> Exception:
        if getattr(error, "sqlite_errorcode", None) in _CLASHES:
            return Contended(str(error))
        message = _FAILURES.get(_primary_code(error), _FAILED)
        return StoreError(_(message, path=self._path, detail=error))

    def random_hex(self) -> str:
        if not self._random:
            self._random = self.run(f"SELECT randomblob({8 * _IDS_AT_ONCE})")[0][0].hex(" ", 8).split()
        return self._random.pop()

    def many(self, values: Collection[str]) -> object:
        return json.dumps(list(values))

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Row]:
        try:
            return self._db.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise self._named(error) from error

    def run_each(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        try:
            self._db.executemany(sql, rows)
        except sqlite3.Error as error:
            raise self._named(error) from error

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Row]:
        try:
            cursor = self._db.execute(sql, parameters)
            self._streams.add(cursor)
            while rows := cursor.fetchmany(_STREAM_BATCH):
                yield from rows
        except sqlite3.Error as error:
            raise self._named(error) from error

    def begin(self, *, writing: bool, strict: bool = False, patient: bool = True) -> None:
        with nullcontext() if patient else self._waiting_at_most(_A_MOMENT_MILLISECONDS):
            self.run("BEGIN IMMEDIATE" if writing else "BEGIN")
            if writing and self._runs_checkpoints and _size(f"{self._address}-wal") > _LONG_LOG_BYTES:
                self._checkpoint_and_roll_back()
                # Only a transaction that begins after the checkpoint can restart the log.
                self.run("BEGIN IMMEDIATE")
        # A newer Arena may have migrated the store since this connection was opened.
        self._refuse_newer(self.run("PRAGMA user_version")[0][0])

    @contextmanager
    def _waiting_at_most(self, milliseconds: int) -> Iterator[None]:
        self.run(f"PRAGMA busy_timeout = {milliseconds}")
        try:
            yield
        finally:
            self.run(f"PRAGMA busy_timeout = {1000 * PATIENCE_SECONDS}")

    def _checkpoint_and_roll_back(self) -> None:
        """This connection's empty write transaction keeps every writer out while a second one checkpoints.

        It waits for no reader. As with SQLite's own checkpoints, a failure only leaves the log as it is.
        """
        with suppress(sqlite3.Error):
            self._second_connection().execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        self.run("ROLLBACK")

    def _second_connection(self) -> sqlite3.Connection:
        """It is kept: while a long reader holds the log, every write tries a checkpoint."""
        if self._second is None:
            self._second = self._connect()
        for setting in _DURABLE:
            self._second.execute(f"PRAGMA {setting}")
        return self._second

    # Writers take turns, so rows are committed in the order of their numbers, which go on from the highest.

    def horizons(self) -> Horizons:
        return Horizons()

    def gaps(self, after: int, before: int) -> list[str]:
        return []

    def filled(self, gaps: Collection[str], after: int, before: int) -> list[tuple[int, int]]:
        return []

    def after_copy(self) -> None:
        pass

    def commit(self) -> None:
        try:
            self._db.execute("COMMIT")
        except sqlite3.Error as error:
            # Unless writing the log is what failed, the commit is in it, and may be found after a crash.
            if (
                _primary_code(error) == sqlite3.SQLITE_IOERR
                and error.sqlite_errorcode != sqlite3.SQLITE_IOERR_WRITE
            ):
                raise InDoubt(_(IN_DOUBT, path=self._path)) from error
            raise self._named(error) from error

    def rollback(self) -> None:
        # A half-read cursor would hold this connection to its old snapshot.
        while self._streams:
            self._streams.pop().close()
        if self._db.in_transaction:
            self.run("ROLLBACK")

    def scrub(self) -> bool:
        # secure_delete misses the copies that page splits leave behind; rebuilding the file does not.
        self.run("PRAGMA temp_store = FILE")
        try:
            self.run("VACUUM")
        finally:
            self.run("PRAGMA temp_store = MEMORY")
        if not self._runs_checkpoints:
            return self._empty_log()
        # Each try may wait twice as long as the last.
        return any(self._empty_log_beside_a_reader(1000 * PATIENCE_SECONDS >> n) for n in range(7, 0, -1))

    def _empty_log(self) -> bool:
        ((kept_waiting, _logged, _copied),) = self.run("PRAGMA wal_checkpoint(TRUNCATE)")
        return not kept_waiting

    def _empty_log_beside_a_reader(self, milliseconds: int) -> bool:
        """TRUNCATE keeps writers out, but if one makes it wait too long, it checkpoints beside that writer.

        An open reader makes that safe. If it uses the log, nobody can restart the log, and if it does not,
        nobody can copy from it. So this succeeds only if the first checkpoint left nothing to copy.
        """
        self.run("BEGIN IMMEDIATE")
        self._checkpoint_and_roll_back()
        try:
            with self._second_connection() as reader, self._waiting_at_most(milliseconds):
                reader.executescript("BEGIN; PRAGMA user_version")
                return self._empty_log()
        except sqlite3.Error as error:
            raise self._named(error) from error

    def close(self) -> None:
        if self._second:
            self._second.close()
        self._db.close()


def _size(path: str) -> int:
    try:
        return os.path.getsize(path)
    except OSError:
        return 0


def _primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
