from arena.api import to_json
from arena.core.readings import CannotCompute
from tests.helpers import accept, head, reword, say

CAUSE = "Buses are empty because fares are high."


def ratio(reading):
    return reading.numerator, reading.denominator


def test_an_empty_store_has_only_reasons(ann, debate):
    observed = to_json(ann.observe())
    assert len(observed) == 9
    assert all(
        list(reading) == ["cannot_compute"] and reading["cannot_compute"] for reading in observed.values()
    )


def test_a_waiting_draft_is_in_no_denominator_but_the_characters(ann, debate):
    ann.submit(debate, "Fares are high. Buses are empty.")
    measured = {
        key: ratio(found)
        for key, found in vars(ann.observe()).items()
        if not isinstance(found, CannotCompute)
    }
    assert measured == {"unused_text": (3, 32)}


def test_rephrase_counts_only_what_was_called_distorted(ann, debate):
    flagged, unflagged = ann.submit(debate, CAUSE), ann.submit(debate, CAUSE)
    ann.confirm(flagged.id, {flagged.propositions[0].id: "distorted"})
    assert ratio(ann.observe().rephrase) == (0, 1)
    accept(ann, ann.rephrase(flagged.id, "Fares are high"))
    ann.rephrase(unflagged.id, "Fares are high")
    assert ratio(ann.observe().rephrase) == (1, 2)
    assert "lower bound" in ann.observe().rephrase.note


def test_override_is_of_machine_relations_only(ann, debate):
    ann.reject(ann.link(say(ann, debate, "One"), "supports", say(ann, debate, "Two")))
    assert isinstance(ann.observe().override, CannotCompute)
    _kept, rejected, changed = (accept(ann, ann.submit(debate, CAUSE)).relations[0].id for _ in range(3))
    ann.reject(rejected)
    ann.reject(ann.change_relation(changed, "supports"))
    accept(ann, ann.overrule_draft_link(ann.submit(debate, CAUSE).id, 1))
    assert ratio(ann.observe().override) == (3, 4)


def test_self_revision_counts_a_claim_once_and_not_for_anothers_proposal(ann, bob, debate):
    revised, helped, _untouched = (say(ann, debate, text) for text in ("One", "Two", "Three"))
    reword(ann, revised, "One more")
    reword(ann, revised, "One again")
    ann.take(bob.propose(helped, "Two more", base=head(bob, helped)))
    assert ratio(ann.observe().self_revision) == (1, 3)


def test_unrelated_is_of_replies_that_were_filed_at_all(ann, bob, debate):
    claim = say(ann, debate, "Run them")
    say(bob, debate, "Not filed", reply_to=claim)
    assert isinstance(ann.observe().unrelated, CannotCompute)
    say(bob, debate, "Quite right", reply_to=claim, relation="supports")
    accept(bob, bob.submit(debate, "I like cats. Dogs are loud.", reply_to=claim, relation="unrelated"))
    assert ratio(ann.observe().unrelated) == (1, 2)


def test_abandonment_follows_a_draft_that_is_left_and_resumed(ann, debate):
    ann.store.clock = lambda: 1_900_000_000_000
    draft = ann.submit(debate, CAUSE)
    ann.leave(draft.id)
    left = ann.observe().abandonment
    assert ratio(left) == (1, 1)
    assert isinstance(left.seconds_to_confirm, CannotCompute)
    ann.store.clock = lambda: 1_900_000_042_500
    accept(ann, ann.resume(draft.id))
    confirmed = ann.observe().abandonment
    assert (ratio(confirmed), confirmed.seconds_to_confirm.median) == ((0, 1), 42.5)
    assert isinstance(ann.observe().left_without_typing, CannotCompute)
