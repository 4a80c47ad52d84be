import re
from html import unescape

import pytest

from arena.errors import StoreError
from tests.web.clients import PASSWORD, Client, Web, problem
from tests.web.routes import ROUTES, filled


@pytest.mark.parametrize("path", [path for _method, path in ROUTES if path.startswith("/do/")])
def test_no_form_works_without_this_browsers_token(town, path):
    rule = ROUTES["POST", path]
    role = min(rule.who("link"))
    with town.web.unchanged():
        for csrf in ("", town.browsers["nobody"].csrf):
            response = town.browsers[role].do(path[4:], csrf=csrf, **filled(town, "link", role, rule.given))
            assert response.status_code == 403
            assert f'action="{path}"' not in response.text or path == "/do/language"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost"}, 303),
        ({"Sec-Fetch-Site": "same-origin"}, 303),
    ],
)
def test_a_form_must_come_from_this_site(web, headers, status):
    browser = web.browser()
    browser.http.headers.update(headers)
    assert browser.do("sign_up", name="Ann", password=PASSWORD).status_code == status


@pytest.mark.parametrize("public_url", [None, "https://localhost"])
def test_cookies_are_out_of_reach_of_scripts_and_other_sites(db, public_url):
    with Web(db, public_url) as web:
        http = web.http()
        http.base_url = public_url or http.base_url
        first = http.get("/sign-in")
        form = {
            "csrf": re.search(r'name="csrf" value="(\w+)"', first.text)[1],
            "name": "Ann",
            "language": "zh",
        }
        responses = [first, http.post("/do/sign_up", data=form), http.post("/do/language", data=form)]
    cookies = [cookie for response in responses for cookie in response.headers.get_list("set-cookie")]
    assert len(cookies) == 4
    for cookie in cookies:
        assert "HttpOnly" in cookie and "SameSite=lax" in cookie
        assert ("; Secure" in cookie) == bool(public_url)


@pytest.mark.parametrize(
    "back",
    [
        "//other.invalid",
        "https://other.invalid",
        "/\\other.invalid",
        "/\t/other.invalid",
        " //other.invalid",
        "javascript:x",
        "/\r\nX: y",
    ],
)
def test_nothing_leads_back_to_another_site(town, back):
    browser = town.browsers["member"]
    for action in ("language", "allow_samples"):
        assert browser.do(action, back=back).headers["location"] == "/"
    for response in (browser.get("/sign-in", params={"back": back}), browser.do("vote", back=back)):
        assert not re.search(r'(href|action)="(?!#|/(?![/\\\s]))', response.text)
    assert browser.do("language", back="/inbox?seen=1").headers["location"] == "/inbox?seen=1"


def test_only_web_addresses_become_links(town):
    things = town.places["link"]
    source = 'javascript:x() data:text/html,x file:///x //other.invalid https://localhost/a?b=1&c="onx=1'
    town.clients["author"].describe(claim=things["evidence"], descriptions={"source": source})
    page = town.browsers["nobody"].get(f"/c/{things['evidence']}").text
    assert source in unescape(re.sub("<[^>]*>", "", page))
    outward = [unescape(link) for link in re.findall(r'href="(?!#|/(?!/))([^"]*)"', page)]
    assert outward == ["https://localhost/a?b=1&c="]


def test_a_class_of_200_behind_one_address_joins_posts_and_votes(web):
    host = web.client("Hana")
    debate = host.ask(question="Buses?", visibility="private")["id"]
    poll = host.open_poll(debate=debate, question="Which?", options=["This", "That"])["id"]
    code, option = host.join_code(debate), host.read("poll", poll=poll)["options"][0]["id"]
    nobody = web.client()
    for number in range(200):
        assert nobody.get("welcome", code="mistyped").status_code == 404
        assert nobody.post("accept_invitation", code=code, name="Hana").status_code == 409
        pupil = Client(nobody.http, nobody.accept_invitation(code=code, name=f"Pupil {number}")["token"])
        pupil.say(debate, "Run them")
        pupil.vote(poll=poll, option=option)
    host.close_poll(poll=poll)
    assert host.read("results", poll=poll)["voters"] == 200


def test_guessing_a_password_is_slowed_however_the_name_is_spelt(web):
    web.client("Annabel")
    guesser, owner = Client(web.http("127.0.0.2")), web.client()
    for _ in range(10):
        assert guesser.post("sign_in", name="Annabel", password="a guess").status_code == 401
    for spelling in ("Annabel", "Ａnnabel", "Anna\u200dbel"):
        refused = guesser.post("sign_in", name=spelling, password=PASSWORD)
        assert refused.status_code == 429
        assert 0 < int(refused.headers["retry-after"]) <= 300
    owner.sign_in(name="Annabel", password=PASSWORD)


def test_guessing_codes_is_slowed(web):
    web.site.throttles.wrong_codes_by_address.times = 3
    statuses = [web.client().get("welcome", code="guess").status_code for _ in range(4)]
    assert statuses == [404, 404, 404, 429]


def test_one_person_who_writes_too_fast_holds_up_nobody_else(web, debate):
    ann, bob = web.browser("Ann"), web.browser("Bob")
    for _ in range(web.site.throttles.writes_by_person.times):
        assert ann.do("clear_inbox", items="x").status_code == 303
    with web.unchanged():
        refused = ann.do("submit", debate=debate, text="One more thing")
    assert refused.status_code == 429
    assert "One more thing" in refused.text
    assert bob.do("submit", debate=debate, text="Mine").status_code == 303


def test_a_failing_store_keeps_the_text_and_names_no_file(web, debate, monkeypatch):
    def fail(_work):
        raise StoreError(f"The disk that holds {web.db} is full.")

    browser = web.browser("Ann")
    monkeypatch.setattr(web.site.store, "write", fail)
    monkeypatch.setattr(web.site.store, "read", fail)
    for response in (browser.get("/"), browser.do("submit", debate=debate, text="Run them")):
        assert response.status_code == 503
        assert str(web.db).rpartition("/")[2] not in problem(response)
    assert "Run them" in response.text
