"""Where SQLite has the WAL-reset bug, no checkpoint can meet a commit that restarts the log."""

import sqlite3
from contextlib import closing

import pytest

from arena.scaffold import open_store, sqlite
from tests.scaffold.samples import add_note, add_root

LONG = 2**18


@pytest.fixture(autouse=True)
def affected(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 40, 1))
    monkeypatch.setattr(sqlite, "_LONG_LOG_BYTES", LONG)


@pytest.fixture
def before_checkpoints(monkeypatch):
    """Hooks that are given the mode of each checkpoint, just before it runs on any connection."""
    hooks, connect = [], sqlite3.connect

    class Watched(sqlite3.Connection):
        def execute(self, sql, *parameters):
            for hook in hooks if "wal_checkpoint(" in sql else ():
                hook(sql.partition("(")[2].rstrip(")"))
            return super().execute(sql, *parameters)

    monkeypatch.setattr(sqlite3, "connect", lambda *args, **how: connect(*args, factory=Watched, **how))
    return hooks


def outsider(db):
    return closing(sqlite3.Connection(db, timeout=0, isolation_level=None))


def write_much(store):
    store.write(lambda tx: add_note(tx, add_root(tx).id, "words " * 9000))


def log_size(db):
    return db.with_name(f"{db.name}-wal").stat().st_size


@pytest.mark.parametrize(
    ("versions", "has_it"),
    [
        ("3.36.0 3.40.1 3.44.5 3.45.0 3.46.9 3.50.6 3.51.0 3.51.2", True),
        ("3.44.6 3.44.7 3.50.7 3.51.3 3.52.0 3.53.4 4.0.0", False),
    ],
)
def test_sqlite_checkpoints_by_itself_only_where_it_is_mended(db, monkeypatch, versions, has_it):
    for version in versions.split():
        monkeypatch.setattr(sqlite3, "sqlite_version_info", tuple(map(int, version.split("."))))
        with closing(sqlite.SQLiteConnection(str(db))) as connection:
            assert connection.run("PRAGMA wal_autocheckpoint") == [(0 if has_it else 1000,)], version


def test_nobody_can_write_during_a_checkpoint(db, before_checkpoints):
    met = []

    def try_to_write(_mode):
        with outsider(db) as other, pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("BEGIN IMMEDIATE")
        met.append(True)

    before_checkpoints.append(try_to_write)
    with closing(open_store(str(db))) as store:
        for _ in range(10):
            write_much(store)
        assert store.read(lambda tx: tx.count("note")) == 10
    assert 1 < len(met) < 10


@pytest.mark.parametrize("linked", [False, True])
def test_the_log_stays_short_and_a_reader_holds_up_no_writer(db, linked):
    path = db
    if linked:
        path = db.with_name("link")
        path.symlink_to(db)
    with closing(open_store(str(path))) as store:
        with outsider(db) as reader:
            reader.executescript("BEGIN; PRAGMA user_version")
            for _ in range(10):
                write_much(store)
            assert log_size(db) > 3 * LONG
        for _ in range(10):
            write_much(store)
            assert log_size(db) < 2 * LONG


def test_a_checkpoint_that_fails_refuses_no_write(db, before_checkpoints):
    def fail(_mode):
        raise sqlite3.OperationalError("database or disk is full")

    before_checkpoints.append(fail)
    with closing(open_store(str(db))) as store:
        for _ in range(10):
            write_much(store)
        assert log_size(db) > 3 * LONG


def test_while_a_writer_keeps_a_scrub_waiting_nothing_is_copied_and_it_tries_again(db, monkeypatch):
    """TRUNCATE, kept waiting, would copy the log beside that writer."""
    monkeypatch.setattr(sqlite, "PATIENCE_SECONDS", 2)
    with closing(open_store(str(db))) as store, outsider(db) as other:
        write_much(store)
        files, empty_log = [], sqlite.SQLiteConnection._empty_log

        def once_beside_a_writer(connection):
            monkeypatch.setattr(sqlite.SQLiteConnection, "_empty_log", empty_log)
            other.executescript("CREATE TABLE theirs (x); BEGIN IMMEDIATE")
            files.append(db.read_bytes())
            emptied = empty_log(connection)
            files.append(db.read_bytes())
            other.execute("ROLLBACK")
            return emptied

        monkeypatch.setattr(sqlite.SQLiteConnection, "_empty_log", once_beside_a_writer)
        assert store.scrub()
        assert files[0] == files[1] != db.read_bytes()
        assert log_size(db) == 0


@pytest.mark.parametrize("version", [(3, 40, 1), (3, 51, 3)])
def test_a_scrub_gives_up_on_a_reader_that_stays(db, monkeypatch, version):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
    monkeypatch.setattr(sqlite, "PATIENCE_SECONDS", 0)
    with closing(open_store(str(db))) as store:
        write_much(store)
        assert not store.read(lambda _tx: store.scrub())
        assert store.scrub()
        assert log_size(db) == 0
