"""A report that has been dealt with stays so."""

from itertools import count

import pytest

from tests.helpers import accept, ids


@pytest.mark.parametrize("concealed", ["piece", "post"])
def test_restoring_does_not_bring_a_handled_report_back(host, ann, bob, debate, concealed):
    host.store.clock = count(host.store.clock(), 1_000).__next__
    post = accept(ann, ann.submit(debate, "Zebras are vile. Yaks are foul."))
    piece = post.claims[0].id
    target = piece if concealed == "piece" else post.id
    elsewhere = bob.report(debate, "A loaded question")
    bob.report(piece, "Abuse")
    bob.report(post.id, "Abuse")
    host.conceal(target, "Abuse")
    unseen = bob.report(piece, "Its author does it everywhere")
    assert ids(host.reports(debate).reports) == [elsewhere]

    host.restore(target, "A quotation")
    fresh = bob.report(piece, "It is still abuse")
    assert set(ids(host.reports(debate).reports)) == {elsewhere, unseen, fresh}
