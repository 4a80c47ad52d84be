"""On PostgreSQL actions really overlap. What they leave must be what taking turns could have left."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest

from arena import Arena
from arena.core.idempotency import IdempotencyKey
from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.features.hosting.invitations import invite
from arena.features.operating.rebuilding import rebuild_all
from arena.scaffold.postgres import PostgresConnection
from tests.databases import contents, raw, stored_bytes
from tests.features.counts.test_derived_counts import kept, worked_out
from tests.features.findings.working import compare_all
from tests.helpers import accept, head, say
from tests.scaffold.test_postgres_order import held_back


def as_(name, act):
    return lambda other: act(other.participant(name))


@pytest.mark.parametrize("slow", ["link", "withdrawal"])
def test_two_changes_that_cannot_see_each_other_both_reach_the_counts(db, ann, bob, debate, slow):
    position, reason, deeper = (say(ann, debate, text, position=text == "A") for text in "ABC")
    bob.link(reason, "supports", position)
    changes = {
        "link": as_("Bob", lambda person: person.link(deeper, "supports", reason)),
        "withdrawal": as_("Ann", lambda person: person.withdraw(reason)),
    }
    with held_back(db, changes.pop(slow), before="INSERT INTO events"):
        bob.link(deeper, "supports", reason) if "link" in changes else ann.withdraw(reason)
        kept(ann, debate)
    assert kept(ann, debate) == worked_out(ann, debate)
    assert kept(ann, debate)[0] == {position: (1, 0, 0)}


def test_the_counts_follow_writers_who_all_change_the_same_claims(ann, bob, debate):
    claims = [say(ann, debate, f"Point {number}", position=number < 2) for number in range(6)]

    def work(seed):
        chance = random.Random(seed)
        moves = [
            *[lambda one, other: bob.link(one, "supports", other)] * 3,
            lambda one, _other: say(ann, debate, "More", reply_to=one, relation="supports"),
            lambda one, _other: ann.withdraw(one, undo=chance.random() < 0.7),
            lambda one, _other: ann.set_kind(one, chance.choice(["evidence", "claim"])),
            lambda one, _other: ann.offer_position(one, undo=chance.random() < 0.3),
        ]
        for _move in range(12):
            with suppress(InvalidInput, NotAllowed, WrongState):
                chance.choice(moves)(*chance.sample(claims, 2))
            kept(ann, debate)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(work, range(4)))
    counted = kept(ann, debate)
    assert counted == worked_out(ann, debate)
    assert counted[2] > len(claims)
    rebuild_all(ann.store)
    assert kept(ann, debate) == counted


def test_a_draft_being_confirmed_does_not_outlive_its_authors_erasure(db, host, ann, debate):
    draft = ann.submit(debate, "Xylophones frighten herons")

    def confirm(person):
        with suppress(WrongState, NotAllowed):
            return accept(person, draft)

    with held_back(db, as_("Ann", confirm), before="INSERT INTO events") as confirming:
        assert not host.erase_person("Ann", "Asked to").scrubbed
    assert confirming.result() is None
    host.scrub()
    assert b"ylophones" not in stored_bytes(db)


def test_a_proposal_being_taken_does_not_outlive_its_erasure(db, host, ann, bob, debate):
    claim = say(ann, debate, "Run them")
    proposal = bob.propose(claim, "Xylophones frighten herons", base=head(ann, claim))

    def take(person):
        with suppress(WrongState):
            return person.take(proposal)

    with held_back(db, as_("Ann", take), before="INSERT INTO events"):
        host.erase(proposal, "Abuse")
    assert "ylophones" not in repr(contents(db))


@contextmanager
def amid_writes(db, person, debate, interrupts):
    """Each time that one of this person's statements `interrupts`, someone else gets a write in first."""
    written = []

    class Interrupted(PostgresConnection):
        def run(self, sql, parameters=()):
            if interrupts(sql):
                assert len(written) < 60, "It keeps starting again."
                pest.once = IdempotencyKey(f"key {len(written)}", "request", lambda _draft: {"some": "words"})
                written.append(pest.submit(debate, "Meanwhile"))
            return super().run(sql, parameters)

    with Arena(db) as other:
        pest = other.participant("Pest")
        person.store._idle[0].__class__ = Interrupted
        yield
        person.store._idle[0].__class__ = PostgresConnection
    assert written


def at_each_thing(sql):
    return sql.startswith("INSERT INTO artifacts")


@pytest.fixture
def lines(tmp_path):
    (path := tmp_path / "lines.csv").write_text("text\nBuses\nTrams\nFerries\n", encoding="utf-8")
    return path


def test_an_import_gets_through_other_peoples_writes(db, host, debate, lines):
    with amid_writes(db, host, debate, at_each_thing):
        imported = host.import_debate(lines, question="Which?")
    assert len(host.whole_debate(imported.id).claims) == 3


def test_the_same_import_twice_at_once_makes_one_debate(db, host, debate, lines):
    def bring_in(person):
        return person.import_debate(lines, question="Which?").id

    with held_back(db, as_("Hana", bring_in), before="INSERT INTO events") as slow:
        quick = bring_in(host)
    assert slow.result() == quick


def test_a_list_of_invitations_gets_through_other_peoples_writes(db, host, debate):
    with amid_writes(db, host, debate, at_each_thing):
        assert len(invite(host, debate, ["Ann", "Bob", "Cy"])) == 3


def test_two_lists_at_once_invite_nobody_twice(db, host, debate):
    slow = as_("Hana", lambda person: invite(person, debate, ["Bob", "Ann"]))
    with pytest.raises(InvalidInput, match="twice"), held_back(db, slow, before="INSERT INTO events"):
        invite(host, debate, ["Ann"])


def test_findings_get_through_other_peoples_writes(db, ann, debate):
    for _copy in range(3):
        say(ann, debate, "The ferry is safe")
    with amid_writes(db, ann, debate, at_each_thing):
        assert compare_all(ann) == []
    assert len(ann.findings(debate, kind="same").findings) == 3


def test_an_erasure_gets_through_writes_that_come_during_its_long_parts(db, host, ann, debate):
    claim, quoting = (say(ann, debate, f"{lead}Xylophones frighten herons") for lead in ("", "So-called "))
    host.store.write(lambda tx: tx.keep_scratch("", "once", map(str, range(300)), {"some": "words"}))

    def unblanked():
        return raw(db, "SELECT count(*) FROM scratch WHERE topic = 'once' AND data <> '{}'")[0][0]

    def is_long(sql):
        return sql.startswith("FETCH") or (sql.startswith("UPDATE scratch") and unblanked() > 200)

    with amid_writes(db, host, debate, is_long):
        assert quoting in host.erase(claim, "Abuse").also_in
    assert unblanked() == 0
