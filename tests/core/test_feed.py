"""Consumers store their position, and a projection is right for each reader however far behind it is."""

import random
from contextlib import suppress

import pytest

from arena.api import to_json
from arena.core.feed import Consumer
from arena.errors import ArenaError
from arena.features.counts.projection import COUNTS
from arena.features.operating.rebuilding import rebuild_all
from arena.scaffold import Store
from tests.databases import statements
from tests.helpers import accept, reword, say


def actions(backlog):
    return backlog.events and [event.action for event in backlog.events]


def test_a_consumer_goes_on_from_where_it_was_moved_to(host, ann, debate):
    store, consumer = host.store, Consumer("a test")
    start, backlog = store.read(lambda tx: consumer.read(tx, debate))
    assert (start, backlog.events) == ({}, None)

    def advance(tx):
        return consumer.advance(tx, debate, start, {"cursor": backlog.cursor})

    assert [store.write(advance), store.write(advance)] == [True, False]
    say(ann, debate, "Run them")
    host.close_debate(debate)
    _position, since = store.read(lambda tx: consumer.read(tx, debate))
    assert actions(since) == ["utterance_confirmed", "debate_closed"]


def test_a_post_is_counted_at_once_although_its_action_keeps_no_count(monkeypatch, ann, debate):
    assert ann.disputes(debate).claims_examined == 0
    with statements(ann.store) as made:
        say(ann, debate, "Run them")
    assert made and not [sql for sql in made if "derived" in sql]
    monkeypatch.setattr(Store, "write_if_free", lambda *_: None)
    assert ann.disputes(debate).claims_examined == 1


def test_writers_catch_up_for_a_debate_that_nobody_reads(ann, debate):
    for number in range(65):
        say(ann, debate, f"Point {number}")
    _position, backlog = ann.store.read(lambda tx: COUNTS.read(tx, debate))
    assert len(backlog.events) < 60


@pytest.mark.parametrize("seed", range(2))
def test_any_backlog_gives_what_a_rebuild_does(seed, host, ann, bob, debate):
    chance, claims, links, drafts = random.Random(seed), [say(ann, debate, "Run them", position=True)], [], []

    def reply():
        filing = chance.choice([None, "supports", "unrelated"])
        drafts.append(
            ann.submit(debate, "It is slow, so we walk.", reply_to=chance.choice(claims), relation=filing)
        )

    def confirm():
        made = accept(ann, drafts.pop())
        claims.extend(claim.id for claim in made.claims)
        links.extend(link.id for link in made.relations)

    moves = [
        *[reply, confirm] * 3,
        lambda: ann.leave(drafts[-1].id),
        lambda: ann.resume(drafts[-1].id),
        lambda: ann.confirm(drafts[-1].id, {drafts[-1].propositions[0].id: "distorted"}),
        lambda: drafts.append(ann.rephrase(drafts.pop().id, "We walk.")),
        lambda: ann.reject(chance.choice(links)),
        lambda: links.append(ann.change_relation(chance.choice(links), "supports", reverse=True)),
        lambda: links.append(ann.link(chance.choice(claims), "supports", chance.choice(claims))),
        lambda: ann.file_reply(chance.choice(claims), chance.choice(["explains", "unrelated"])),
        lambda: reword(ann, chance.choice(claims), f"Point {chance.random()}"),
        lambda: ann.withdraw(chance.choice(claims)),
        lambda: ann.set_kind(chance.choice(claims), "evidence"),
        lambda: bob.examine(chance.choice(claims), "verified"),
    ]

    def counted():
        return to_json([host.quantities(debate), host.observe()])

    for _ in range(15):
        for _ in range(chance.randrange(1, 12)):
            with suppress(ArenaError, IndexError):
                chance.choice(moves)()
        kept = counted()
        rebuild_all(host.store)
        assert kept == counted()
    assert all(kept[1][key]["numerator"] for key in ("override", "self_revision"))
