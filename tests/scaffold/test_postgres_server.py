"""Opening, migrating and outliving a PostgreSQL server."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from arena import StoreError
from arena.scaffold import InDoubt, open_store
from arena.scaffold import postgres_schema as schema
from arena.scaffold.driver import Contended
from arena.scaffold.postgres import Server
from tests.databases import contents, raw
from tests.scaffold.samples import add_note, add_root, fill
from tools.faults.proxy import FaultProxy
from tools.postgres import PrivateServer

RELEASED = schema.MIGRATIONS
NEXT = ("CREATE TABLE extra (name TEXT)", "INSERT INTO extra SELECT name FROM agents")
SERVERS = 6


@pytest.fixture
def old(postgres):
    with closing(open_store(url := postgres.fresh_database())) as store:
        store.write(fill)
    return url


def start_together(url):
    together = Barrier(SERVERS)

    def start(_number):
        together.wait()
        with closing(open_store(url)) as store:
            return store.write(add_root).id

    with ThreadPoolExecutor(SERVERS) as threads:
        return set(threads.map(start, range(SERVERS)))


def test_servers_that_start_together_make_one_store(postgres):
    roots = start_together(url := postgres.fresh_database())
    assert {id_ for (id_,) in raw(url, "SELECT id FROM artifacts")} == roots
    assert len(roots) == SERVERS


def test_servers_that_start_together_run_a_pending_migration_once(old, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", (*RELEASED, ("SELECT pg_sleep(0.5)", *NEXT)))
    assert len(start_together(old)) == SERVERS
    assert raw(old, "SELECT * FROM extra") == [("Ann",)]


@pytest.mark.parametrize("failing", ["NOT SQL", "DELETE FROM marks"])
def test_a_failing_migration_takes_the_earlier_pending_ones_with_it(old, monkeypatch, failing):
    before = contents(old)
    monkeypatch.setattr(schema, "MIGRATIONS", (*RELEASED, NEXT, (failing,)))
    with pytest.raises(StoreError):
        open_store(old)
    assert contents(old) == before
    monkeypatch.setattr(schema, "MIGRATIONS", RELEASED)
    open_store(old).close()


def test_a_store_that_a_newer_version_has_migrated_is_refused_even_while_open(old, monkeypatch):
    with closing(open_store(old)) as running:
        with monkeypatch.context() as newer:
            newer.setattr(schema, "MIGRATIONS", (*RELEASED, NEXT))
            open_store(old).close()
        before = contents(old)
        for use in (
            lambda: running.write(add_root),
            lambda: running.write(lambda tx: tx.keep_scratch("", "topic", ["key"], {})),
            lambda: running.read(lambda tx: tx.count("root")),
            lambda: open_store(old),
        ):
            with pytest.raises(StoreError, match="newer version"):
                use()
    assert contents(old) == before


def test_a_database_that_cannot_hold_a_store_is_refused_and_left_alone(postgres):
    taken, empty = postgres.fresh_database(), postgres.fresh_database()
    raw(taken, "CREATE TABLE shopping (item TEXT)")
    for url, create, cause in (
        (taken, True, "not an Arena store"),
        (empty, False, "no store at"),
        (postgres.fresh_database("ENCODING LATIN1 TEMPLATE template0"), True, "needs UTF8"),
        (f"{empty}?options=-csearch_path%3Dnone", True, "no schema"),
        (postgres.url("missing"), True, "does not exist"),
        (empty.replace(postgres.password, f"{postgres.password}x"), True, "password authentication"),
        (empty.replace(postgres.password, f"a@{postgres.password}"), True, "cannot be read"),
    ):
        with pytest.raises(StoreError, match=cause) as refusal:
            open_store(url, create=create)
        assert postgres.password not in str(refusal.value)
    assert (contents(taken), contents(empty)) == ({"shopping": []}, {})


def test_owning_its_database_is_all_that_arena_needs(postgres):
    postgres.run("CREATE ROLE plain LOGIN PASSWORD 'plain'")
    url = postgres.fresh_database("OWNER plain").replace(f"arena:{postgres.password}", "plain:plain")
    with closing(open_store(url)) as store:
        root = store.write(fill).root.id
        assert store.read(lambda tx: tx.events(None, None, 10))[0].subject == root
        assert store.scrub()


def test_a_commit_that_loses_its_connection_is_in_doubt_and_is_never_sent_again(postgres, old):
    tried = []
    with (
        FaultProxy(postgres.port, b"COMMIT\0", seed=1) as proxy,
        closing(open_store(old.replace(f":{postgres.port}/", f":{proxy.port}/"))) as store,
    ):
        for _write in range(24):
            proxy.probability = 0
            store.read(lambda tx: tx.count("root"))
            proxy.probability = 1
            with pytest.raises(InDoubt):
                store.write(lambda tx: tried.append(add_root(tx).id))
    stored = {id_ for (id_,) in raw(old, "SELECT id FROM artifacts")}
    assert len(tried) == 24 > len(stored.intersection(tried)) > 0


def test_a_store_moved_by_pg_dump_to_a_younger_server_numbers_on_in_order(postgres, old):
    raw(old, "DO $$ BEGIN FOR n IN 1..3000 LOOP PERFORM pg_current_xact_id(); COMMIT; END LOOP; END $$")
    with closing(open_store(old)) as store:
        root = store.write(add_root).id
        cursor = store.read(lambda tx: tx.moment())
    dumped = subprocess.run([postgres.programs / "pg_dump", old], capture_output=True, check=True).stdout
    with PrivateServer(fsync="off") as younger:
        url = younger.fresh_database()
        psql = [postgres.programs / "psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", url]
        subprocess.run(psql, input=dumped, capture_output=True, check=True)
        with closing(open_store(url)) as store:
            notes = [store.write(lambda tx: add_note(tx, root, "later")).id for _note in range(2)]
            assert [event.subject for event in store.read(lambda tx: tx.events(None, cursor, 9))] == notes


def test_statements_are_prepared_once_whatever_their_numbers_and_outlive_a_rollback(old):
    sql = "SELECT name FROM pg_prepared_statements WHERE statement LIKE '%pg_prepared%' AND 0 < ?::bigint"
    with closing(Server(old, create=False)) as server, closing(server.connect()) as connection:
        names = []
        for number in (1, 2**40):
            connection.begin(writing=False)
            names += connection.run(sql, (number,))
            connection.rollback()
    assert names == [names[0]] * 2


def test_a_clash_is_named_wherever_it_stands_in_a_batch_and_the_session_goes_on(old):
    raw(old, "CREATE TABLE numbers (n BIGINT PRIMARY KEY)")
    with closing(Server(old, create=False)) as server, closing(server.connect()) as connection:
        for place in range(1, 40):
            connection.begin(writing=True)
            connection.run("SELECT 1")
            for number in [*range(place), 0, *range(place, 39)]:
                # Statements after the clash are skipped, so they must not be taken for prepared.
                connection.run(f"INSERT INTO numbers VALUES (?) -- {number // 2}", (number,))
            with pytest.raises(Contended, match="duplicate key"):
                connection.commit()
            connection.rollback()
    assert raw(old, "SELECT * FROM numbers") == []


def test_a_statement_runs_again_after_a_result_too_large_to_keep(old):
    with closing(Server(old, create=False)) as server, closing(server.connect()) as connection:
        connection.begin(writing=False)
        for size in (500, 2, 500):
            rows = connection.run("SELECT generate_series(1, ?::int)", (size,))
            assert rows == [(number + 1,) for number in range(size)]


def test_a_young_store_is_analysed_as_it_grows_without_waiting_for_autovacuum(postgres):
    with closing(open_store(url := postgres.fresh_database())) as store:
        raw(url, "ALTER TABLE artifacts SET (autovacuum_enabled = off)")
        for _commit in range(200):
            store.write(add_root)
    ((rows,),) = raw(url, "SELECT reltuples FROM pg_class WHERE relname = 'artifacts'")
    assert rows > 50
