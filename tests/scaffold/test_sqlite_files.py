"""Files that cannot be used are refused by name and left as they were."""

import sqlite3
from contextlib import closing

import pytest

from arena import StoreError
from arena.scaffold import Store, open_store
from arena.scaffold.sqlite import SQLiteConnection
from tests.scaffold.samples import add_note, add_root, fill


def files_beside(db):
    return {path.name: path.read_bytes() for path in db.parent.iterdir()}


def assert_refused_untouched(db, cause, **how):
    before = files_beside(db)
    with pytest.raises(StoreError, match=cause) as refusal:
        open_store(str(db), **how).close()
    assert str(db) in str(refusal.value)
    assert files_beside(db) == before


def run_raw(db, script):
    with closing(sqlite3.connect(db)) as raw:
        raw.executescript(script)


@pytest.fixture
def filled(db):
    with closing(open_store(str(db))) as store:
        root = store.write(fill).root.id
        # The file then ends in words, whose loss no index would show.
        store.write(lambda tx: tx.add_text(root, "words " * 9000))
    return db


@pytest.mark.parametrize("content", [b"x", b"\n\n", b"my notes\n" * 999, bytes(4096)], ids=len)
def test_a_file_that_is_no_database(db, content):
    db.write_bytes(content)
    assert_refused_untouched(db, "not an Arena store")


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE theirs (x)",
        "PRAGMA journal_mode = WAL; CREATE TABLE theirs (x)",
        "PRAGMA application_id = 7",
        "PRAGMA user_version = 1",
    ],
)
def test_another_programs_database(db, script):
    run_raw(db, script)
    assert_refused_untouched(db, "not an Arena store")


@pytest.mark.parametrize(("version", "cause"), [(99, "newer version"), (0, "damaged"), (-1, "damaged")])
def test_a_format_that_this_version_does_not_know(filled, version, cause):
    run_raw(filled, f"PRAGMA user_version = {version}")
    assert_refused_untouched(filled, cause)


@pytest.mark.parametrize("kept", [16, 100, 4096, 50_000, -4096, -2048, -1])
def test_a_truncated_store(filled, kept):
    filled.write_bytes(filled.read_bytes()[:kept])
    assert_refused_untouched(filled, "damaged|not an Arena store")


def test_no_store_is_made_unless_one_was_asked_for(db):
    assert_refused_untouched(db, "no store at", create=False)
    db.touch()
    assert_refused_untouched(db, "no store at", create=False)
    open_store(str(db)).close()
    open_store(str(db), create=False).close()


@pytest.mark.parametrize("name", [".", "missing/arena.db"])
def test_a_place_where_no_file_can_be(tmp_path, name):
    with pytest.raises(StoreError, match="Cannot open"):
        open_store(str(tmp_path / name))
    assert not list(tmp_path.iterdir())


def test_a_url_is_refused_without_repeating_its_password():
    with pytest.raises(StoreError, match="mysql://") as refusal:
        open_store("mysql://ann:secret@example.invalid/arena")
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("location", ["夜班 #1%20.db", ":memory:"])
def test_every_connection_reaches_the_same_store(tmp_path, monkeypatch, location):
    monkeypatch.chdir(tmp_path)
    with closing(open_store(location)) as store:
        store.write(add_root)
        (tmp_path / "elsewhere").mkdir()
        monkeypatch.chdir("elsewhere")
        assert store.read(lambda _first: store.read(lambda second: second.count("root"))) == 1
    assert not list((tmp_path / "elsewhere").iterdir())


def test_stores_in_memory_are_apart():
    with closing(open_store(":memory:")) as first, closing(open_store(":memory:")) as second:
        first.write(add_root)
        assert first.scrub()
        assert [store.read(lambda tx: tx.count("root")) for store in (first, second)] == [1, 0]


def test_a_full_store_refuses_the_write_and_works_again_once_there_is_room(filled):
    connection = SQLiteConnection(str(filled))

    def write_much(tx):
        return add_note(tx, add_root(tx).id, "words " * 9000)

    with closing(Store(lambda: connection)) as store:
        connection.run("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match=r"is full\. Nothing was written"):
            store.write(write_much)
        assert store.read(lambda tx: tx.count("root")) == 1
        connection.run("PRAGMA max_page_count = 100000")
        store.write(write_much)
        assert store.read(lambda tx: tx.count("root")) == 2


def test_scrubbing_leaves_no_erased_byte_in_any_file(db):
    with closing(open_store(str(db))) as store:
        root = store.write(add_root).id
        note = store.write(lambda tx: add_note(tx, root, "zanzibar " * 2000))
        agent = store.write(lambda tx: tx.add_agent("Zanzibar"))
        store.write(lambda tx: [tx.add_agent(f"Zan {number}") for number in range(500)])
        store.write(lambda tx: tx.erase_text(tx.texts_of([note.id])[0].id, root))
        store.write(lambda tx: tx.erase_name(agent, root))
        files = [db, db.with_name(f"{db.name}-wal")]
        assert any(b"anzibar" in file.read_bytes() for file in files)
        assert store.scrub()
        assert not any(b"anzibar" in file.read_bytes() for file in files)
