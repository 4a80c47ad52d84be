import pytest

from arena.errors import InvalidInput, WrongState
from tests.helpers import accept, every_view, head, ids, publish, refused, reword, say, vote_for


def test_concealed_words_leave_every_surface_and_come_back_when_restored(host, ann, bob, debate):
    done = accept(ann, ann.submit(debate, "Zebras are vile because fares are high.", position=True))
    claim, link = done.claims[0].id, done.relations[0].id
    ann.set_kind(claim, "evidence")
    ann.describe(claim, {"source": "Zebras weekly"})
    bob.propose(claim, "Zebras are bad", base=head(bob, claim))
    for dispute in (claim, link):
        publish(bob, bob.challenge(dispute, "Show me"))
        bob.open_subtopic(dispute, reasons_shown=True)
    poll = host.open_poll(debate, "Which?", [claim, "Wait"])
    vote_for(bob, poll, "Zebras are vile")
    reword(ann, claim, "Zebras are foul")
    before = bob.whole_debate(debate).claims, bob.results(poll), every_view(bob).count("Zebras")

    host.conceal(claim, "Abuse")
    for reader in (host, ann, bob):
        assert "Zebras" not in every_view(reader)
        assert reader.search(debate, "zebras").claims == []
    assert bob.claim(claim).claim.text == "[concealed by a host]"
    assert bob.claim(done.claims[1].id).claim.text == "fares are high"
    with pytest.raises(WrongState, match="cannot be compared"):
        bob.diff(claim, *ids(bob.history(claim).revisions))

    host.restore(claim, "A mistake")
    assert (bob.whole_debate(debate).claims, bob.results(poll), every_view(bob).count("Zebras")) == before
    assert [(notice.action, notice.by, notice.reason) for notice in bob.claim(claim).around.notices] == [
        ("concealed", "Hana", "Abuse"),
        ("restored", "Hana", "A mistake"),
    ]


HOLDERS = {
    "utterance": lambda ann, bob, debate, claim: (
        accept(ann, ann.submit(debate, "Zebras run. Zebras bite.")).id
    ),
    "reason": lambda ann, bob, debate, claim: bob.link(
        say(bob, debate, "Yes"), "supports", claim, reason="Zebras"
    ),
    "proposal": lambda ann, bob, debate, claim: bob.propose(claim, "Zebras", base=head(bob, claim)),
    "note": lambda ann, bob, debate, claim: bob.examine(claim, "verified", note="Zebras"),
    "poll": lambda ann, bob, debate, claim: bob.open_poll(debate, "Zebras?", ["Zebras", "No"]),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_every_holder_of_words_can_be_concealed(holder, host, ann, bob, debate):
    target = HOLDERS[holder](ann, bob, debate, say(ann, debate, "A count", kind="evidence"))
    host.conceal(target, "Abuse")
    assert "Zebras" not in every_view(bob)
    host.restore(target, "A mistake")
    assert "Zebras" in every_view(bob)


def test_a_debates_question_and_briefing_are_concealed_together(host):
    debate = host.ask("Zebras?", briefing="Zebras!")
    host.open_poll(debate, "Which?", ["Yes", "No"])
    host.conceal(debate, "Abuse")
    assert "Zebras" not in every_view(host)


def test_restoring_one_piece_does_not_unveil_another(db, host, ann, debate):
    done = accept(ann, ann.submit(debate, "Zebras are vile. Yaks are foul."))
    for claim in done.claims:
        host.conceal(claim.id, "Abuse")
    host.restore(done.claims[1].id, "A mistake")
    assert "Yaks" in every_view(host)
    assert "Zebras" not in every_view(host)
    with refused(db, WrongState, "along with"):
        host.restore(done.id, "A mistake")


def test_concealing_never_succeeds_while_leaving_the_words_on_show(db, host, ann, bob, debate):
    done = accept(ann, ann.submit(debate, "Buses are empty because fares are high."))
    claim = done.claims[0].id
    proposal = bob.propose(claim, "Zebras", base=head(bob, claim))
    ann.take(proposal)
    for target, owner in ((proposal, claim), (done.relations[0].id, done.id)):
        with refused(db, InvalidInput, f"belong to .*{owner}"):
            host.conceal(target, "Abuse")


def test_what_is_concealed_cannot_be_built_on(db, host, ann, bob, debate):
    claim = say(ann, debate, "Zebras are vile", position=True, kind="evidence")
    proposal = bob.propose(claim, "Zebras are bad", base=head(bob, claim))
    poll = bob.open_poll(debate, "Zebras?", ["Yes", "No"])
    host.conceal(claim, "Abuse")
    host.conceal(poll, "Abuse")
    for call in (
        lambda: reword(ann, claim, "Other words"),
        lambda: ann.take(proposal),
        lambda: ann.describe(claim, {"source": "Words"}),
        lambda: bob.examine(claim, "verified"),
        lambda: bob.propose(claim, "Zebras are vile", base=head(bob, claim)),
        lambda: bob.reword_poll(poll, "Yaks?", ["Yes", "No"]),
        lambda: host.conceal(claim, "Again"),
    ):
        with refused(db, WrongState, "has concealed"):
            call()
    with refused(db, WrongState, "cannot be read"):
        bob.open_poll(debate, "Which?", [claim, "Wait"])


def test_a_private_draft_cannot_be_concealed(db, host, ann, debate):
    draft = ann.submit(debate, "Words")
    with refused(db, WrongState, "not public"):
        host.conceal(draft.id, "Abuse")
