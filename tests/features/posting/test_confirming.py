import pytest

from arena import secretary
from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.features.posting.layout import Gap, Layout, Piece, PieceLink
from tests.helpers import accept, every_view, ids, refused, say

CAUSE = "现在社会对女性太好了，所以她们根本不懂男性压力。"
CONTRAST = "Although fares are high, buses are full."


def texts(items):
    return [item.text for item in items]


def test_a_cause_is_three_propositions_and_two_claims_with_a_machine_link(ann, debate):
    draft = ann.submit(debate, CAUSE)
    assert texts(draft.propositions) == ["现在社会对女性太好了", "她们根本不懂男性压力", CAUSE[:-1]]
    assert [CAUSE[slice(*span)] for span in draft.unused] == ["。"]
    assert [cut.reason for cut in draft.cuts] == ["cause"]
    done = accept(ann, draft)
    (link,) = done.relations
    assert [link.from_, link.to] == ids(done.claims)
    assert (link.kind, link.by_machine) == ("explains", True)
    card = ann.relation(link.id).relation
    assert (card.maker, card.reason, card.connectives) == (secretary.VERSION, CAUSE[:-1], ["所以"])


def test_a_claim_is_traceable_to_its_span_in_code_points(ann, bob, debate):
    text = "😀 Fares are high. 𠮷野家 is open late."
    claims = accept(ann, ann.submit(debate, text)).claims
    assert len(claims) == 2
    for claim in claims:
        detail = bob.claim(claim.id)
        assert detail.source.text == text
        assert text[slice(*detail.claim.span)] == claim.text


@pytest.mark.parametrize("answered", [(), (0,), (0, 1), (0, 2), (1, 2)])
def test_any_unanswered_proposition_publishes_nothing(answered, ann, debate):
    draft = ann.submit(debate, CAUSE)
    outcome = ann.confirm(draft.id, {draft.propositions[index].id: "accept" for index in answered})
    assert (outcome.state, outcome.claims) == ("waiting", [])
    assert ann.outline(debate).claims == []
    assert ids(ann.drafts().drafts) == [draft.id]


def test_a_draft_is_private_even_from_a_host(db, host, ann, debate):
    draft = ann.submit(debate, CAUSE)
    assert "女性" in every_view(ann)
    assert "女性" not in every_view(host)
    assert draft.id not in every_view(host)
    assert host.search(debate, "女性").claims == []
    for call in (host.draft, host.resume):
        with refused(db, NotAllowed):
            call(draft.id)


def test_a_rephrasing_replaces_a_distorted_draft_in_its_place_and_role(db, ann, bob, debate):
    target = say(bob, debate, "Taxis are enough")
    draft = ann.add_evidence(target, CAUSE, role="contradicts", descriptions={"source": "A survey"})
    answers = dict(zip(ids(draft.propositions), ["distorted"], strict=True))
    assert ann.confirm(draft.id, answers).state == "distorted"
    new = ann.rephrase(draft.id, "Fares doubled")
    assert ids(ann.drafts().drafts) == [new.id]
    with refused(db, WrongState, "replaced"):
        accept(ann, draft)
    detail = bob.claim(accept(ann, new).claims[0].id)
    assert (detail.claim.reply_to, detail.claim.filed_as) == (target, ["contradicts"])
    assert detail.evidence.descriptions["source"] == "A survey"
    assert "女性" not in every_view(bob)


def test_what_was_confirmed_is_frozen(db, ann, debate):
    draft = ann.submit(debate, CAUSE)
    accept(ann, draft)
    for call in (
        lambda: accept(ann, draft),
        lambda: ann.join(draft.id, 1),
        lambda: ann.rephrase(draft.id, "Other words"),
        lambda: ann.leave(draft.id),
        lambda: ann.resume(draft.id),
    ):
        with refused(db, WrongState, "already confirmed"):
            call()


def test_a_newer_secretary_does_not_change_a_draft(monkeypatch, ann, debate):
    draft = ann.submit(debate, CAUSE)
    monkeypatch.setattr(secretary, "VERSION", "newer")
    monkeypatch.setattr(secretary, "split", None)
    assert ann.draft(draft.id) == draft
    assert ann.relation(accept(ann, draft).relations[0].id).relation.maker == draft.secretary


def test_joining_takes_back_a_leading_connective_and_drops_the_link(ann, debate):
    done = accept(ann, ann.join(ann.submit(debate, CONTRAST).id, 1))
    assert (texts(done.claims), done.relations) == ([CONTRAST[:-1]], [])


def test_answers_to_an_older_layout_are_not_consent_to_the_new_one(db, ann, debate):
    draft = ann.submit(debate, CAUSE)
    ann.join(draft.id, 1)
    with refused(db, WrongState, "no longer has"):
        accept(ann, draft)


def test_a_cut_is_the_authors_and_keeps_the_link_on_the_nearer_half(ann, debate):
    draft = ann.cut(ann.submit(debate, "Buses run late and empty because fares are high.").id, "and empty")
    assert [cut.reason for cut in draft.cuts] == ["author", "cause"]
    done = accept(ann, draft)
    assert texts(done.claims) == ["Buses run late", "and empty", "fares are high"]
    assert [(link.from_, link.to) for link in done.relations] == [(done.claims[2].id, done.claims[1].id)]


@pytest.mark.parametrize(
    ("text", "before", "why"),
    [
        ("Buses run late", "trams", "does not hold"),
        ("Buses run late", "Buses", "inside a piece"),
        ("Buses run late", 99, "inside a piece"),
        ("Buses run late", -1, "inside a piece"),
        ("他笑哈哈哈", "哈哈", "more than once"),
        ("Cafe\u0301 food", 4, "between two characters"),
        ("Good 👍🏽 buses", 6, "between two characters"),
    ],
)
def test_a_cut_must_name_one_place_between_characters(text, before, why, db, ann, debate):
    draft = ann.submit(debate, text)
    with refused(db, InvalidInput, why):
        ann.cut(draft.id, before)


def test_only_pieces_and_links_that_exist_can_be_edited(db, ann, debate):
    draft = ann.submit(debate, CAUSE)
    for number in (-1, 0, 2):
        for call in (ann.join, ann.overrule_draft_link):
            with refused(db, InvalidInput, "has no"):
                call(draft.id, number)


def test_a_contrast_is_on_by_default_and_opens_no_dispute(ann, debate):
    draft = ann.submit(debate, CONTRAST)
    assert len(draft.propositions) == 2
    assert [link.kind for link in accept(ann, draft).relations] == ["qualifies"]
    assert ann.disputes(debate).disputes == []


@pytest.mark.parametrize(
    ("kind", "standing", "state"), [(None, [], "rejected"), ("supports", [("supports", False)], "changed")]
)
def test_a_link_overruled_in_the_draft_stays_on_record_as_the_machines(kind, standing, state, ann, debate):
    draft = ann.overrule_draft_link(ann.submit(debate, CAUSE).id, 1, kind)
    assert len(draft.propositions) == 2
    assert [(link.kind, link.by_machine) for link in accept(ann, draft).relations] == standing
    (old,) = ann.whole_debate(debate).overruled_relations
    assert (old.kind, old.by_machine, old.state, old.overruled_by) == ("explains", True, state, "Ann")


def test_a_link_given_back_its_kind_must_be_answered_again(ann, debate):
    draft = ann.submit(debate, CAUSE)
    without = ann.overrule_draft_link(draft.id, 1)
    assert ann.overrule_draft_link(draft.id, 1, "explains").propositions == draft.propositions
    assert accept(ann, without).claims == []


def test_a_left_draft_resumes_with_its_edits(db, ann, debate):
    draft = ann.join(ann.submit(debate, CAUSE).id, 1)
    ann.leave(draft.id)
    assert [summary.state for summary in ann.drafts().drafts] == ["left"]
    with refused(db, WrongState, "Resume"):
        accept(ann, draft)
    assert ann.resume(draft.id) == draft
    assert texts(accept(ann, draft).claims) == [CAUSE[:-1]]


def test_a_position_goes_to_the_conclusion_and_not_to_its_reason(ann, debate):
    done = accept(ann, ann.submit(debate, CAUSE, position=True))
    assert [ann.claim(claim.id).claim.position for claim in done.claims] == [False, True]


def test_pieces_that_explain_each_other_still_take_the_authors_choices():
    pieces = tuple(Piece((start, start + 1), "claim", "any") for start in (0, 2, 4))
    links = (PieceLink(0, 1, "explains", ()), PieceLink(2, 0, "explains", ()))
    layout = Layout(pieces, (Gap("cause", (1, 2)), Gap("cause", (3, 4))), links)
    assert layout.joined("a b c", 1).lead("a b c") == 0


def test_a_proposed_kind_stays_the_machines_until_the_author_sets_one(db, ann, debate):
    claim = say(ann, debate, "Who would pay?")
    proposed = ann.claim(claim).claim
    ann.set_kind(claim, "challenge")
    chosen = ann.claim(claim).claim
    assert (proposed.kind, proposed.kind_by_machine) == ("question", True)
    assert (chosen.kind, chosen.kind_by_machine) == ("challenge", False)
    with refused(db, InvalidInput, "not one of"):
        ann.set_kind(claim, "fact")
