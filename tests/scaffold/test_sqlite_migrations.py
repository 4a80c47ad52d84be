import sqlite3
from contextlib import closing

import pytest

from arena import StoreError
from arena.scaffold import open_store, schema
from tests.scaffold.samples import add_root, fill

RELEASED = schema.MIGRATIONS
NEXT = ("CREATE TABLE extra (name TEXT UNIQUE)", "INSERT INTO extra SELECT name FROM agents")


def query(db, sql):
    with closing(sqlite3.connect(db)) as raw:
        return raw.execute(sql).fetchall()


def dump(db):
    with closing(sqlite3.connect(db)) as raw:
        return {*raw.iterdump(), raw.execute("PRAGMA user_version").fetchone()}


@pytest.fixture
def old(db):
    with closing(open_store(str(db))) as store:
        store.write(fill)
    return db


def test_a_pending_migration_runs_once_and_keeps_the_record(old, monkeypatch):
    before = dump(old)
    monkeypatch.setattr(schema, "MIGRATIONS", (*RELEASED, NEXT))
    for _ in range(2):
        open_store(str(old)).close()
    assert query(old, "SELECT * FROM extra") == [("Ann",)]
    assert query(old, "PRAGMA user_version") == [(len(RELEASED) + 1,)]
    assert before - dump(old) == {(len(RELEASED),)}


def test_a_new_store_gets_every_migration(db, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*RELEASED, NEXT))
    open_store(str(db)).close()
    assert query(db, "SELECT * FROM extra") == []
    assert query(db, "PRAGMA user_version") == [(len(RELEASED) + 1,)]


@pytest.mark.parametrize(
    "failing",
    [
        "NOT SQL",
        "INSERT INTO extra VALUES ('Ann')",
        "DELETE FROM marks",
        "INSERT INTO events VALUES (NULL, 'e1', 'missing', 'did', 'x', NULL, 'machine', 0)",
    ],
)
def test_a_failing_migration_takes_the_earlier_pending_ones_with_it(old, monkeypatch, failing):
    before = dump(old)
    monkeypatch.setattr(schema, "MIGRATIONS", (*RELEASED, NEXT, (failing,)))
    with pytest.raises(StoreError, match=old.name):
        open_store(str(old))
    assert dump(old) == before
    monkeypatch.setattr(schema, "MIGRATIONS", RELEASED)
    open_store(str(old)).close()


def test_a_running_program_stops_using_a_store_that_a_newer_one_has_migrated(old, monkeypatch):
    with closing(open_store(str(old))) as running:
        with monkeypatch.context() as newer:
            newer.setattr(schema, "MIGRATIONS", (*RELEASED, NEXT))
            open_store(str(old)).close()
        before = dump(old)
        with pytest.raises(StoreError, match="newer version"):
            running.write(add_root)
        with pytest.raises(StoreError, match="newer version"):
            running.read(lambda tx: tx.count("root"))
    assert dump(old) == before
