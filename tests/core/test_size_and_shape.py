"""Cycles, depth and size hang nothing."""

from arena import Arena
from arena.api import to_json
from tests.databases import CONNECTIONS
from tests.helpers import accept, every_view, ids, publish, say


def test_cycles_of_relations_are_legal(ann, debate):
    claims = [say(ann, debate, f"Point {number}", position=True) for number in range(3)]
    for kind in ("supports", "contradicts", "contains", "assumes"):
        for source, target in zip(claims, claims[1:] + claims[:1], strict=True):
            relation = ann.link(source, kind, target)
    for claim in claims:
        relation = ann.link(relation, "challenged_by", claim)
    reply = say(ann, debate, "About that link", reply_to=relation)
    assert sorted(ids(ann.whole_debate(debate).claims)) == sorted([*claims, reply])
    assert [found.claims for found in ann.quantities(debate).argument_support.positions] == [3, 3, 3]
    assert "About that link" in every_view(ann)


def test_a_reply_chain_two_thousand_deep_is_shown_whole():
    with Arena(":memory:") as arena:
        ann = arena.participant("Ann")
        debate = ann.ask("Buses?")
        chain = [say(ann, debate, "Run them", position=True)]
        for _ in range(2_000):
            chain.append(say(ann, debate, "Quite so", reply_to=chain[-1], relation="supports"))
        whole = to_json(ann.whole_debate(debate))
        assert ann.claim(chain[-1]).claim.reply_to == chain[-2]
    assert [(card["depth"], card["id"]) for card in whole["claims"]] == list(enumerate(chain))
    assert whole["argument_support"]["positions"][0]["claims"] == 2_001


def test_a_page_takes_no_more_queries_in_a_larger_debate(monkeypatch, dialect, arena, ann, bob, debate):
    root = say(ann, debate, "The root point")

    def grow(rounds):
        for _ in range(rounds):
            claim = say(ann, debate, "A point", position=True)
            for target in (claim, root):
                publish(bob, bob.challenge(target, "What is the point?"))
                accept(bob, bob.add_evidence(target, "A point of fact", role="supports"))

    queries, run = [], CONNECTIONS[dialect].run
    monkeypatch.setattr(CONNECTIONS[dialect], "run", lambda *args: queries.append(args[1]) or run(*args))

    def cost(view):
        view()
        ann.store._caches.clear()
        queries.clear()
        view()
        return len(queries)

    # Pages as long as the list, so that a query for each item shown would count too.
    views = [
        lambda: ann.outline(debate, limit=1000),
        lambda: ann.outline(debate, under=root, limit=1000),
        lambda: ann.outline(debate, only=["new", "unanswered", "replies-to-me"], limit=1000),
        lambda: ann.search(debate, "point", limit=1000),
        lambda: ann.disputes(debate, limit=1000, objections=1000),
        lambda: ann.claim(root),
        lambda: ann.feed(debate, limit=1000),
    ]
    grow(2)
    small = list(map(cost, views))
    grow(7)
    assert list(map(cost, views)) == small
    assert min(small) > 0


def test_one_thread_is_shown_without_reading_the_rest_of_the_debate(monkeypatch, dialect, ann, bob, debate):
    claim = say(ann, debate, "Zebras cross here")
    publish(bob, bob.challenge(claim, "Show me"))
    rows, run = [], CONNECTIONS[dialect].run

    def counting(*args):
        found = run(*args)
        rows.extend(found)
        return found

    def rows_read():
        rows.clear()
        ann.store._caches.clear()
        ann.claim(claim)
        ann.outline(debate, under=claim)
        ann.search(debate, "zebras")
        return len(rows)

    monkeypatch.setattr(CONNECTIONS[dialect], "run", counting)
    alone = rows_read()
    for _ in range(10):
        publish(bob, bob.challenge(say(ann, debate, "Another point"), "Show me"))
    assert rows_read() == alone > 0
