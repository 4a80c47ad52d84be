"""What the main pages ask of the store, with a cold cache, in a debate of 100 claims and in one of 2,000."""

from unittest.mock import patch

from tests.databases import statements
from tests.helpers import accept, publish, say, vote_for

QUERIES = {
    "/": 14,
    "/inbox": 12,
    "/d/{debate}": 14,
    "/d/{debate}/disputes": 21,
    "/d/{debate}/map": 16,
    "/d/{debate}/overview": 36,
    "/d/{debate}/polls": 16,
    "/d/{debate}/host": 20,
    "/d/{debate}/claims?q=point": 25,
    "/c/{claim}": 17,
    "/draft/{draft}": 13,
    "/p/{poll}": 14,
    "/no-judge": 10,
}
# A word that is in very many claims is looked up another way.
AT_2000 = {"/d/{debate}/claims?q=point": 24}


def grow(arena, debate, claims):
    """Every branch has the same shape, so that any page of them needs the same kinds of query."""
    for number in range(claims // 10):
        author, critic = (arena.participant(f"Person {(number + offset) % 50}") for offset in (0, 1))
        position = say(author, debate, f"Point {number}", position=True)
        publish(critic, critic.challenge(position, "What is the point"))
        accept(critic, critic.submit(debate, " ".join(f"It holds {n}." for n in range(8)), reply_to=position))


def test_each_page_is_one_snapshot_and_a_few_queries_at_any_size(web):
    browser, host = web.browser("Hana"), web.arena.participant("Hana")
    debate = host.ask("Buses?", visibility="listed")
    things = {"debate": debate, "poll": host.open_poll(debate, "Which?", ["This", "That"])}
    vote_for(host, things["poll"], "This")
    grow(web.arena, debate, 100)
    things["claim"] = host.outline(debate).claims[0].id
    things["draft"] = host.submit(debate, "Not yet", reply_to=things["claim"]).id
    store = web.site.store

    def queries(path):
        # The first visit marks a claim as read, and stores the counts.
        browser.get(path)
        store._caches.clear()
        with statements(store) as made, patch.object(store, "_borrow", wraps=store._borrow) as transactions:
            assert browser.get(path).status_code == 200
        assert transactions.call_count == 1, path
        return made

    for more, expected in ((0, QUERIES), (1_900, QUERIES | AT_2000)):
        grow(web.arena, debate, more)
        made = {path: queries(path.format_map(things)) for path in QUERIES}
        assert {path: len(each) for path, each in made.items()} == expected, made
