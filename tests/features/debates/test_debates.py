import pytest

from arena.errors import InvalidInput, NotAllowed, WrongState
from tests.helpers import refused, say


def test_a_reworded_question_keeps_its_versions(db, host, debate):
    first = host.debate(debate)
    host.reword_question(debate, "Night trams?")
    assert (first.reworded, host.debate(debate).reworded) == (False, True)
    assert [revision.text for revision in host.history(debate).revisions] == [
        first.card.question,
        "Night trams?",
    ]
    with refused(db, InvalidInput, "already the wording"):
        host.reword_question(debate, "Night trams?")


def test_the_latest_briefing_is_shown_and_none_is_not_an_empty_one(host, debate):
    assert host.debate(debate).briefing is None
    briefed = host.ask("Trams?", briefing="Old")
    host.brief(briefed, "New")
    assert host.debate(briefed).briefing == "New"


def test_an_added_host_can_close_and_reopen(db, host, ann, bob, debate):
    claim = say(ann, debate, "Buses are needed")
    host.add_host(debate, "Ann")
    with refused(db, WrongState, "already a host"):
        host.add_host(debate, " Ann ")
    with refused(db, WrongState, "not closed"):
        ann.reopen_debate(debate)
    ann.close_debate(debate)
    assert bob.debate(debate).card.closed
    assert bob.claim(claim).claim.text == "Buses are needed"
    with refused(db, NotAllowed):
        bob.reopen_debate(debate)
    ann.reopen_debate(debate)
    assert not bob.debate(debate).card.closed


def test_a_name_is_one_person_however_its_accents_were_typed(arena, debate):
    claim = say(arena.participant("Zoe\u0308  Li"), debate, "Buses are needed")
    arena.participant("Zo\u00eb Li").withdraw(claim)
    card = arena.participant("Reader").claim(claim).claim
    assert (card.author, card.no_longer_held, card.text) == ("Zo\u00eb Li", True, "Buses are needed")


@pytest.mark.parametrize("name", ["", "Ann\nBob", "\x1b[31mAnn", "\u202e", "x" * 81])
def test_a_name_cannot_be_blank_or_hold_controls(arena, name):
    with pytest.raises(InvalidInput):
        arena.participant(name)
