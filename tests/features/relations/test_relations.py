import pytest

from arena.core.vocabulary import Link
from arena.errors import InvalidInput, NotAllowed, WrongState
from tests.helpers import accept, head, refused, reword, say


@pytest.fixture
def claim(ann, debate):
    return say(ann, debate, "Buses are needed")


@pytest.fixture
def other(bob, debate):
    return say(bob, debate, "Nurses work nights")


def test_a_relation_carries_its_maker_and_reason(host, claim, other):
    card = host.relation(host.link(other, "supports", claim, reason="They need a ride")).relation
    assert (card.from_, card.to, card.maker, card.by_machine) == (other, claim, "Hana", False)
    assert (card.reason, card.state) == ("They need a ride", "active")


def test_saying_a_relation_twice_makes_one_for_each_person(host, bob, claim, other):
    made = bob.link(other, "supports", claim)
    assert bob.link(other, "supports", claim) == made
    assert host.link(other, "supports", claim) != made


def test_a_relation_needs_two_ends_in_one_debate_and_a_known_kind(db, ann, debate, claim, other):
    abroad = say(ann, ann.ask("Trams?"), "Trams are quiet")
    relation = ann.link(other, "supports", claim)
    for call, why in (
        (lambda: ann.link(claim, "supports", claim), "two different ends"),
        (lambda: ann.link(claim, "supports", abroad), "another debate"),
        (lambda: ann.submit(debate, "Words", reply_to=abroad), "another debate"),
        (lambda: ann.link(claim, "beats", other), "not one of"),
        (lambda: ann.link(relation, "supports", claim), "must be a point"),
        (lambda: ann.submit(debate, "Words", relation="supports"), "Only a reply"),
        (lambda: ann.file_reply(claim, "supports"), "not a reply"),
        (lambda: ann.change_relation(relation, "supports"), "already of that kind"),
    ):
        with refused(db, InvalidInput, why):
            call()


def test_only_the_author_of_the_words_overrules_the_secretary_and_only_once(db, ann, bob, debate):
    (link,) = accept(ann, ann.submit(debate, "Buses are empty because fares are high.")).relations
    with refused(db, NotAllowed, "challenge it"):
        bob.reject(link.id)
    new = ann.relation(ann.change_relation(link.id, "explains", reverse=True)).relation
    old = bob.relation(link.id).relation
    assert (new.from_, new.to, new.maker) == (link.to, link.from_, "Ann")
    assert (old.state, old.replaced_by, old.by_machine) == ("changed", new.id, True)
    with refused(db, WrongState, "already been"):
        ann.reject(link.id)


@pytest.mark.parametrize("filing", [*Link, "unrelated"])
def test_a_new_filing_replaces_the_last(filing, bob, debate, claim):
    reply = say(bob, debate, "Nurses work nights", reply_to=claim)
    assert "not_filed" in bob.claim(reply).claim.hints
    for earlier in ("supports", "unrelated", "assumes"):
        bob.file_reply(reply, earlier)
        bob.file_reply(reply, filing)
        card = bob.claim(reply).claim
        assert card.filed_as == [filing]
        assert "not_filed" not in card.hints


def test_someone_elses_link_is_not_the_authors_filing(host, bob, debate, claim):
    reply = say(bob, debate, "Nurses work nights", reply_to=claim)
    theirs = host.link(reply, "supports", claim)
    assert bob.claim(reply).claim.filed_as == []
    bob.file_reply(reply, "unrelated")
    assert bob.relation(theirs).relation.state == "active"


def made_on(reader, relation):
    card = reader.relation(relation).relation
    assert card.on_earlier_wording == bool(card.made_on)
    return [wording.text for wording in card.made_on]


def test_a_relation_stays_with_the_wording_that_its_maker_saw(ann, bob, claim, other):
    seen = head(bob, claim)
    relation = bob.link(other, "supports", claim)
    assert made_on(bob, relation) == []
    reword(ann, claim, "Cars must be banned")
    assert made_on(bob, relation) == ["Buses are needed"]
    assert made_on(bob, bob.link(other, "refines", claim, target_wording=seen)) == ["Buses are needed"]
    assert made_on(bob, bob.link(other, "supports", claim)) == []


def test_a_rewording_while_a_reply_is_a_draft_gains_no_support(ann, bob, debate, claim):
    draft = bob.submit(debate, "Quite right", reply_to=claim, relation="supports")
    reword(ann, claim, "Cars must be banned")
    done = accept(bob, draft)
    assert made_on(bob, done.relations[0].id) == ["Buses are needed"]
    assert bob.claim(done.claims[0].id).claim.on_earlier_wording


def test_changing_a_relation_does_not_move_it_to_someone_elses_new_words(ann, bob, claim, other):
    relation = bob.link(other, "qualifies", claim)
    reword(ann, claim, "Cars must be banned")
    reword(bob, other, "Many nurses work nights")
    assert made_on(bob, bob.change_relation(relation, "supports")) == ["Buses are needed"]


def test_filing_later_binds_to_the_wording_replied_to_unless_another_is_named(ann, bob, debate, claim):
    reply = say(bob, debate, "Quite right", reply_to=claim)
    new = reword(ann, claim, "Cars must be banned")
    assert made_on(bob, bob.file_reply(reply, "supports")) == ["Buses are needed"]
    assert made_on(bob, bob.file_reply(reply, "supports", wording=new)) == []
