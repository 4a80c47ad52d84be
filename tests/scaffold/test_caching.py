"""What is cached is never older, or other, than what the store would say."""

import random

import pytest

from arena import Arena
from arena.scaffold import Reader, row_cache
from tests.databases import put_back, saved, statements
from tests.helpers import ids, reword, say


def test_another_programs_write_is_seen_at_once(db, ann, debate):
    claim = say(ann, debate, "Buses are slow")
    with Arena(db) as elsewhere:
        operator = elsewhere.participant("Hana")
        changes = {
            "Buses are fast": lambda: reword(elsewhere.participant("Ann"), claim, "Buses are fast"),
            "[concealed by a host]": lambda: operator.conceal(claim, "Abuse"),
            "[erased by the operator]": lambda: operator.erase(claim, "Private"),
        }
        for shown, change in changes.items():
            assert ann.claim(claim).claim.text != shown
            change()
            assert ann.claim(claim).claim.text == shown
        operator.erase_person("Ann", "Asked to")
        assert ann.claim(claim).claim.author == "[erased person]"


@pytest.mark.parametrize(("most_rows", "most_to_catch_up"), [(150, 2_000), (100_000, 9), (100_000, 2_000)])
def test_it_answers_as_a_plain_reader_does(monkeypatch, most_rows, most_to_catch_up, ann, bob, debate):
    monkeypatch.setattr(row_cache, "MOST_ROWS", most_rows)
    monkeypatch.setattr(row_cache, "_MOST_TO_CATCH_UP", most_to_catch_up)
    chance, claims = random.Random(0), [say(ann, debate, "A point")]
    others = [debate, "c0000000000000000"]
    changes = [
        lambda claim: claims.append(say(ann, debate, "A point", reply_to=claim, relation="supports")),
        lambda claim: claim == claims[0] or others.append(bob.link(claim, "contradicts", claims[0])),
        lambda claim: reword(ann, claim, f"Point {chance.random()}"),
        lambda claim: ann.set_kind(claim, chance.choice(["claim", "evidence"])),
        lambda claim: others.append(bob.submit(debate, "Not yet", reply_to=claim).id),
    ]

    def answers(tx, some):
        tx.prefetch(some[:3], marked=some[3:], around=some[2:5], children=("proposition",))
        revisions = dict(tx.revisions(some))
        return [
            tx.artifacts(some),
            revisions,
            tx.texts([revision.text for history in revisions.values() for revision in history]),
            tx.names([thing.agent for thing in tx.artifacts(some).values()]),
            *(sorted(tx.marks(some, aspect)) for aspect in ("kind", None, "host")),
            sorted(tx.edges(ids=some, sources=some, targets=some)),
            [(tx.mark_value(thing, "kind"), tx.latest_revision(thing)) for thing in some],
            *(
                tx.members(type_, **{by: some})
                for type_ in ("proposition", "relation")
                for by in ("ids", "parents", "origins")
            ),
        ]

    for _ in range(60):
        chance.choice(changes)(chance.choice(claims))
        some = chance.choices(claims + others, k=chance.randrange(9))
        cached, plain = ann.store.read(lambda tx, s=some: (answers(tx, s), answers(Reader(tx._db), s)))
        assert cached == plain


def test_a_write_elsewhere_leaves_the_cache_warm(host, ann, bob, debate):
    claim, other = say(ann, debate, "Buses are slow"), host.ask("Trams?")
    say(bob, debate, "Not at night", reply_to=claim, relation="contradicts")

    def queries():
        with statements(ann.store) as made:
            ann.outline(debate, under=claim)
        return len(made)

    cold, warm = queries(), queries()
    say(bob, other, "Trams are quiet")
    bob.submit(debate, "A private draft")
    # The one more reads the rows that were added.
    assert queries() == warm + 1 < cold


def test_a_store_that_is_put_back_is_read_afresh(db, ann, debate):
    earlier = saved(db)
    gone = say(ann, debate, "Buses are slow")
    assert ids(ann.outline(debate).claims) == [gone]
    put_back(db, earlier)
    instead = say(ann, debate, "Trams are quiet")
    assert ids(ann.outline(debate).claims) == [instead]


def test_changing_a_result_changes_no_later_one(ann, bob, debate):
    reply = say(bob, debate, "No", reply_to=say(ann, debate, "Buses are slow"), relation="contradicts")
    card = ann.claim(reply).claim
    card.filed_as.clear()
    card.hints.clear()
    again = ann.claim(reply).claim
    assert (again.filed_as, again.hints) == (["contradicts"], ["no_evidence_yet"])


def test_outdated_memos_give_their_room_back(ann, debate):
    def rows_after_memoizing(tx):
        tx.memoized("many", [debate], lambda _ids: {debate: range(1_000)})
        return tx._cache.rows

    before = ann.store.read(rows_after_memoizing)
    say(ann, debate, "A point")
    assert 1_000 < before <= ann.store.read(rows_after_memoizing) < before + 1_000
