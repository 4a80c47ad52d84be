"""The operations that the web app had first also work for whoever opens the store."""

import pytest

from arena import InvalidInput, NotAllowed
from arena.features.accounts.actions import Secret, identify
from tests.helpers import ids, say


def test_a_host_sets_a_debate_up(host, ann, debate):
    host.set_visibility(debate, "private")
    host.set_post_cap(debate, 2)
    host.set_closing_time(debate, "2990-01-01T00:00+00:00")
    standing = ann.standing(debate)
    assert (standing.visibility, standing.post_cap) == ("private", 2)
    assert standing.closes_at == "2990-01-01T00:00:00Z"
    with pytest.raises(NotAllowed):
        ann.set_visibility(debate, "listed")


def test_someone_who_has_never_written_joins_under_their_own_name(host, ann, debate):
    _for_ann, for_bob = host.invite(debate, ["Ann", "Bob"])
    host.revoke_invitation(for_bob)
    (invitation,) = host.invitations(debate).unused
    assert ann.welcome(invitation.code).debate == debate
    assert ann.accept_invitation(invitation.code).debate == debate
    assert "Ann" in [each.name for each in host.attendance(debate).people]
    assert host.make_join_code(debate) == host.invitations(debate).join_code.id


def test_a_host_hears_reports_and_removes_people(host, ann, bob, debate):
    report = bob.report(say(ann, debate, "Buses are slow."), "Rude")
    assert ids(host.reports(debate).reports) == [report]
    host.dismiss_report(report)
    assert host.reports(debate).reports == []
    host.remove_member(debate, "Ann", "Rude")
    assert ann.standing(debate).is_removed
    host.readmit(debate, "Ann", "She said sorry")
    assert not ann.standing(debate).is_removed


def test_a_reader_finds_what_is_new(host, ann, bob, debate):
    claim, since = say(ann, debate, "Buses are slow."), ann.feed(debate).next
    assert ids(bob.unseen(debate).claims) == [claim]
    reply = say(bob, debate, "Trams are slower.", reply_to=claim)
    assert ids(ann.arrivals(debate, since).claims) == ids(ann.inbox().items) == [reply]
    ann.clear_inbox([reply])
    assert ann.inbox().items == []
    assert [node.claim.id for node in ann.debate_map(debate).nodes] == [claim, reply]
    poll = host.open_poll(debate, "Which?", ["Buses", "Trams"])
    assert ids(ann.polls(debate).polls) == [poll]


def test_a_person_looks_after_their_account(host, ann, debate):
    claim, token = say(ann, debate, "Buses are slow."), ann.make_token("script")
    assert ann.store.read(lambda tx: identify(tx, Secret.TOKEN, token.secret, 0)).name == "Ann"
    ann.revoke_token(token.id)
    assert ann.account().tokens == []
    assert host.make_reset_link("Ann").secret
    assert claim in ids(ann.my_data().contributions)
    ann.allow_samples()
    assert len(host.author_samples().samples) == 1
    ann.deny_samples()
    assert host.author_samples().samples == []
    ann.erase_myself("Ann")
    assert host.claim(claim).claim.author == "[erased person]"


def test_splitting_refuses_in_the_callers_language(arena):
    chen = arena.participant("Chen", language="zh")
    assert len(chen.split("公交太少，所以大家开车。").propositions) == 3
    with pytest.raises(InvalidInput, match=r"[一-鿿]"):
        chen.split("")
