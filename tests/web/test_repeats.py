"""A double click or a retry writes once."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.clients import PASSWORD, Client
from tests.web.routes import ACTIONS, filled

KEY = "a key that is long enough"
ENTRANCES = ("sign_up", "sign_in", "accept_invitation", "reset_password", "become_operator")
# Scrubbing writes nothing to the record, and nobody is left to repeat their own erasure.
REPEATABLE = [
    name
    for name, rule in ACTIONS.items()
    if not rule.status and name not in ("scrub", "erase_myself", "revoke_token", *ENTRANCES)
]


@pytest.mark.parametrize("action", REPEATABLE)
def test_a_retry_gets_the_first_answer_and_writes_nothing(town, action):
    role = max(ACTIONS[action].who("link") - {"subtopic host"})
    client, given = town.clients[role], filled(town, "link", role, ACTIONS[action].given)
    first = client.post(action, KEY, **given)
    with town.web.unchanged():
        second = client.post(action, KEY, **given)
    assert first.status_code == second.status_code == 200
    # A secret is never kept, and a retry does not claim to have scrubbed.
    expected = {k: {"secret": "", "scrubbed": False}.get(k, v) for k, v in first.json().items()}
    assert json.dumps(second.json(), sort_keys=True) == json.dumps(expected, sort_keys=True)


def at_once(request):
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(lambda _: request(), range(8)))


def test_many_clicks_at_once_make_one_draft(web, debate):
    browser = web.browser("Ann")
    responses = at_once(lambda: browser.do("submit", once="x", debate=debate, text="Run them"))
    (draft,) = web.arena.participant("Ann").drafts().drafts
    assert {response.headers["location"] for response in responses} == {f"/draft/{draft.id}"}


@pytest.mark.parametrize("action", ENTRANCES)
def test_many_clicks_on_a_way_in_all_let_the_same_person_in(town, action):
    browser, given = town.web.browser(), filled(town, "private", "nobody", ACTIONS[action].given)
    if action == "accept_invitation":
        (given["code"],) = town.clients["host"].codes(town.places["private"]["debate"], "Ivy")
    responses = at_once(lambda: browser.do(action, once="x", **given))
    # The first answer is the one that a browser drops.
    browser.hold(None)
    responses.append(browser.do(action, once="x", **given))
    assert {response.status_code for response in responses} == {303}
    assert browser.name.startswith(given.get("name", "outcast"))


def test_a_key_is_for_one_request_of_one_person(web):
    ann, bob = web.client("Ann"), web.client("Bob")
    first = ann.post("ask", KEY, question="Buses?").json()
    assert ann.post("ask", KEY, question="Trams?").status_code == 409
    assert bob.post("ask", KEY, question="Buses?").json() != first
    code = ann.join_code(first["id"])
    for client in (bob, web.client("Cy")):
        assert (
            client.post("accept_invitation", KEY * 2, code=code).json()["person"]
            == client.read("account")["id"]
        )


def test_a_key_does_not_stand_in_for_a_password(web):
    token = web.client().post("sign_up", KEY, name="Ann", password=PASSWORD).json()["token"]
    assert web.client().post("sign_up", KEY, name="Ann", password="only a guess").status_code == 409
    assert web.client().post("sign_up", "short", name="Bob").status_code == 422
    ann = Client(web.http(), token)
    assert ann.post("set_password", KEY, password="second one", current=PASSWORD).status_code == 200
    assert ann.post("set_password", KEY, password="third one", current="second one").status_code == 409


def test_a_refusal_does_not_use_up_its_key_and_a_changed_form_is_new(web, debate):
    browser = web.browser("Ann")
    for text in (" ", "First", "Second"):
        browser.do("submit", once="x", debate=debate, text=text)
    assert [draft.text for draft in web.arena.participant("Ann").drafts().drafts] == ["First", "Second"]


def test_a_way_in_cannot_be_replayed_later(web):
    assert web.client().post("sign_up", KEY, name="Gus").status_code == 200
    web.pass_time(minutes=3)
    assert web.client().post("sign_up", KEY, name="Gus").status_code == 409
