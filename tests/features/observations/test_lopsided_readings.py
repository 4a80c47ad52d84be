"""Readings with lopsided numbers, so that counting the wrong side cannot give the right figure."""

from itertools import permutations

import pytest

from arena.core.readings import CannotCompute, Measured
from arena.errors import NotFound
from tests.helpers import accept, head, publish, reword, say


def ratio(reading):
    return reading.numerator, reading.denominator


@pytest.fixture
def position(ann, debate):
    return say(ann, debate, "Run them", position=True)


def test_nothing_is_measured_without_a_denominator():
    with pytest.raises(ValueError, match="without a denominator"):
        Measured(0, 0)


def test_a_debate_that_does_not_exist_is_not_taken_for_an_empty_one(ann, position):
    with pytest.raises(NotFound):
        ann.quantities(position)


def test_rephrasing_without_calling_it_distorted_is_not_counted(ann, debate, position):
    ann.rephrase(ann.submit(debate, "Fares are high").id, "Fares are too high")
    assert ratio(ann.observe().rephrase) == (0, 1)


def test_times_to_confirm_are_the_real_ones_and_never_negative(ann, debate):
    for milliseconds in (-5_000, 1_234, 9_000):
        ann.store.clock = lambda: 1_900_000_000_000
        draft = ann.submit(debate, "Fares are high")
        ann.store.clock = lambda taken=milliseconds: 1_900_000_000_000 + taken
        accept(ann, draft)
    times = ann.observe().abandonment.seconds_to_confirm
    assert vars(times) == {"drafts": 3, "shortest": 0, "median": 1.234, "longest": 9}


def test_only_an_authors_own_rewording_is_self_revision(ann, bob, debate, position):
    ann.take(bob.propose(position, "Run more", base=head(bob, position)))
    assert ratio(ann.observe().self_revision) == (0, 1)
    reword(ann, position, "Run many")
    assert ratio(ann.observe().self_revision) == (1, 1)


@pytest.mark.parametrize("related_piece", [0, 1])
def test_a_reply_is_unrelated_only_if_all_its_pieces_are(related_piece, ann, bob, debate, position):
    draft = bob.submit(debate, "I like cats. Dogs are loud.", reply_to=position, relation="unrelated")
    pieces = accept(bob, draft).claims
    assert ratio(ann.observe().unrelated) == (1, 1)
    bob.file_reply(pieces[related_piece].id, "supports")
    assert ratio(ann.observe().unrelated) == (0, 1)


def test_evidence_that_is_only_assumed_is_no_material(ann, debate, position):
    ann.link(position, "assumes", say(ann, debate, "A count", kind="evidence"))
    (support,) = ann.quantities(debate).argument_support.positions
    assert (support.with_material, support.claims) == (0, 2)


def test_a_circle_of_reasons_below_a_position_is_counted_once(ann, debate, position):
    first = say(ann, debate, "Nurses work nights", reply_to=position, relation="supports")
    second = say(ann, debate, "Wards never close", reply_to=first, relation="supports")
    ann.link(first, "supports", second)
    (support,) = ann.quantities(debate).argument_support.positions
    assert support.claims == 3


def test_evidence_no_longer_held_leaves_the_denominator(ann, debate, position):
    ann.withdraw(publish(ann, ann.add_evidence(position, "A count", role="supports")))
    assert isinstance(ann.quantities(debate).evidence_status, CannotCompute)


def test_a_quantity_equals_only_its_own_kind_with_the_same_content(ann, debate, position):
    publish(ann, ann.add_evidence(position, "A count", role="supports"))
    ann.open_poll(debate, "Which?", ["Yes", "No"])
    before = ann.quantities(debate)
    for one, other in permutations(vars(before).values(), 2):
        # Asked directly, since `==` would let the other one refuse instead.
        with pytest.raises(TypeError):
            one.__eq__(other)
    assert before.evidence_status == ann.quantities(debate).evidence_status
    assert before.evidence_status != CannotCompute("No evidence.")
    publish(ann, ann.add_evidence(position, "A survey", role="supports"))
    assert before.evidence_status != ann.quantities(debate).evidence_status
