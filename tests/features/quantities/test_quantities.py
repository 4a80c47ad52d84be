import operator
from itertools import permutations

import pytest

from arena.api import to_json
from arena.core.readings import CannotCompute
from arena.features.quantities import listed_support
from arena.features.quantities.overview import overview
from tests.helpers import accept, cast, publish, reword, say


@pytest.fixture
def position(ann, debate):
    return say(ann, debate, "Run them", position=True)


def support(reader, debate):
    (found,) = reader.quantities(debate).argument_support.positions
    return found.with_material, found.claims, found.left_out


def test_an_empty_debate_has_four_reasons_and_no_zero(ann, debate):
    assert [type(found) for found in vars(ann.quantities(debate)).values()] == [CannotCompute] * 4


def test_no_operator_joins_two_quantities(ann, debate, position):
    publish(ann, ann.add_evidence(position, "A count", role="supports"))
    ann.open_poll(debate, "Which?", ["Yes", "No"])
    for pair in permutations(vars(ann.quantities(debate)).values(), 2):
        for join in (operator.add, operator.mul, operator.lt, operator.ge, operator.eq, operator.ne):
            with pytest.raises(TypeError):
                join(*pair)


def test_ballots_change_only_public_preference(arena, ann, bob, debate, position):
    publish(bob, bob.add_evidence(position, "A count", role="contradicts"))
    poll = ann.open_poll(debate, "Which?", [position, "Wait"])
    before = to_json(ann.whole_debate(debate))
    cast(arena, poll, ["Run them"] * 6)
    ann.close_poll(poll)
    after = to_json(ann.whole_debate(debate))
    assert [key for key in before if before[key] != after[key]] == ["public_preference"]


def test_argument_support_counts_claims_with_material_and_not_the_material(ann, bob, debate, position):
    reason = say(ann, debate, "Nurses work nights", reply_to=position, relation="supports")
    publish(ann, ann.add_assumption(reason, "They lack cars"))
    publish(bob, bob.add_evidence(position, "Empty buses", role="contradicts"))
    assert support(ann, debate) == (0, 3, 0)
    material = [
        publish(bob, bob.add_evidence(reason, text, role="supports")) for text in ("A rota", "A survey")
    ]
    ann.examine(material[0], "unresolved")
    assert support(ann, debate) == (1, 3, 0)
    assert (
        ann.quantities(debate).argument_support.positions[0].in_words
        == "Material exists for 1 of its 3 claims."
    )
    for piece in material:
        bob.withdraw(piece)
    assert support(ann, debate) == (0, 3, 0)


def test_supporters_are_counted_apart_from_the_authors_own_claims(arena, ann, debate, position):
    for name in ("Bob", "Cy", "Di"):
        added = say(arena.participant(name), debate, "I ride it", reply_to=position, relation="supports")
    publish(ann, ann.add_evidence(added, "A ticket", role="supports"))
    (found,) = ann.quantities(debate).argument_support.positions
    assert (found.claims, found.with_material, found.added, found.added_with_material) == (1, 0, 3, 1)
    (listed,) = overview(ann, debate).support.answers
    assert [(each.claim.id, each.has_material) for each in listed.own] == [(position, False)]
    assert [each.claim.id for each in listed.added if each.has_material] == [added]


def test_only_what_a_person_calls_evidence_is_material(ann, bob, debate, position):
    labelled = say(bob, debate, "Studies show that closing works", reply_to=position, relation="supports")
    assert bob.claim(labelled).claim.kind == "evidence"
    assert support(ann, debate) == (0, 1, 0)
    assert isinstance(ann.quantities(debate).evidence_status, CannotCompute)
    bob.set_kind(labelled, "evidence")
    assert support(ann, debate) == (1, 1, 0)
    assert ann.quantities(debate).evidence_status.pieces == 1


def test_withheld_evidence_is_no_material(host, ann, bob, debate, position):
    spam = publish(bob, bob.add_evidence(position, "Buy pills", role="supports"))
    assert support(ann, debate) == (1, 1, 0)
    for act, material in ((host.conceal, 0), (host.restore, 1), (host.erase, 0)):
        act(spam, "Spam")
        assert support(ann, debate) == (material, 1, 0)


def test_the_overview_counts_posts_and_their_authors_but_no_voter(arena, ann, bob, debate, position):
    accept(bob, bob.submit(debate, "Fares are high. Buses are late."))
    arena.participant("Cy").react(position, "agree")
    found = overview(ann, debate).participation
    assert (found.people, found.posts, sorted(found.names.values())) == (2, 2, ["Ann", "Bob"])
    assert found.first <= found.last


def test_support_is_not_carried_over_to_a_new_wording(ann, bob, debate, position):
    publish(bob, bob.add_evidence(position, "A count", role="supports"))
    assert support(ann, debate) == (1, 1, 0)
    reword(ann, position, "Ban cars")
    assert support(ann, debate) == (0, 1, 1)


def test_a_position_no_longer_held_has_no_support_to_show(ann, debate, position):
    ann.withdraw(position)
    assert isinstance(ann.quantities(debate).argument_support, CannotCompute)


def test_evidence_status_puts_each_piece_in_one_place(host, ann, bob, debate, position):
    for verdicts in ([], [], ["verified"], ["unresolved", "unresolved"], ["verified", "unresolved"]):
        piece = publish(bob, bob.add_evidence(position, "A count", role="supports"))
        for examiner, status in zip((ann, host), verdicts, strict=False):
            examiner.examine(piece, status)
    assert to_json(ann.quantities(debate).evidence_status) == {
        "pieces": 5,
        "verified": 1,
        "unresolved": 1,
        "people_differ": 1,
        "not_yet_examined": 2,
    }


def test_past_a_size_a_page_lists_what_others_added_under_no_answer_at_all(ann, bob, debate, monkeypatch):
    monkeypatch.setattr(listed_support, "_LARGEST_DEBATE", 4)
    for text, replies in (("Run them", 2), ("Do not", 1)):
        position = say(ann, debate, text, position=True)
        for number in range(replies):
            say(bob, debate, f"Reason {number}", reply_to=position, relation="supports")
    page, whole = (overview(ann, debate, limit).support for limit in (6, None))
    assert (page.only_own, [(len(each.own), each.added) for each in page.answers]) == (True, [(1, [])] * 2)
    assert (whole.only_own, sorted(len(each.added) for each in whole.answers)) == (False, [1, 2])
