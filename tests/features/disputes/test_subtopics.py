import pytest

from arena.core.readings import CannotCompute
from arena.errors import InvalidInput, WrongState
from tests.helpers import accept, head, ids, publish, refused, say, vote_for


def contested(ann, bob, debate, text="Buses are needed"):
    claim = say(ann, debate, text)
    publish(bob, bob.challenge(claim, "Show me"))
    return claim


def test_a_suggestion_uses_the_participants_words_and_opens_nothing(ann, bob, debate):
    suggestion = bob.suggest_subtopic(contested(ann, bob, debate))
    assert suggestion.dispute.suggested_subtopic == "Buses are needed"
    assert len(set(suggestion.reasons_to_nest)) == 4
    assert ids(bob.debates().debates) == [debate]


def test_it_needs_a_dispute_the_four_reasons_and_no_earlier_subtopic(db, ann, bob, debate):
    calm, dispute = say(ann, debate, "Nights are dark"), contested(ann, bob, debate)
    objection = say(bob, debate, "They are not", reply_to=dispute, relation="contradicts")
    for uncontested in (calm, objection):
        with refused(db, WrongState, "Nothing contests"):
            bob.open_subtopic(uncontested, reasons_shown=True)
    with refused(db, InvalidInput, "four reasons"):
        bob.open_subtopic(dispute, reasons_shown=False)
    child = bob.open_subtopic(dispute, reasons_shown=True)
    with refused(db, WrongState, child):
        ann.open_subtopic(dispute, reasons_shown=True)


@pytest.mark.parametrize("wordings", [["Some are", "Many are"], ["x" * 1_001]], ids=["branches", "too long"])
def test_the_machine_neither_picks_nor_shortens_a_question(wordings, db, ann, bob, debate):
    dispute = contested(ann, bob, debate)
    base = head(ann, dispute)
    for text in wordings:
        ann.revise(dispute, text, base=base)
    with refused(db, InvalidInput, "Write one"):
        bob.open_subtopic(dispute, reasons_shown=True)
    child = bob.open_subtopic(dispute, reasons_shown=True, question="How many?")
    assert bob.debate(child).card.question == "How many?"


def test_a_causal_link_nests_as_the_span_that_covers_both_ends(ann, bob, debate):
    (link,) = accept(ann, ann.submit(debate, "Buses are empty because fares are high.")).relations
    publish(bob, bob.challenge(link.id, "Show me"))
    child = bob.open_subtopic(link.id, reasons_shown=True)
    assert bob.debate(child).card.question == "Buses are empty because fares are high"


def test_subtopics_are_traceable_both_ways_to_any_depth(ann, bob, debate):
    chain = [debate]
    for depth in range(12):
        dispute = contested(ann, bob, chain[-1], f"Point number {depth}")
        child = bob.open_subtopic(dispute, reasons_shown=True)
        heading = ann.debate(child)
        assert (heading.card.parent, heading.card.parent_dispute) == (chain[-1], dispute)
        assert ids(heading.ancestors) == chain
        assert sorted(heading.hosts) == ["Bob", "Hana"]
        assert ids(ann.debate(chain[-1]).subtopics) == [child]
        assert ann.claim(dispute).around.subtopic == child
        chain.append(child)


def test_a_child_inherits_no_votes_and_outlives_its_parent(host, ann, bob, debate):
    vote_for(ann, host.open_poll(debate, "Which?", ["Yes", "No"]), "Yes")
    child = bob.open_subtopic(contested(ann, bob, debate), reasons_shown=True)
    host.close_debate(debate)
    assert isinstance(ann.quantities(child).public_preference, CannotCompute)
    claim = say(ann, child, "Still open here")
    assert ids(ann.whole_debate(child).claims) == [claim]
