import pytest

from tests.helpers import accept, ids, publish, reword, say


@pytest.fixture
def claim(ann, debate):
    return say(ann, debate, "Buses are needed")


def sites(reader, debate):
    """The list, the cards and the quantity find disputes in different ways, and must agree."""
    found = {dispute.id: dispute.sits_on for dispute in reader.disputes(debate).disputes}
    whole = reader.whole_debate(debate)
    objections = [each for dispute in whole.disputes for each in dispute.contested_by if each.relation]
    opposing = {each.claim.id for each in objections if each.relation.kind == "contradicts"}
    assert {card.id for card in whole.claims + whole.relations if card.disputed} == {*found, *opposing}
    assert set(whole.quantities.main_dispute.open) == set(found)
    return found


def test_a_dispute_says_where_it_sits(ann, bob, debate, claim):
    targets = {
        claim: "claim",
        publish(ann, ann.add_assumption(claim, "People go out")): "assumption",
        publish(ann, ann.add_evidence(claim, "A count", role="supports")): "evidence",
        accept(ann, ann.submit(debate, "Buses are empty because fares are high."))
        .relations[0]
        .id: "causal_link",
        ann.link(say(ann, debate, "Nurses work nights"), "supports", claim): "relation",
    }
    assert sites(bob, debate) == {}
    for target in targets:
        publish(bob, bob.challenge(target, "Show me"))
    assert sites(bob, debate) == targets


def test_contradictions_challenges_and_counterexamples_contest_and_nothing_else(bob, debate, claim):
    for kind in ("supports", "qualifies", "refines", "related_to", "explains", "unrelated"):
        say(bob, debate, "Some words", reply_to=claim, relation=kind)
    say(bob, debate, "Filed otherwise", reply_to=claim, relation="supports", kind="challenge")
    say(bob, debate, "In reply to nothing", kind="counterexample")
    assert sites(bob, debate) == {}
    objections = {
        say(bob, debate, "They are not", reply_to=claim, relation="contradicts"),
        say(bob, debate, "Leeds has none", reply_to=claim, kind="counterexample"),
        publish(bob, bob.add_counterexample(claim, "York has none")),
        publish(bob, bob.challenge(claim, "Show me")),
    }
    (dispute,) = bob.disputes(debate).disputes
    assert sorted(objection.claim.id for objection in dispute.contested_by) == sorted(objections)


ENDINGS = {
    "the objection is withdrawn": lambda ann, bob, claim, objection, link: bob.withdraw(objection),
    "the claim is withdrawn": lambda ann, bob, claim, objection, link: ann.withdraw(claim),
    "the relation is rejected": lambda ann, bob, claim, objection, link: bob.reject(link),
    "the relation is changed": lambda ann, bob, claim, objection, link: bob.change_relation(link, "refines"),
    "the reply is unrelated": lambda ann, bob, claim, objection, link: bob.file_reply(objection, "unrelated"),
}


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("way", ["challenge", "add_counterexample"])
def test_a_dispute_lasts_as_long_as_its_contest(way, ending, ann, bob, debate, claim):
    done = accept(bob, getattr(bob, way)(claim, "York has none"))
    assert sites(ann, debate) == {claim: "claim"}
    ENDINGS[ending](ann, bob, claim, done.claims[0].id, done.relations[0].id)
    assert sites(ann, debate) == {}


def test_a_disputed_link_falls_when_its_author_rejects_it(ann, bob, debate):
    (link,) = accept(ann, ann.submit(debate, "Buses are empty because fares are high.")).relations
    publish(bob, bob.challenge(link.id, "Show me"))
    ann.reject(link.id)
    assert sites(bob, debate) == {}


def test_rewording_does_not_close_a_dispute(ann, bob, debate, claim):
    publish(bob, bob.challenge(claim, "Show me"))
    reword(ann, claim, "Some are needed")
    (dispute,) = bob.disputes(debate).disputes
    assert [objection.on_earlier_wording for objection in dispute.contested_by] == [True]


def test_an_unanswered_question_is_a_hint_and_no_dispute(ann, bob, debate, claim):
    question = say(bob, debate, "Who would pay?", reply_to=claim)
    say(bob, debate, "I really wonder", reply_to=question)
    assert "unanswered_question" in ann.claim(question).claim.hints
    assert sites(ann, debate) == {}
    say(ann, debate, "The council", reply_to=question)
    assert "unanswered_question" not in ann.claim(question).claim.hints


def test_finding_none_says_how_much_was_examined(ann, debate, claim):
    page = ann.disputes(debate)
    assert (ids(page.disputes), page.claims_examined) == ([], 1)
