"""Looking at a store from outside Arena. A `db` is an SQLite file's path, or a PostgreSQL URL."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch
from urllib.parse import urlsplit

import psycopg

from arena.scaffold import is_postgres, open_store
from arena.scaffold.postgres import PostgresConnection
from arena.scaffold.postgres_schema import BOOKKEEPING
from arena.scaffold.sqlite import SQLiteConnection

SQLITE, POSTGRES = "sqlite", "postgres"
CONNECTIONS = {SQLITE: SQLiteConnection, POSTGRES: PostgresConnection}
BROKEN_CONSTRAINT = (sqlite3.IntegrityError, psycopg.IntegrityError)

_sessions = {}


def on_postgres(db):
    return is_postgres(str(db))


def raw(db, sql):
    """On a connection that Arena did not set up."""
    if not on_postgres(db):
        with closing(sqlite3.connect(db, isolation_level=None)) as connection:
            return connection.execute(sql).fetchall()
    cursor = _session(db).execute(sql)
    return cursor.fetchall() if cursor.description else []


def _session(db):
    if db not in _sessions:
        _sessions[db] = psycopg.connect(db, autocommit=True)
    return _sessions[db]


def hang_up():
    while _sessions:
        _sessions.popitem()[1].close()


@contextmanager
def statements(store):
    """What is asked of the database meanwhile, apart from beginning and ending transactions."""
    made, kind = [], type(store._idle[0])

    def noted(run):
        def noting(connection, sql, *parameters):
            if not sql.startswith(("BEGIN", "PRAGMA", "ROLLBACK")):
                made.append(sql)
            return run(connection, sql, *parameters)

        return noting

    with patch.object(kind, "run", noted(kind.run)), patch.object(kind, "run_each", noted(kind.run_each)):
        yield made


def tables(db):
    if on_postgres(db):
        listed = raw(db, "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
    else:
        listed = raw(db, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return sorted(table for (table,) in listed if table not in BOOKKEEPING)


def contents(db):
    """Each table's rows, the record's in the order of their numbers."""
    if on_postgres(db):
        return {table: raw(db, f"SELECT * FROM {table} whole ORDER BY whole") for table in tables(db)}
    with closing(sqlite3.connect(db)) as connection:
        return {table: connection.execute(f"SELECT * FROM {table}").fetchall() for table in tables(db)}


def contents_apart_from_counts(db):
    """A read may store derived rows, and how far into the feed they go."""
    found = contents(db)
    del found["derived"]
    return found | {"scratch": [row for row in found["scratch"] if "feed position" not in row]}


def stored_bytes(db):
    """SQLite's file and its log, or all the files of a PostgreSQL database, whose log is the server's."""
    if not on_postgres(db):
        return b"".join(
            path.read_bytes() for path in db.parent.glob(f"{db.name}*") if "-shm" not in path.name
        )
    raw(db, "CHECKPOINT")
    files = _session(db).execute(
        "SELECT pg_read_binary_file(folder || name, 0, 1 << 29, true) FROM pg_database,"
        " concat('base/', oid, '/') folder, pg_ls_dir(folder) name WHERE datname = current_database()",
        binary=True,
    )
    return b"".join(data or b"" for (data,) in files)


@contextmanager
def _unguarded(db):
    session = _session(db)
    with session.transaction():
        session.execute("SET LOCAL session_replication_role = replica")
        yield session


def saved(db):
    """What `put_back` needs."""
    if not on_postgres(db):
        with closing(sqlite3.connect(db)) as connection, closing(sqlite3.connect(":memory:")) as copy:
            connection.backup(copy)
            return copy.serialize()
    found = {}
    for table in tables(db):
        with _session(db).cursor().copy(f"COPY {table} TO STDOUT") as rows:
            found[table] = b"".join(rows)
    return found


def put_back(db, state):
    """Even under a store that is open."""
    if not on_postgres(db):
        with closing(sqlite3.connect(db)) as connection, closing(sqlite3.connect(":memory:")) as copy:
            # Bytes 18 and 19 say that there is a log, which a database in memory cannot have.
            copy.deserialize(state[:18] + b"\1\1" + state[20:])
            copy.backup(connection)
        return
    with _unguarded(db) as session:
        session.execute("".join(f"DELETE FROM {table};" for table in tables(db)))
        for table, rows in state.items():
            with session.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                copy.write(rows)


def copy_store(source, target):
    if on_postgres(source):
        put_back(target, saved(source))
    else:
        shutil.copy(source, target)


class EmptyStores:
    """Emptying a PostgreSQL store takes a tenth of the time of making one, so they are lent again."""

    def __init__(self, server):
        self._server, self._free = server, []

    @contextmanager
    def lent(self):
        db = self._free.pop() if self._free else self._made()
        try:
            yield db
        finally:
            # A store that a test left open must not reach the next test's rows.
            name = urlsplit(db).path[1:]
            others = f"FROM pg_stat_activity WHERE datname = '{name}' AND application_name LIKE 'arena%'"
            raw(db, f"SELECT pg_terminate_backend(pid) {others}")
            put_back(db, {})
            self._free.append(db)

    def _made(self):
        db = self._server.fresh_database()
        open_store(db).close()
        return db
