"""What the operator decides: who gets in, who asks, how much is read, and who else is an operator."""

import asyncio
import re
from operator import attrgetter

import pytest

from arena.core.context import Visitor
from arena.errors import InvalidInput
from arena.features.accounts import actions as accounts
from arena.features.operating.policy import READS_SECONDS
from arena.web.operations.table import VIEWS
from arena.web.serving import background
from tests.helpers import say
from tests.web.clients import PASSWORD, Browser, Client, Web, problem

sqlite_only = pytest.mark.sqlite_only


def as_operator(web, name="Olga"):
    browser, secret = web.browser(name), accounts.make_operator_link(web.site.itself()).secret
    assert browser.do("become_operator", secret=secret).status_code == 303
    return browser


def test_closed_signing_up_holds_on_every_server_and_leaves_invitations_working(web, db):
    host = web.client("Hana")
    debate = host.ask(question="Buses?", visibility="listed")["id"]
    claim = host.say(debate, "Run them")
    pages = ("/", "/sign-up", "/sign-in", "/new", f"/d/{debate}", f"/c/{claim}", f"/d/{debate}/unseen")
    offer = re.compile('href="/sign-up|/do/sign_up|name="new_name"')
    assert all(offer.search(web.browser().get(path).text) for path in pages)
    with Web(db) as other:
        as_operator(other).do("set_policy", sign_up="invited")

    nobody = web.browser()
    with web.unchanged():
        for refusal in (
            nobody.do("sign_up", name="Eve"),
            nobody.do("submit", debate=debate, text="Hello", new_name="Eve"),
            web.client().post("sign_up", name="Eve"),
        ):
            assert (refusal.status_code, "Ask a host" in problem(refusal)) == (403, True)
    for path in pages:
        shown = nobody.get(path).text
        assert ('"/join"' in shown, offer.search(shown)) == (True, None), path
    assert nobody.do("accept_invitation", code=host.join_code(debate), name="Eve").status_code == 303
    assert web.browser().do("sign_in", name="Hana", password=PASSWORD).status_code == 303
    say(web.arena.participant("Zoe"), debate, "Whoever holds the database is let in")


@pytest.mark.parametrize(
    ("who", "allowed"),
    [("anyone", "Gus Ann Nell Olga"), ("accounts", "Ann Nell Olga"), ("named", "Nell Olga")],
)
def test_who_may_ask_and_import(web, who, allowed):
    people = {"Gus": web.browser("Gus", ""), "Ann": web.browser("Ann"), "Nell": web.browser("Nell", "")}
    olga = people["Olga"] = as_operator(web)
    olga.do("set_policy", ask=who)
    olga.do("allow_asking", name="nell")
    olga.do("allow_asking", name="Gus")
    olga.do("allow_asking", name="Gus", undo="true")
    for name, person in people.items():
        upload = {"data": {"csrf": person.csrf, "format": "text"}, "files": {"file": ("a.txt", "Run them")}}
        answers = [
            person.do("ask", question="Buses?", visibility="link"),
            person.http.post("/import", **upload),
        ]
        answers += map(person.get, ("/new", "/import"))
        assert [each.status_code for each in answers] == (
            [303, 200, 200, 200] if name in allowed else [403] * 4
        )
        home = person.get("/").text
        assert ('href="/new"' in home, "can start a debate" in home) == (name in allowed, name not in allowed)
    assert web.arena.participant("Gus").ask("Whoever holds the database?")


@sqlite_only
@pytest.mark.parametrize(
    "given", [{}, {"ask": "nobody"}, {"sign_up": ""}, {"reads_per_person": 0}, {"reads_per_address": True}]
)
def test_a_bad_setting_changes_nothing(host, given):
    before = host.policy()
    with pytest.raises(InvalidInput):
        host.set_policy(**({"sign_up": "invited"} if given else {}) | given)
    assert host.policy() == before


def test_operators_step_down_or_are_removed_but_the_last_stays(web):
    olga, omar, _oona = (as_operator(web, name) for name in ("Olga", "Omar", "Oona"))
    assert olga.get("/operator").text.count("/do/remove_operator") == 3
    assert olga.do("remove_operator", name="oona").status_code == 303
    assert olga.do("remove_operator", name="Oona").status_code == 404
    assert omar.do("remove_operator", name="Omar").status_code == 303
    assert omar.get("/operator").status_code == 403
    assert "/do/remove_operator" not in olga.get("/operator").text
    assert olga.do("remove_operator", name="Olga").status_code == 409

    holder = web.arena.participant("Root")
    assert [each.name for each in holder.operators().operators] == ["Olga"]
    holder.remove_operator("Olga")
    assert holder.operators().operators == []


def test_costly_reads_are_limited_by_person_and_by_address(web, host, debate):
    host.set_policy(reads_per_person=2, reads_per_address=3)
    ann, bob, export = web.browser("Ann"), web.browser(), f"/d/{debate}/export?format=csv"
    assert [ann.get(export).status_code for _ in range(4)] == [200, 200, 429, 429]
    assert [bob.get(export).status_code for _ in range(2)] == [200, 429]
    assert ("You have asked" in problem(ann.get(export)), "network" in problem(bob.get(export))) == (
        True,
        True,
    )
    assert 0 < int(ann.get(export).headers["Retry-After"]) <= READS_SECONDS
    assert Browser(web.http("192.0.2.9")).get(export).status_code == 200
    assert [ann.get(f"/d/{debate}{tab}").status_code for tab in ("", "/map")] == [200, 200]
    host.set_policy(reads_per_person=3, reads_per_address=9)
    assert ann.get(export).status_code == 200


@sqlite_only
def test_every_way_to_read_a_whole_debate_is_counted(web, host, debate):
    olga = web.operator()
    browser = web.browser()
    browser.do("sign_in", name="Olga", password=PASSWORD)
    olga.set_policy(reads_per_person=1)
    olga.read("my_data")
    pages = (f"/d/{debate}/brief", f"/d/{debate}/export?format=html", "/account/data", "/samples.jsonl")
    answers = [*map(browser.get, pages), olga.get("export_debate", debate=debate, format="csv")]
    answers += (olga.get(name) for name, view in VIEWS.items() if view.declared.slow)
    assert {each.status_code for each in answers} == {429}

    for _ in range(10):
        assert browser.get(f"/d/{debate}/map").status_code == 200
        olga.read("debate_map", debate=debate)
    assert browser.get(f"/d/{debate}/unseen").status_code == 429
    for refusal in (olga.get("findings", debate=debate), olga.get("outline", debate=debate, only="new")):
        assert refusal.json()["error"] == "too_often"


@sqlite_only
def test_the_defaults_admit_200_people_behind_one_address(web):
    host = web.client("Hana")
    debate = host.ask(question="Buses?", visibility="private")["id"]
    code, http = host.join_code(debate), web.http()
    for number in range(200):
        assert Client(http).post("accept_invitation", code="mistyped").status_code == 404
        pupil = Client(http, Client(http).accept_invitation(code=code, name=f"Pupil {number}")["token"])
        assert pupil.get("export_debate", debate=debate, format="brief").status_code == 200


@sqlite_only
def test_a_background_process_keeps_a_login_confined(host, db):
    me = Visitor(host.store, "Gus", "en")
    me.confined_to, me.since = "a circle", 7
    workers = background.Background(str(db))
    try:
        assert asyncio.run(workers.run(attrgetter("confined_to", "since"), me)) == ("a circle", 7)
    finally:
        workers.close()
