"""Whatever a reader may not know about ballots changes nothing that they are sent."""

import re

import pytest

from arena.features.live.feed import feed
from tests.web.routes import ROUTES, filled, send

READINGS = [route for route in ROUTES if route[0] == "GET" and route[1] != "/openapi.json"]


def everything_sent_to(town, role, ballots, *, close=False):
    """`ballots` gives each voter's option, in the order in which they vote."""
    town.reset()
    things = town.places["link"]
    for voter, option in ballots.items():
        town.clients[voter].vote(poll=things["poll"], option=things[option])
    if close:
        town.clients["host"].close_poll(poll=things["poll"])
    sent = {
        path: send(town, role, (method, path), filled(town, "link", role, ROUTES[method, path].given)).text
        for method, path in READINGS
    }
    closing = feed(town.web.site.itself(), limit=1000).next
    return {
        path: re.sub(r'name="once" value="[^"]*"|"next": "[^"]*"|after=[\w-]+', "", text).replace(closing, "")
        for path, text in sent.items()
    }


def differing(first, second):
    return {path for path in first if first[path] != second[path]}


@pytest.fixture(autouse=True)
def one_moment(town, monkeypatch):
    now = town.web.site.store.clock()
    monkeypatch.setattr(town.web.site.store, "clock", lambda: now)


FIVE = ("stranger", "guest", "member", "author", "subtopic host")
SPLIT = dict(zip(FIVE, ["option"] * 3 + ["other_option"] * 2, strict=True))
SWAPPED = dict(zip(FIVE[::-1], SPLIT.values(), strict=True))


@pytest.mark.parametrize("role", ["nobody", "host", "operator"])
def test_one_who_has_not_voted_learns_nothing(town, role):
    assert not differing(everything_sent_to(town, role, {}), everything_sent_to(town, role, SPLIT))


@pytest.mark.parametrize(("role", "close"), [("guest", False), ("host", True), ("operator", True)])
def test_nothing_says_who_chose_what_not_even_oneself(town, role, close):
    first, second = (everything_sent_to(town, role, ballots, close=close) for ballots in (SPLIT, SWAPPED))
    assert not differing(first, second)


def test_one_more_ballot_moves_no_open_count(town):
    five = everything_sent_to(town, "guest", SPLIT)
    assert not differing(five, everything_sent_to(town, "guest", SPLIT | {"host": "option"}))
    other_result = everything_sent_to(town, "guest", dict.fromkeys(FIVE, "option"))
    assert {"/p/{poll}", "/api/v1/results"} <= differing(five, other_result)
