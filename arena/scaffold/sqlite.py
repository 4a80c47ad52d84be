"""The SQLite driver: opening a file safely, migrating it, and naming its failures."""

import json
import os
import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence

from arena.errors import StoreError
from arena.messages import _, later
from arena.scaffold import schema
from arena.scaffold.driver import Contended, Row

IN_MEMORY = ":memory:"
PATIENCE_SECONDS = 30
_OLDEST_SQLITE = (3, 35)

_NOT_A_STORE = later("{path} is not an Arena store. It was left untouched.")
_FAILURES = {
    sqlite3.SQLITE_FULL: later("The disk that holds {path} is full. Nothing was written."),
    sqlite3.SQLITE_IOERR: later(
        "The disk failed to read or write {path}; it may be full. Nothing was written."
    ),
    sqlite3.SQLITE_READONLY: later("{path} or its folder is read-only. Nothing was written."),
    sqlite3.SQLITE_CANTOPEN: later(
        "Cannot open {path}. It must be a file, in a folder that exists, has room and may be written to."
    ),
    sqlite3.SQLITE_CORRUPT: later("{path} is damaged. Restore it from a backup."),
    sqlite3.SQLITE_NOTADB: _NOT_A_STORE,
    sqlite3.SQLITE_BUSY: later("Another program has kept {path} busy for too long. Try again."),
}
_CLASHES = {
    sqlite3.SQLITE_CONSTRAINT_TRIGGER,
    sqlite3.SQLITE_CONSTRAINT_UNIQUE,
    sqlite3.SQLITE_CONSTRAINT_PRIMARYKEY,
}


class SQLiteConnection:
    among = "IN (SELECT value FROM json_each(?))"
    random_hex = "lower(hex(randomblob(8)))"

    def __init__(self, path: str) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(
                _("Arena needs SQLite 3.35 or later, not {found}.", found=sqlite3.sqlite_version)
            )
        self._path = path
        self._refuse_stub()
        try:
            # An absolute path is never read as a `file:` URI.
            self._db = sqlite3.connect(
                path if path == IN_MEMORY else os.path.abspath(path),
                timeout=PATIENCE_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        except sqlite3.Error as error:
            raise self._named(error) from error
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def _refuse_stub(self) -> None:
        # SQLite takes a one-byte file for an empty database, and would overwrite it.
        if os.path.isfile(self._path) and os.path.getsize(self._path) == 1:
            raise StoreError(_(_NOT_A_STORE, path=self._path))

    def _prepare(self) -> None:
        version = self._format_version()
        self._use_write_ahead_log()
        for setting in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
            self.run(f"PRAGMA {setting}")
        if version < len(schema.MIGRATIONS):
            self._migrate()

    def _format_version(self) -> int:
        ((application, version, tables),) = self.run(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if application != schema.APPLICATION_ID and (application or version or tables):
            raise StoreError(_(_NOT_A_STORE, path=self._path))
        if version > len(schema.MIGRATIONS):
            raise StoreError(
                _(
                    "{path} was written by a newer version of Arena (format {found}; this version reads up to"
                    " {known}). Upgrade Arena to open it.",
                    path=self._path,
                    found=version,
                    known=len(schema.MIGRATIONS),
                )
            )
        return int(version)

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
        finally:
            self.rollback()

    def _named(self, error: sqlite3.Error) -> Exception:
        if getattr(error, "sqlite_errorcode", None) in _CLASHES:
            return Contended(str(error))
        message = _FAILURES.get(_primary_code(error), later("The store {path} failed: {detail}"))
        return StoreError(_(message, path=self._path, detail=error))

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
            yield from self._db.execute(sql, parameters)
        except sqlite3.Error as error:
            raise self._named(error) from error

    def begin(self, *, writing: bool) -> None:
        self.run("BEGIN IMMEDIATE" if writing else "BEGIN")

    def commit(self) -> None:
        self.run("COMMIT")

    def rollback(self) -> None:
        if self._db.in_transaction:
            self.run("ROLLBACK")

    def scrub(self) -> bool:
        # secure_delete misses the copies that page splits leave behind; rebuilding the file does not.
        self.run("VACUUM")
        ((kept_waiting, _logged, _copied),) = self.run("PRAGMA wal_checkpoint(TRUNCATE)")
        return not kept_waiting

    def close(self) -> None:
        self._db.close()


def _primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
