"""Writers run side by side here, so each of these holds one back while the other overtakes it."""

import pytest

from arena.errors import WrongState
from tests.helpers import accept
from tests.scaffold.test_postgres_order import held_back


def texts(reader, debate):
    return [claim.text for claim in reader.whole_debate(debate).claims]


def test_a_post_that_missed_the_reveal_is_published_directly(db, host, ann, debate):
    host.open_round(debate)
    draft = ann.submit(debate, "Buses")
    with held_back(
        db, lambda slow: accept(slow.participant("Ann"), draft), before="INSERT INTO events"
    ) as post:
        host.reveal_round(debate)
    assert (post.result().state, texts(host, debate)) == ("confirmed", ["Buses"])


def test_a_reveal_that_missed_a_post_takes_it_in(db, host, ann, debate):
    host.open_round(debate)
    draft = ann.submit(debate, "Buses")
    with held_back(db, lambda slow: slow.participant("Hana").reveal_round(debate), before="INSERT INTO"):
        assert accept(ann, draft).state == "sealed"
    assert texts(host, debate) == ["Buses"]


def test_a_post_that_missed_the_opening_is_sealed(db, host, ann, debate):
    draft = ann.submit(debate, "Buses")
    with held_back(
        db, lambda slow: accept(slow.participant("Ann"), draft), before="INSERT INTO events"
    ) as post:
        host.open_round(debate)
    assert (post.result().state, texts(host, debate)) == ("sealed", [])


def test_a_post_is_not_both_taken_back_and_revealed(db, host, ann, debate):
    host.open_round(debate)
    post = accept(ann, ann.submit(debate, "Buses")).id

    def unseal(slow):
        with pytest.raises(WrongState, match="already public"):
            slow.participant("Ann").unseal(post)

    with held_back(db, unseal, before="INSERT INTO events"):
        host.reveal_round(debate)
    assert (texts(host, debate), ann.drafts().drafts) == (["Buses"], [])


def test_two_servers_reveal_a_timed_round_once(db, host, debate):
    host.store.clock = lambda: 1_000
    host.open_round(debate, at="2000-01-01T00:00Z")
    with held_back(db, lambda slow: slow.participant("Ann").debates(), before="INSERT INTO"):
        host.store.clock = lambda: 10**12
        host.debates()
    assert [event.action for event in host.feed(debate).events].count("round_revealed") == 1
