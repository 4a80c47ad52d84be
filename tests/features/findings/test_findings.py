"""What people see of the secretary's findings, and what they can do about them."""

import json

import pytest

from arena.api import to_json
from arena.errors import NotAllowed, NotFound, WrongState
from tests.features.findings.working import compare_all
from tests.helpers import ids, refused, reword, say

pytestmark = pytest.mark.both_databases

YES, NO = "Night buses are safe", "Night buses are not safe"


@pytest.fixture
def claims(ann, bob, debate):
    said = say(ann, debate, YES), say(bob, debate, NO)
    compare_all(ann)
    return said


@pytest.fixture
def finding(claims, ann, debate):
    (found,) = ann.findings(debate).findings
    return found.id


def only(person, debate, kind="conflict"):
    (found,) = person.findings(debate, kind=kind).findings
    return found


def test_a_conflict_is_shown_among_the_disputes_but_is_none(claims, host, debate):
    page = host.disputes(debate)
    (found,) = page.suggested.findings
    assert {side.compared.text: side.claim.author for side in found.sides} == {YES: "Ann", NO: "Bob"}
    assert page.disputes == []
    whole = host.whole_debate(debate)
    assert (whole.relations, whole.quantities.main_dispute.open) == ([], [])
    assert not any(claim.disputed for claim in whole.claims)


def test_either_side_comes_first_for_some_readers(claims, arena, debate):
    firsts = {only(arena.participant(f"Reader {n}"), debate).sides[0].compared.text for n in range(30)}
    assert firsts == {YES, NO}


def test_one_who_floods_a_debate_leads_its_suggestions_no_more_often(arena, ann, bob, debate):
    for number in range(12):
        say(ann, debate, f"Route {number} is safe")
        say(bob, debate, f"Route {number} is not safe")
    say(arena.participant("Cy"), debate, YES)
    say(arena.participant("Di"), debate, NO)
    compare_all(ann)
    pages = [arena.participant(f"Reader {n}").findings(debate, limit=1) for n in range(120)]
    quiet_pair_leads = sum(page.findings[0].sides[0].compared.text in (YES, NO) for page in pages)
    assert 35 < quiet_pair_leads < 85


def test_anyone_can_state_it_and_it_becomes_a_dispute(claims, finding, host, debate):
    relation = host.accept_finding(finding)
    assert host.accept_finding(finding) == relation
    (link,) = host.whole_debate(debate).relations
    assert (link.kind, link.maker, link.by_machine) == ("contradicts", "Hana", False)
    assert {link.from_, link.to} == set(claims)
    assert len(host.disputes(debate).disputes) == 1
    assert only(host, debate).stated_by == ["Hana"]

    host.reject(relation)
    assert only(host, debate).stated_by == []
    assert host.accept_finding(finding) != relation


def test_an_author_who_states_it_contests_the_other_claim(claims, finding, ann, bob):
    assert ann.relation(ann.accept_finding(finding)).relation.from_ == claims[0]
    assert bob.relation(bob.accept_finding(finding)).relation.from_ == claims[1]


@pytest.mark.parametrize("author", ["Ann", "Bob"])
def test_a_rejected_one_stays_visible_and_is_not_raised_again(
    author, claims, finding, arena, ann, host, debate
):
    assert to_json(ann.observe().override) == {"numerator": 0, "denominator": 1}
    arena.participant(author).reject_finding(finding)
    reword(ann, claims[0], "Night buses are safe!")
    compare_all(ann)
    found = only(host, debate)
    assert (found.id, found.rejected_by) == (finding, author)
    assert to_json(ann.observe().override) == {"numerator": 1, "denominator": 1}
    host.accept_finding(finding)
    assert len(host.disputes(debate).disputes) == 1


def test_refusals(db, finding, host, ann, debate):
    with refused(db, NotAllowed, "Only the author"):
        host.reject_finding(finding)
    with refused(db, NotFound):
        ann.fold(finding)
    ann.reject_finding(finding)
    with refused(db, WrongState, "already been rejected"):
        ann.reject_finding(finding)
    host.close_debate(debate)
    with refused(db, WrongState, "closed"):
        ann.accept_finding(finding)


def test_a_finding_on_a_changed_wording_says_so_and_binds_to_the_old_one(claims, finding, ann, host, debate):
    reword(ann, claims[0], "Night buses are cheap")
    compare_all(ann)
    sides = {side.compared.text: side.on_earlier_wording for side in only(host, debate).sides}
    assert sides == {YES: True, NO: False}
    assert host.relation(host.accept_finding(finding)).relation.on_earlier_wording


def test_a_new_finding_on_the_same_claims_takes_the_old_ones_place(claims, finding, ann, debate):
    reword(ann, claims[0], "Night buses are safe!")
    compare_all(ann)
    found = only(ann, debate)
    assert found.id != finding
    assert not any(side.on_earlier_wording for side in found.sides)


def test_nobody_disputes_themselves(ann, debate):
    say(ann, debate, YES)
    say(ann, debate, NO)
    compare_all(ann)
    assert ann.findings(debate).findings == []


def test_a_finding_gives_no_withheld_or_withdrawn_claim_away(claims, arena, ann, bob, host, debate):
    twin = say(arena.participant("Cy"), debate, YES.lower())
    compare_all(ann)

    def shown():
        pages = [bob.findings(debate, kind=kind, about=claims[0]) for kind in ("conflict", "same")]
        return [len(page.findings) for page in pages], bob.claim(twin).claim.same_as

    assert shown() == ([1, 1], [claims[0]])
    host.conceal(claims[0], "Abuse")
    assert shown() == ([0, 0], [])
    host.restore(claims[0], "It was not")
    assert shown() == ([1, 1], [claims[0]])
    ann.withdraw(claims[0])
    assert shown() == ([0, 0], [])
    ann.withdraw(claims[0], undo=True)
    host.erase(claims[0], "Private")
    assert shown() == ([0, 0], [])
    assert YES not in json.dumps(to_json(bob.whole_debate(debate)))


@pytest.fixture
def twins(ann, bob, debate):
    said = say(ann, debate, YES), say(bob, debate, "night buses are safe")
    compare_all(ann)
    return said


def test_claims_that_say_the_same_point_at_each_other_until_an_author_objects(twins, ann, host, debate):
    assert [host.claim(claim).claim.same_as for claim in twins] == [[twins[1]], [twins[0]]]
    ann.reject_finding(only(ann, debate, "same").id)
    assert [host.claim(claim).claim.same_as for claim in twins] == [[], []]


def test_folding_is_one_readers_own_and_reversible(twins, host, bob, debate):
    finding = only(host, debate, "same").id
    host.fold(finding)
    page = host.outline(debate)
    (leader,), (folded,) = page.claims, page.folded
    assert (folded.under, {leader.id, folded.claim.id}) == (leader.id, set(twins))
    assert (only(host, debate, "same").folded, only(bob, debate, "same").folded) == (True, False)
    assert len(bob.outline(debate).claims) == 2
    host.fold(finding, undo=True)
    assert (sorted(ids(host.outline(debate).claims)), host.outline(debate).folded) == (sorted(twins), [])


def test_neither_leads_a_fold_for_having_come_first(twins, arena, host, debate):
    finding, leaders = only(host, debate, "same").id, set()
    for number in range(20):
        reader = arena.participant(f"Reader {number}")
        reader.fold(finding)
        leaders |= set(ids(reader.outline(debate).claims))
    assert leaders == set(twins)


def test_a_fold_lapses_when_a_wording_changes(twins, ann, host, debate):
    host.fold(only(host, debate, "same").id)
    reword(ann, twins[0], "Night buses are loud")
    assert len(host.outline(debate).claims) == 2
