"""For every driver: a write is whole or absent, and a read sees one snapshot."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from arena import StoreError
from arena.scaffold import Store
from tests.scaffold.samples import add_note, add_root, fill


@pytest.mark.parametrize("failure", [ValueError, KeyboardInterrupt])
def test_a_write_that_fails_leaves_nothing(database, store, failure):
    def work(tx):
        fill(tx)
        raise failure

    with pytest.raises(failure):
        store.write(work)
    assert not any(database.contents().values())
    store.write(fill)
    assert all(database.contents().values())


def test_a_reader_keeps_its_snapshot_and_holds_no_writer_up(store, sample):
    def work(tx):
        before = tx.count("note")
        store.write(lambda other: add_note(other, sample.root.id, "meanwhile"))
        return before, tx.count("note")

    assert store.read(work) == (1, 1)
    assert store.read(lambda tx: tx.count("note")) == 2


def test_an_unfinished_write_is_seen_by_nobody_else(store):
    def work(tx):
        add_root(tx)
        return tx.count("root"), store.read(lambda other: other.count("root"))

    assert store.write(work) == (1, 0)


def test_a_half_read_stream_does_not_keep_an_old_snapshot_alive(database, store, sample):
    def start_reading(tx):
        stream = tx.each_artifact("note")
        next(stream)
        return stream

    store.write(lambda tx: [add_note(tx, sample.root.id, "more") for _ in range(300)])
    stream = store.read(start_reading)
    database.raw("INSERT INTO agents (id, name) VALUES ('a1', 'Bob')")
    assert store.read(lambda tx: tx.agent_named("Bob")) == "a1"
    assert store.write(add_root)
    with pytest.raises(StoreError):
        list(stream)


def clashing_store(database, taken, times):
    """Its database issues the digits of `taken` for the first so many attempts."""
    connection = database.connect()
    honest, attempts = connection.random_hex, []

    def work(tx):
        attempts.append(None)
        connection.random_hex = honest
        add_root(tx)
        if len(attempts) <= times:
            connection.random_hex = lambda: taken[1:]
        return tx.add_agent("Bob")

    return closing(Store(lambda: connection)), work, attempts


def test_a_write_whose_id_is_taken_runs_again_from_the_start(database, sample):
    opened, work, attempts = clashing_store(database, sample.agent, times=2)
    with opened as store:
        bob = store.write(work)
        assert store.read(lambda tx: tx.names([sample.agent, bob])) == {sample.agent: "Ann", bob: "Bob"}
        assert store.read(lambda tx: tx.count("root")) == 2
    assert len(attempts) == 3


def test_endless_clashes_end_in_a_refusal(database, sample):
    opened, work, _attempts = clashing_store(database, sample.agent, times=1000)
    before = database.contents()
    with opened as store, pytest.raises(StoreError, match="Try again"):
        store.write(work)
    assert database.contents() == before


def test_ids_say_nothing_of_arrival(store):
    ids = store.write(lambda tx: [tx.issue_id("c") for _ in range(200)])
    assert len(set(ids)) == 200
    assert sorted(ids) not in (ids, ids[::-1])


def test_threads_that_read_then_write_lose_no_update(store, sample):
    def count_up(tx):
        return add_note(tx, sample.root.id, "next", data={"after": tx.count("note")})

    with ThreadPoolExecutor(4) as pool:
        notes = list(pool.map(store.write, [count_up] * 40))
    assert sorted(note.data["after"] for note in notes) == list(range(1, 41))


@pytest.mark.sqlite_only
def test_a_store_that_is_closed_keeps_no_connection_open(database):
    connections = []

    def connect():
        connections.append(database.connect())
        return connections[-1]

    store = Store(connect)
    store.read(lambda tx: store.close())
    store.read(lambda tx: tx.count("root"))
    for connection in connections:
        with pytest.raises(StoreError):
            connection.run("SELECT 1")
