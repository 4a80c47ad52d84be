"""Every route against every role and visibility."""

import re

import pytest

from arena.web.routing import ByPath
from tests.web.clients import problem
from tests.web.routes import ROUTES, filled, readers, send, the_operator
from tests.web.town import (
    CONCEALED,
    FEEDBACK,
    FOR_HOSTS,
    FOR_VOTERS,
    MAILBOX,
    MARKUP,
    PLACES,
    PRIVATE,
    RETURNER,
    ROLES,
    SEALED,
    UNPUBLISHED,
)

pytestmark = pytest.mark.sqlite_only

FRAGMENTS = [("GET", f"/d/{{debate}}/{part}") for part in ("claims", "map")] + [("GET", "/c/{claim}")]
# Whoever has an invitation's code is told the question.
INVITING = ("/join", "/api/v1/welcome", "/api/v1/accept_invitation", "/do/accept_invitation")
OWN_DATA = ("/account/data", "/account/written", "/api/v1/my_data")
WITH_FEEDBACK = {
    "host": (*OWN_DATA, "/people/{circle}/{person}"),
    "author": (*OWN_DATA, "/inbox", "/api/v1/inbox"),
}
NOT_IN_A_DEBATE = ("{reset}", "{operator_link}", "{mail_link}", "{stop_link}", "{my_name}", "{my_token}")


def routes_of(router):
    for route in router.routes:
        if isinstance(route, ByPath):
            yield from routes_of(route)
        elif route.path == "/static":
            yield "GET", "/static/arena.css"
        else:
            yield from ((method, route.path) for method in route.methods - {"HEAD"})


def test_the_table_knows_every_route(web):
    assert sorted(routes_of(web.app)) == sorted(ROUTES)


def places_for(rule):
    placed = any(str(value).startswith("{") and value not in NOT_IN_A_DEBATE for value in rule.given.values())
    if "{group}" in rule.given.values():
        return ["private group"]
    return PLACES if placed else PLACES[:1]


def refusals_for(route, rule, place, role):
    """What is private looks like what does not exist."""
    if role == "nobody":
        return {401} if route[0] == "POST" else {401, 404} if "private" in place else {401, 403}
    shut_out = role not in readers(place) and rule.who is not the_operator and route[1] not in INVITING
    return {404} if shut_out else {403}


def check_what_is_shown(town, route, role, response, sent):
    shown = response.text
    assert CONCEALED not in shown
    assert FEEDBACK not in shown or route[1] in WITH_FEEDBACK.get(role, ())
    assert UNPUBLISHED not in shown or role == "author"
    assert FOR_VOTERS not in shown or role == "member"
    assert MAILBOX not in shown or role == "author" or route[1] == "/mail/confirm/{secret}"
    assert SEALED not in shown or role == "author"
    assert FOR_HOSTS not in shown or role == "host" or (role == "member" and route[1] in OWN_DATA)
    if role not in readers("private") and route[1] not in INVITING:
        own_words = role == "removed" and route[1] in OWN_DATA
        assert PRIVATE not in shown.replace(f"Parting shot {PRIVATE}", "" if own_words else PRIVATE)
        if not own_words:
            ids = {town.places[place][thing] for place in PLACES[2:] for thing in ("debate", "claim", "poll")}
            assert not [id_ for id_ in ids if id_ in shown and id_ not in str(sent)]
    if "html" in response.headers.get("content-type", ""):
        # The report escapes quotation marks only in attributes, where they matter.
        is_report = "content-disposition" in response.headers or route[1].endswith("/brief")
        assert MARKUP[6:] not in shown
        assert not re.search("<[^>]*" * is_report + MARKUP[:6], shown)
    assert "default-src 'none'" in response.headers["content-security-policy"]
    assert "unsafe" not in response.headers["content-security-policy"]
    assert response.headers["x-content-type-options"] == "nosniff"
    assert response.headers["cache-control"] == ("no-cache" if "/static/" in route[1] else "no-store")


@pytest.mark.parametrize(
    ("route", "headers"),
    [pytest.param(route, None, id=" ".join(route)) for route in ROUTES]
    + [pytest.param(route, {"HX-Request": "true"}, id=f"fragment {route[1]}") for route in FRAGMENTS],
)
def test_only_those_who_may_get_through(town, route, headers):
    rule = ROUTES[route]
    for place in places_for(rule):
        for role in ROLES:
            given, before = filled(town, place, role, rule.given), town.web.writes()
            response = send(town, role, route, given, headers)
            wrote, case = town.web.writes() != before, (place, role)
            if role in rule.who(place):
                assert response.status_code in ({rule.status} if rule.status else {200, 303}), (
                    *case,
                    problem(response),
                )
            else:
                assert response.status_code in refusals_for(route, rule, place, role), case
                assert problem(response), case
                assert not wrote, case
            check_what_is_shown(town, route, role, response, given)
            if wrote:
                town.reset()


# What a login by a used slip may change outside its group. The entrances start a login of their own.
OF_THE_LOGIN = "sign_up sign_in reset_password sign_out language acknowledge_returns clear_inbox".split()
# These need no login at all.
OF_THE_LOGIN += ("confirm_mail", "request_reset", "{secret}")


def test_a_used_slip_opens_nothing_outside_its_group_and_no_earlier_draft(town):
    outside = [things for place, things in town.places.items() if "group" not in place]
    ids, got_through = [things[thing] for things in outside for thing in ("debate", "claim", "poll")], 0
    for route, rule in ROUTES.items():
        for place in {places_for(rule)[0], places_for(rule)[-1]}:
            given, before = filled(town, place, RETURNER, rule.given), town.web.writes()
            response = send(town, RETURNER, route, given)
            inside, wrote = "group" in place, town.web.writes() != before
            assert UNPUBLISHED not in response.text, route
            assert MAILBOX not in response.text or route[1] == "/mail/confirm/{secret}", route
            if route[1] not in INVITING:
                assert not [id_ for id_ in ids if id_ in response.text and id_ not in str(given)], route
            if route[0] == "POST" and not inside and route[1].rpartition("/")[2] not in OF_THE_LOGIN:
                assert response.status_code in (403, 404) and not wrote, route
            got_through += inside and response.status_code < 400
            if wrote:
                town.reset()
    assert got_through > 50


def test_the_words_that_must_not_leak_are_there_to_be_found(town):
    things = town.places["private"]
    assert PRIVATE in town.browsers["guest"].get(f"/d/{things['debate']}").text
    assert "&lt;x-tag&gt;" in town.browsers["guest"].get(f"/d/{things['debate']}").text
    assert UNPUBLISHED in town.browsers["author"].get(f"/draft/{things['draft']}").text
    assert MAILBOX in town.browsers["author"].get("/account").text
    assert SEALED in town.browsers["author"].get(f"/d/{things['debate']}").text
    assert FOR_HOSTS in town.browsers["host"].get(f"/d/{things['debate']}/host").text
    assert FOR_VOTERS in town.browsers["member"].get(f"/p/{things['named_poll']}").text
    assert FEEDBACK in town.browsers["host"].get(f"/people/{things['debate']}/{things['person']}").text
    assert FEEDBACK in town.clients["author"].get("inbox", news=True, limit=1000).text
    town.clients["host"].restore(target=things["abuse"], reason="A mistake")
    assert CONCEALED in town.browsers["guest"].get(f"/c/{things['claim']}").text


@pytest.mark.parametrize("prefix", ["/do", "/api/v1"])
def test_a_named_poll_shows_its_reasons_only_to_those_who_could_vote_and_did(town, prefix):
    page, vote = ("GET", "/p/{poll}"), ("POST", f"{prefix}/vote")
    for place in PLACES:
        poll, option = (town.places[place][thing] for thing in ("named_poll", "objection"))
        for role in ROLES:
            check_what_is_shown(town, page, role, send(town, role, page, {"poll": poll}), poll)
        for role in ROLES:
            # A second ballot replaces the first, and its reason.
            send(town, role, vote, {"poll": poll, "option": option, "reason": f"{FOR_VOTERS} {MARKUP}"})
            shown = send(town, role, page, {"poll": poll}).text
            assert (FOR_VOTERS in shown) == (role in ROUTES[vote].who(place)), (place, role)
            assert MARKUP[6:] not in shown
        town.reset()


@pytest.mark.parametrize("role", ["nobody", "stranger"])
def test_no_list_gives_away_a_link(town, role):
    listed, link = (town.places[place]["debate"] for place in ("listed", "link"))
    client = town.clients[role]
    for response in (town.browsers[role].get("/"), client.get("debates"), client.get("feed", limit=1000)):
        assert listed in response.text
        assert link not in response.text


@pytest.mark.parametrize("view", ["feed", "notices"])
def test_the_feed_and_log_of_one_debate_obey_its_access(town, view):
    for place in PLACES:
        answers = {role: town.clients[role].get(view, debate=town.places[place]["debate"]) for role in ROLES}
        assert {role for role in ROLES if answers[role].status_code == 200} == readers(place)


def test_a_readable_debate_is_no_way_into_a_private_one(town):
    client, open_, shut = town.clients["stranger"], town.places["listed"], town.places["private"]
    with town.web.unchanged():
        for response in (
            client.get("outline", debate=open_["debate"], under=shut["claim"]),
            client.get("debate_map", debate=open_["debate"], under=shut["claim"]),
            client.get("diff", claim=open_["claim"], first=open_["base"], second=shut["base"]),
            client.get("diff", claim=open_["claim"], first=open_["base"], second=shut["proposal"]),
            client.post("submit", debate=open_["debate"], text="Hello", reply_to=shut["claim"]),
            client.post("link", source=open_["claim"], kind="supports", target=shut["claim"]),
            client.post("open_poll", debate=open_["debate"], question="Which?", options=[shut["base"], "No"]),
            client.post("vote", poll=open_["poll"], option=shut["option"]),
        ):
            assert response.status_code == 404
            assert PRIVATE not in response.text
