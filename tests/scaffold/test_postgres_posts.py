"""Posts run on a mere snapshot. They clash with each other seldom, and with what forbids them always."""

from contextlib import suppress
from unittest.mock import patch
from zlib import crc32

import pytest

from arena.core.context import Visitor
from arena.errors import WrongState
from arena.features.posting.submitting import submit
from arena.scaffold import retrying, writer
from tests.databases import contents
from tests.helpers import accept, ids, say
from tests.scaffold.test_postgres_order import held_back

TEXT = "Buses are slow because the roads are full. Trams are quiet."


def posting(name, debate, text=TEXT, **how):
    def post(arena):
        person = arena.participant(name)
        return accept(person, person.submit(debate, text, **how))

    return post


def retries():
    return patch.object(retrying._jitter, "uniform", wraps=retrying._jitter.uniform)


@pytest.mark.parametrize("other", ["Ann", "Bob"])
def test_posts_in_different_debates_need_no_retry(db, arena, host, ann, bob, debate, other):
    elsewhere = host.ask("Trams?")
    answered, mine = say(bob, elsewhere, "Run them", position=True), say(ann, debate, "Run them")
    with retries() as paused:
        for _ in range(5):
            draft = ann.submit(debate, TEXT, reply_to=mine, relation="supports")
            with held_back(db, lambda slow, draft=draft: accept(slow.participant("Ann"), draft)):
                posting(other, elsewhere, reply_to=answered, relation="contradicts")(arena)
    assert paused.call_count == 0
    assert len(host.whole_debate(debate).claims) == len(host.whole_debate(elsewhere).claims) == 16


def test_nor_do_two_peoples_in_one_debate(db, arena, host, ann, debate):
    def guard_of(person):
        person.submit(debate, "Hello")
        return crc32(person.account().id.encode()) % writer._GUARDS

    bob = next(each for n in range(9) if guard_of(each := arena.participant(f"Bob {n}")) != guard_of(ann))
    draft = ann.submit(debate, TEXT)
    with retries() as paused, held_back(db, lambda slow: accept(slow.participant("Ann"), draft)):
        posting(bob.name, debate)(arena)
        # Ann's post began first and is not committed, so Bob's is not yet settled.
        assert bob.disputes(debate).claims_examined == 3
    assert paused.call_count == 0
    assert host.disputes(debate).claims_examined == 6


FORBIDS = {
    "closing": lambda host, debate: host.close_debate(debate),
    "a cap": lambda host, debate: host.set_post_cap(debate, 1),
    "going private": lambda host, debate: host.set_visibility(debate, "private"),
    "removal": lambda host, debate: host.remove_member(debate, "Ann", "Abuse"),
    "erasure": lambda host, debate: host.erase_person("Ann", "Asked to"),
}


@pytest.mark.parametrize("change", FORBIDS)
def test_no_post_slips_in_after_what_forbids_it(db, host, ann, debate, change):
    say(ann, debate, "My one post")
    person = ann.account().id

    def post(slow):
        with pytest.raises(Exception, match=r"closed|as many posts|private|removed you|Sign in") as refusal:
            submit(Visitor(slow.participant("Ann").store, "Ann", "en", person), debate, "Xylophones")
        return refusal

    with held_back(db, post, before="INSERT INTO events"):
        FORBIDS[change](host, debate)
    assert "ylophones" not in repr(contents(db))


def test_two_confirmations_at_once_do_not_pass_the_cap(db, host, ann, debate):
    host.set_post_cap(debate, 1)
    first, second = (ann.submit(debate, text) for text in ("Buses", "Trams"))

    def confirm(slow):
        with suppress(WrongState):
            accept(slow.participant("Ann"), first)

    with held_back(db, confirm, before="INSERT INTO events"):
        published = accept(ann, second)
    assert ids(host.whole_debate(debate).claims) == ids(published.claims)


def test_a_draft_is_not_both_left_and_confirmed(db, host, ann, debate):
    draft = ann.submit(debate, "Buses")

    def confirm(slow):
        with pytest.raises(WrongState, match="left"):
            accept(slow.participant("Ann"), draft)

    with held_back(db, confirm, before="INSERT INTO events"):
        ann.leave(draft.id)
    assert host.whole_debate(debate).claims == []


def test_a_warm_cache_takes_in_a_post_that_is_committed_late(db, ann, bob, debate):
    draft = ann.submit(debate, "Buses")
    with held_back(db, lambda slow: accept(slow.participant("Ann"), draft)) as late:
        early = say(bob, bob.ask("Trams?"), "Trams")
        assert bob.claim(early) and bob.outline(debate).claims == []
    assert ids(bob.outline(debate).claims) == ids(late.result().claims)
