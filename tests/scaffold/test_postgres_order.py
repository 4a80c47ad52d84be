"""On PostgreSQL a write can be committed after one that began later. Nobody may miss or regroup anything."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Event

import psycopg
import pytest

from arena import Arena
from arena.scaffold.postgres import PostgresConnection
from tests.helpers import ballots, cast, ids, option_named, say
from tests.scaffold.samples import add_note

PATIENCE = 60


@contextmanager
def held_back(db, work, *, before="commit"):
    """Runs `work(arena)` on a second server's store, which waits there once until the block ends."""
    reached, go_on = Event(), Event()

    def pause():
        reached.set()
        assert go_on.wait(PATIENCE)

    class Slow(PostgresConnection):
        def commit(self):
            if before == "commit":
                self.run("SELECT 'what is waiting goes first'")
                pause()
            super().commit()

        def run(self, sql, parameters=()):
            if sql.startswith(before):
                pause()
            return super().run(sql, parameters)

    with Arena(db) as other, ThreadPoolExecutor(1) as thread:
        other.participant("Anyone").store._idle[0].__class__ = Slow
        outcome = thread.submit(work, other)
        try:
            assert reached.wait(PATIENCE)
            yield outcome
        finally:
            go_on.set()
        outcome.result()


def note_on(root, body):
    return lambda arena: arena.participant("Anyone").store.write(lambda tx: add_note(tx, root, body).id)


def test_a_follower_misses_no_event_that_is_committed_late(db, store, sample):
    root, cursor = sample.root.id, store.read(lambda tx: tx.moment())
    with held_back(db, note_on(root, "slow")) as slow:
        quick = store.write(lambda tx: add_note(tx, root, "quick")).id
        assert store.read(lambda tx: tx.artifact(quick))
        assert store.read(lambda tx: tx.events(None, cursor, 10)) == []
        assert store.read(lambda tx: (tx.moment(), tx.moment(root))) == (cursor, cursor)
    assert [event.subject for event in store.read(lambda tx: tx.events(None, cursor, 10))] == [
        slow.result(),
        quick,
    ]


def test_a_pin_leaves_out_what_was_committed_late(db, store, sample):
    root = sample.root.id
    with held_back(db, note_on(root, "slow")) as slow:
        quick = store.write(lambda tx: add_note(tx, root, "quick")).id
        pin = store.read(lambda tx: tx.pin())
    every = [sample.note.id, slow.result(), quick]

    def notes(tx):
        return ids(tx.members("note")), set(tx.revisions(every))

    assert store.read(notes) == (every, set(every))
    assert store.read(lambda tx: notes(tx.as_of(pin))) == ([sample.note.id, quick], {sample.note.id, quick})


def test_pages_show_ones_own_claim_at_once_and_stay_exact(db, ann, debate):
    claims = [say(ann, debate, f"Point {number}") for number in range(4)]
    with held_back(db, lambda other: other.participant("Bob").ask("Trams?")):
        claims.append(say(ann, debate, "The newest point"))
        page = ann.outline(debate, limit=2)
    say(ann, debate, "A later point")
    assert sorted(ids(page.claims) + ids(ann.outline(debate, after=page.next).claims)) == sorted(claims)


def test_a_long_transaction_elsewhere_holds_nothing_up(postgres, db, store, sample):
    with closing(psycopg.connect(postgres.url())) as elsewhere, closing(psycopg.connect(db)) as beside:
        for session in (elsewhere, beside):
            session.execute("SELECT pg_current_xact_id()")
        note = store.write(lambda tx: add_note(tx, sample.root.id, "quick")).id
        assert store.read(lambda tx: tx.events(None, None, 10))[-1].subject == note


@pytest.fixture
def poll(arena, host, debate):
    """Eight voters are already known to the store."""
    poll = host.open_poll(debate, "Which?", ["Bus", "Tram"])
    other = host.open_poll(debate, "And on Sundays?", ["Bus", "Tram"])
    cast(arena, other, ["Bus"] * 8)
    return poll


def slow_vote(host, poll, text):
    option = option_named(host, poll, text)
    return lambda other: other.participant("Voter 7", holds_database=False).vote(poll, option)


def test_a_step_that_was_shown_is_never_regrouped(db, arena, host, poll):
    store, wording = host.store, host.poll(poll).revision
    bus, tram = (option_named(host, poll, text) for text in ("Bus", "Tram"))
    conditions = {"arguments": "e", "results_visible": False, "voted_before": False}

    def bare_ballot(voter, option):
        """With no reading, so that the database has no cause to make either voter start again."""
        agent = store.read(lambda tx: tx.agent_named(f"Voter {voter}"))
        return lambda tx: tx.add_entry(poll, wording, agent, option, conditions)

    def shown():
        count = arena.participant("Voter 0", holds_database=False).results(poll).current.count
        return ballots(count.options) if hasattr(count, "options") else None

    slow = bare_ballot(7, tram)
    with held_back(db, lambda other: other.participant("Anyone").store.write(slow)):
        for voter in range(5):
            store.write(bare_ballot(voter, bus))
        assert shown() is None
    assert shown() == {"Bus": 4, "Tram": 1, "None of these": 0}


@pytest.mark.parametrize("before", ["commit", "INSERT INTO entries"])
def test_a_closed_result_that_was_seen_makes_a_ballot_under_way_late(db, arena, host, poll, before):
    cast(arena, poll, ["Bus"] * 2)
    with held_back(db, slow_vote(host, poll, "Tram"), before=before) as vote:
        host.close_poll(poll)
        seen = host.results(poll)
    assert (vote.result().counted, vote.result().late) == (False, True)
    assert host.results(poll) == seen


def test_a_ballot_that_beats_the_first_look_at_a_closed_result_is_in_it(db, host, poll):
    with held_back(db, slow_vote(host, poll, "Tram")) as vote:
        host.close_poll(poll)
    assert vote.result().counted
    assert ballots(host.results(poll).current.count.options)["Tram"] == 1


def test_voters_who_all_come_at_once_are_each_counted_once(arena, host, poll):
    option = option_named(host, poll, "Bus")

    def vote(number):
        return arena.participant(f"Crowd {number % 64}", holds_database=False).vote(poll, option)

    with ThreadPoolExecutor(64) as crowd:
        receipts = list(crowd.map(vote, range(192)))
    assert sum(not receipt.replaced_earlier for receipt in receipts) == 64
    host.close_poll(poll)
    assert host.results(poll).current.count.voters == 64
