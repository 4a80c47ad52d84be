"""`arena backup`, `restore` and `copy`."""

import os
import shutil
import sqlite3
from contextlib import closing
from threading import Thread

import pytest

from arena import Arena
from arena.errors import StoreError
from arena.features.operating import backups as safekeeping
from arena.scaffold import schema
from arena.scaffold.maintenance import copying
from arena.scaffold.maintenance.tables import tables
from arena.scaffold.sqlite import SQLiteConnection
from tests import databases
from tests.cli.running import inside
from tests.helpers import every_view, say

pytestmark = pytest.mark.both_databases


def rows(db):
    return {table: sorted(found, key=repr) for table, found in databases.contents(db).items()}


def shown(db):
    with Arena(db) as arena:
        return every_view(arena.participant("Ann"))


@pytest.fixture
def filled(lived_in, db):
    safekeeping.copy(str(lived_in), str(db))
    return db


def test_there_and_back_keeps_every_row_and_view(lived_in, db, tmp_path):
    counts = inside("copy", db, "--db", lived_in, "--json").json["rows"]
    back = tmp_path / "back.db"
    assert inside("copy", back, "--db", db).status == 0
    assert counts == sum(map(len, rows(lived_in).values()))
    assert rows(db) == rows(back) == rows(lived_in)
    assert shown(db) == shown(back) == shown(lived_in)


def test_a_cursor_reads_on_through_copies_and_new_writes(filled, tmp_path, postgres):
    places = [filled, tmp_path / "second.db", postgres.fresh_database()]
    with Arena(filled) as arena:
        cursor = arena.participant("Ann").feed(limit=1000).next
    asked = []
    for place, following in zip(places, [*places[1:], None], strict=True):
        with Arena(place) as arena:
            ann = arena.participant("Ann")
            asked.append(ann.ask("Ferries?"))
            assert [event.subject for event in ann.feed(after=cursor).events] == asked
        if following:
            safekeeping.copy(str(place), str(following))


def test_a_backup_taken_amid_writes_restores_whole(filled, tmp_path, lend_db):
    said, stop = [], []

    def keep_writing(ann, debate):
        while not stop:
            said.append(say(ann, debate, f"Remark {len(said)}"))

    with Arena(filled) as arena:
        ann = arena.participant("Ann")
        debate = ann.ask("Ferries?")
        said.append(say(ann, debate, "First"))
        writing = Thread(target=keep_writing, args=(ann, debate))
        writing.start()
        before = list(said)
        backed_up = inside("backup", tmp_path / "saved", "--db", filled)
        stop.append(True)
        writing.join()
    assert backed_up.status == 0 and "Keep it private" in backed_up.err
    assert len(said) > len(before)
    untouched = (tmp_path / "saved").read_bytes()
    with lend_db() as new:
        assert inside("restore", tmp_path / "saved", "--db", new).status == 0
        with Arena(new) as arena:
            claims = {claim.id for claim in arena.participant("Ann").whole_debate(debate).claims}
    assert claims == set(said[: len(claims)]) >= set(before)
    assert [path.read_bytes() for path in tmp_path.glob("saved*")] == [untouched]
    assert os.name == "nt" or (tmp_path / "saved").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("holding", ["a debate", "working state"])
def test_nothing_is_put_over_a_store_that_holds_anything(lived_in, db, host, holding):
    if holding == "a debate":
        host.ask("Buses?")
    else:
        host.store.write(lambda tx: tx.keep_scratch("", "login", ["key"], {}))
    before = rows(db)
    assert "already holds something" in inside("restore", lived_in, "--db", db).refusal
    assert "already holds something" in inside("copy", db, "--db", lived_in).refusal
    assert "already holds something" in inside("copy", db, "--db", db).refusal
    assert rows(db) == before


def test_a_copy_that_differs_keeps_nothing(lived_in, db, dialect, monkeypatch):
    connection = databases.CONNECTIONS[dialect]
    insert = connection.run_each

    def spoiling(self, sql, batch):
        insert(self, sql, [(*row[:-1], "{ }") for row in batch] if "INTO entries" in sql else batch)

    monkeypatch.setattr(connection, "run_each", spoiling)
    with pytest.raises(StoreError, match="entries differs"):
        safekeeping.copy(str(lived_in), str(db))
    if databases.on_postgres(db):
        assert not any(rows(db).values())
    else:
        assert list(db.parent.iterdir()) == []


def test_a_table_of_a_later_format_is_copied_too(lived_in, tmp_path, monkeypatch):
    source = shutil.copy(lived_in, tmp_path / "source.db")
    monkeypatch.setattr(
        schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE new (a TEXT PRIMARY KEY)",))
    )
    monkeypatch.setattr(copying, "tables", tables.__wrapped__)
    with closing(SQLiteConnection(str(source))) as connection:
        connection.run("INSERT INTO new VALUES ('kept')")
    safekeeping.copy(str(source), str(tmp_path / "copy.db"))
    assert rows(tmp_path / "copy.db")["new"] == [("kept",)]


def test_an_empty_store_makes_no_backup(arena, db, tmp_path):
    assert "is empty" in inside("backup", tmp_path / "saved", "--db", db).refusal
    assert not (tmp_path / "saved").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("backup notes.txt --db {store}", "never replaces"),
        ("backup nowhere/saved --db {store}", "no folder"),
        ("backup postgresql://ann:hunter2@127.0.0.1/x --db {store}", "is a file"),
        ("backup saved --db missing.db", "no store at"),
        ("copy notes.txt --db {store}", "notes.txt is not an Arena store"),
        ("copy mysql://ann:hunter2@127.0.0.1/x --db {store}", "not mysql://"),
        ("restore notes.txt --db new.db", "notes.txt is not an Arena store"),
        ("restore missing --db new.db", "no store at missing"),
        ("restore halved --db new.db", "halved is damaged"),
        ("restore edited --db new.db", "not a whole backup"),
        ("restore {store} --db old.db", "old.db-wal is left from an earlier store"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_no_file(lived_in, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    for name in ("notes.txt", "old.db-wal"):
        (tmp_path / name).write_text("Shopping: " + "bread, " * 100)
    (tmp_path / "halved").write_bytes(lived_in.read_bytes()[: lived_in.stat().st_size // 2])
    with closing(sqlite3.connect(shutil.copy(lived_in, "edited"))) as edited:
        edited.execute("DROP TRIGGER marks_no_delete")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    refusal = inside(*(word.format(store=lived_in) for word in words.split())).refusal
    assert cause in refusal and "hunter2" not in refusal
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
