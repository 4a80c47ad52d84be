import pytest

from arena.errors import InvalidInput, NotAllowed, NotFound, WrongState
from tests.helpers import head, ids, refused, reword, say


@pytest.fixture
def claim(ann, debate):
    return say(ann, debate, "Buses are needed")


def test_two_edits_of_one_base_are_both_shown_until_a_person_merges_them(ann, bob, claim):
    base = head(ann, claim)
    branches = {ann.revise(claim, text, base=base) for text in ("Some are needed", "Many are needed")}
    assert set(bob.history(claim).heads) == branches
    assert set(bob.claim(claim).claim.text.splitlines()) == {"Some are needed", "Many are needed"}
    merged = ann.merge(claim, *branches, "Several are needed")
    history = bob.history(claim)
    assert history.heads == [merged]
    assert ids(history.revisions)[::3] == [base, merged]
    assert set(history.revisions[-1].parents) == branches
    assert bob.claim(claim).source.text == "Buses are needed"


def test_a_merge_needs_two_branches_of_that_claim(db, ann, debate, claim):
    base = head(ann, claim)
    reword(ann, claim, "Some are needed")
    last = reword(ann, claim, "Many are needed")
    for pair in ((base, last), (last, base), (last, last)):
        with refused(db, InvalidInput, "different branches"):
            ann.merge(claim, *pair, "Words")
    foreign = head(ann, say(ann, debate, "Taxis are dear"))
    with refused(db, NotFound, "no revision"):
        ann.merge(claim, last, foreign, "Words")
    with refused(db, NotFound, "no revision"):
        ann.revise(claim, "Words", base=foreign)
    with refused(db, InvalidInput, "already the wording"):
        ann.revise(claim, "Many are needed", base=last)


def test_a_proposal_changes_nothing_until_taken_and_then_credits_its_maker(db, ann, bob, claim):
    with refused(db, NotAllowed, "your own"):
        ann.propose(claim, "Words", base=head(ann, claim))
    taken, declined = (bob.propose(claim, text, base=head(bob, claim)) for text in ("Buses help", "No buses"))
    assert bob.claim(claim).claim.text == "Buses are needed"
    ann.take(taken)
    ann.decline(declined)
    history = bob.history(claim)
    last = history.revisions[-1]
    assert (last.text, last.author, last.proposed_by) == ("Buses help", "Ann", "Bob")
    assert {proposal.id: proposal.state for proposal in history.proposals} == {
        taken: "taken",
        declined: "declined",
    }
    for decided in (taken, declined):
        with refused(db, WrongState, "already decided"):
            ann.take(decided)


def test_taking_a_proposal_on_an_older_base_makes_a_branch(ann, bob, claim):
    proposal = bob.propose(claim, "Buses help", base=head(bob, claim))
    assert {reword(ann, claim, "Some are needed"), ann.take(proposal)} == set(ann.history(claim).heads)


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("Buses are needed now", "Buses are wanted now", ["needed", "wanted"]),
        ("夜间公交很贵", "夜间地铁很贵", ["公交", "地铁"]),
        ("甲" + "乙丙" * 5_000, "甲" + "丙丁" * 5_000, ["乙丙" * 5_000, "丙丁" * 5_000]),
    ],
    ids=["words", "characters", "long"],
)
def test_a_comparison_holds_exactly_both_wordings(old, new, changed, ann, claim):
    stretches = ann.diff(claim, reword(ann, claim, old), reword(ann, claim, new)).stretches
    assert "".join(part.text for part in stretches if part.in_ != "second") == old
    assert "".join(part.text for part in stretches if part.in_ != "first") == new
    assert [part.text for part in stretches if part.in_ != "both"] == changed


def test_a_claim_no_longer_held_stays_readable_and_can_be_held_again(db, ann, debate, claim):
    ann.withdraw(claim)
    assert [(card.text, card.no_longer_held) for card in ann.outline(debate).claims] == [
        ("Buses are needed", True)
    ]
    with refused(db, WrongState, "already so"):
        ann.withdraw(claim)
    ann.withdraw(claim, undo=True)
    assert not ann.claim(claim).claim.no_longer_held
