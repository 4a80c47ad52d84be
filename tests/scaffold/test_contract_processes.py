"""For every driver: real processes share one store, and may die at any moment."""

import sys
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from subprocess import PIPE, Popen

from arena.scaffold import open_store


@contextmanager
def workers(database, how_many, notes):
    """They all open the store at once, when their input ends."""
    command = [sys.executable, "-m", "tests.scaffold.worker", database.location, str(notes)]
    with ExitStack() as stack:
        started = []
        for _ in range(how_many):
            worker = Popen(command, stdin=PIPE, stdout=PIPE, text=True, cwd=Path(__file__).parents[2])
            started.append(stack.enter_context(worker))
            stack.callback(worker.kill)
        assert [worker.stdout.readline() for worker in started] == ["ready\n"] * how_many
        for worker in started:
            worker.stdin.close()
        yield started


def whole_notes(database):
    """Every note's id, having checked that each is complete and saw all those before it."""

    def read(tx):
        ids = [note.id for note in tx.members("note")]
        found = tx.artifacts(ids)
        assert [found[id_].data["after"] for id_ in ids] == list(range(len(ids)))
        assert [event.subject for event in tx.events(None, None, 10**6)][1:] == ids
        assert set(tx.revisions(ids)) == {text.owner for text in tx.texts_of(ids)} == set(ids)
        assert tx.count("root") == 1
        return set(ids)

    with closing(open_store(database.location)) as store:
        return store.read(read)


def test_processes_create_and_write_one_store_at_once(database):
    with workers(database, 6, notes=20) as running:
        written = {id_ for worker in running for id_ in worker.stdout.read().split()}
        assert [worker.wait() for worker in running] == [0] * 6
    assert len(written) == 120
    assert whole_notes(database) == written


def test_killed_writers_lose_nothing_acknowledged_and_leave_nothing_half_done(database):
    acknowledged = set()
    for notes_before_the_kill in (1, 7, 30, 90):
        with workers(database, 1, notes=10**6) as (worker,):
            acknowledged |= {worker.stdout.readline().strip() for _ in range(notes_before_the_kill)}
            worker.kill()
            acknowledged |= set(worker.stdout.read().split())
        assert acknowledged <= whole_notes(database)
    assert len(acknowledged) >= 128
