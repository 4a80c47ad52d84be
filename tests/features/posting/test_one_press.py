"""Confirming with one act, and what an author says of a whole post counting once."""

import json

import pytest

from arena import InvalidInput, WrongState
from tests.databases import raw
from tests.helpers import accept, refused, say

TWO = "Fares are high. Buses are late."


@pytest.mark.parametrize(("way", "pieces"), [("pieces", 2), ("whole", 1)])
def test_one_press_publishes_and_the_record_says_which_way(db, ann, debate, way, pieces):
    draft = ann.submit(debate, TWO)
    assert len(ann.confirm_all(draft.id, way, draft.version).claims) == pieces
    ((data,),) = raw(db, "SELECT data FROM marks WHERE aspect = 'ending'")
    assert json.loads(data)["way"] == way
    observed = ann.observe(debate=debate).kept_whole
    assert (observed.numerator, observed.denominator) == (way == "whole", 1)
    assert not hasattr(ann.observe(debate=ann.ask("Elsewhere?")).kept_whole, "numerator")


def test_it_confirms_only_the_pieces_that_were_shown(db, ann, debate):
    shown = ann.submit(debate, TWO)
    ann.join(shown.id, 1)
    with refused(db, WrongState, "changed elsewhere"):
        ann.confirm_all(shown.id, "pieces", shown.version)
    assert ann.undo_edit(shown.id).version == shown.version
    with refused(db, InvalidInput):
        ann.confirm_all(shown.id, "", shown.version)


def test_a_host_can_require_an_answer_for_each_piece(db, host, ann, debate):
    host.require_each_answer(debate)
    draft = ann.submit(debate, TWO)
    with refused(db, WrongState, "each piece"):
        ann.confirm_all(draft.id, "pieces", draft.version)
    assert len(accept(ann, draft).claims) == 2


@pytest.mark.parametrize(
    ("text", "lead"),
    [
        ("Cars are good for shops, but we should close the square.", "we should close the square"),
        ("We should close the square, although cars are good for shops.", "We should close the square"),
        ("Admittedly cars are good for shops. We should close the square.", "We should close the square"),
        ("I am a nurse. We should close the square. It is loud.", "We should close the square"),
        ("Is it safe? We should close the square.", "We should close the square"),
        ("虽然汽车对商店有好处，但是我们应该封闭广场。", "我们应该封闭广场"),
        ("我住六楼。三号楼应该加装电梯。", "三号楼应该加装电梯"),
    ],
)
def test_the_answer_is_one_piece_and_never_a_concession(ann, debate, text, lead):
    accept(ann, ann.submit(debate, text, position=True))
    assert [card.text for card in ann.outline(debate, only=["positions"]).claims] == [lead]


def test_the_author_can_move_the_lead_and_it_survives_other_edits(ann, debate):
    draft = ann.submit(debate, f"{TWO} Stops are dark.", position=True)
    ann.move_lead(draft.id, 3)
    accept(ann, ann.join(draft.id, 1))
    assert [card.text for card in ann.outline(debate, only=["positions"]).claims] == ["Stops are dark"]


def test_a_study_is_one_piece_of_evidence_and_a_reply_one_item(ann, bob, debate):
    claim = say(ann, debate, "Run them")
    accept(bob, bob.add_evidence(claim, f"Leeds tried it. {TWO}", role="supports"))
    accept(bob, bob.submit(debate, f"I am a driver. {TWO}", reply_to=claim, relation="contradicts"))
    assert ann.quantities(debate).evidence_status.pieces == 1
    assert len(ann.disputes(debate).disputes[0].contested_by) == 1
    items = ann.inbox().items
    assert sorted(item.said for item in items) == [f"I am a driver. {TWO}", f"Leeds tried it. {TWO}"]
    ann.clear_inbox([item.id for item in items])
    assert ann.inbox().items == []
