"""Paging with a filter, while others write, shows each item exactly once."""

import re
from html import unescape

import pytest

from tests.helpers import publish, say


@pytest.fixture
def claims(arena, debate):
    return [say(arena.participant(f"Author {n % 7}"), debate, f"Point {n}", position=True) for n in range(45)]


def stir(bob, debate, claim):
    """Add a claim that passes the filters, and take one out of them."""
    say(bob, debate, "A late point", position=True)
    publish(bob, bob.add_evidence(claim, "A point of fact", role="supports"))


@pytest.mark.parametrize("only", [["new"], ["unanswered"], ["no-evidence", "positions"]], ids=" ".join)
@pytest.mark.parametrize(("view", "query"), [("outline", {}), ("search", {"words": "point"})])
def test_through_the_api(web, bob, debate, claims, only, view, query):
    reader, shown, after = web.client("Rita"), [], None
    for turn in range(7):
        page = reader.read(view, debate=debate, only=only, limit=7, after=after, **query)
        shown += [claim["id"] for claim in page["claims"]]
        reader.mark_read(debate=debate, claims=shown)
        stir(bob, debate, claims[turn])
        after = page["next"]
    assert (sorted(shown), after) == (sorted(claims), None)


@pytest.mark.parametrize("name", [None, "Rita"])
def test_by_following_the_pages_links(web, bob, debate, claims, name):
    browser, shown = web.browser(name), []
    addresses = [f"/d/{debate}/claims?only=new&only=unanswered"]
    while addresses:
        page = browser.get(addresses[0]).text
        assert "A late point" not in page
        shown += [claim for claim in claims if f'href="/c/{claim}' in page]
        browser.get(f"/c/{shown[-1]}")
        stir(bob, debate, claims[len(shown) - 1])
        addresses = [unescape(link) for link in re.findall(r'href="([^"]*)"[^>]*>Show more', page)]
    assert sorted(shown) == sorted(claims)


def test_the_inbox_while_it_is_being_cleared(web, bob, debate):
    reader = web.client("Rita")
    claim = reader.say(debate, "Run them")
    replies = [say(bob, debate, f"Reply {n}", reply_to=claim) for n in range(9)]
    shown, after = [], None
    for _ in range(3):
        page = reader.read("inbox", limit=3, after=after)
        shown += [item["id"] for item in page["items"]]
        reader.clear_inbox(items=shown)
        say(bob, debate, "A late reply", reply_to=claim)
        after = page["next"]
    assert (sorted(shown), after) == (sorted(replies), None)
    assert len(reader.read("inbox")["items"]) == 3
