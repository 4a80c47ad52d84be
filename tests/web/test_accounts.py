import pytest

from arena.features.accounts.actions import make_operator_link
from arena.web.visit import LOGIN_COOKIE
from tests.databases import stored_bytes
from tests.web.clients import PASSWORD, Client, problem


def test_signing_up_out_and_in(web):
    browser = web.browser("Ann")
    login = browser.http.cookies[LOGIN_COOKIE]
    browser.do("sign_out")
    assert browser.name is None
    browser.hold(login)
    assert browser.name is None
    wrong = browser.do("sign_in", name="Ann", password="not this one")
    unknown = browser.do("sign_in", name="Nan", password=PASSWORD)
    assert (wrong.status_code, problem(wrong)) == (401, problem(unknown))
    browser.do("sign_in", name="Ann", password=PASSWORD)
    assert browser.name == "Ann"


@pytest.mark.parametrize("action", ["sign_in", "accept_invitation"])
def test_signing_out_leaves_no_earlier_login_of_that_browser_working(web, action):
    host, browser = web.client("Hana"), web.browser("Ann")
    first = browser.http.cookies[LOGIN_COOKIE]
    code = host.join_code(host.ask(question="Buses?")["id"])
    assert browser.do(action, name="Ann", password=PASSWORD, code=code).status_code == 303
    browser.do("sign_out")
    browser.hold(first)
    assert browser.name is None


def test_text_survives_an_expired_login(web, debate):
    browser = web.browser("Ann")
    web.pass_time(days=181)
    kept = browser.do("submit", debate=debate, text="Run them")
    assert kept.status_code == 401
    assert "Run them" in kept.text
    assert 'name="login_password"' in kept.text
    sent = browser.do("submit", debate=debate, text="Run them", login_name="Ann", login_password=PASSWORD)
    assert "Run them" in browser.get(sent.headers["location"]).text


def test_a_guest_keeps_their_account_and_their_debate(web):
    host, phone, laptop = web.client("Hana"), web.browser(), web.browser()
    debate = host.ask(question="Buses?", visibility="private")["id"]
    joined = phone.do("accept_invitation", code=host.join_code(debate).lower(), name="Gus")
    assert joined.headers["location"] == f"/d/{debate}"
    for guess in ("", "decoy"):
        assert laptop.do("sign_in", name="Gus", password=guess).status_code == 401
    assert phone.do("set_password", password="short").status_code == 422
    phone.do("set_password", password=PASSWORD)
    laptop.do("sign_in", name="Gus", password=PASSWORD)
    assert laptop.get(f"/d/{debate}").status_code == phone.get(f"/d/{debate}").status_code == 200


def test_changing_a_password_takes_the_present_one_and_ends_other_logins(web):
    here, there = web.browser("Ann"), web.browser()
    there.do("sign_in", name="Ann", password=PASSWORD)
    client = Client(web.http(), web.client().sign_in(name="Ann", password=PASSWORD)["token"])
    with web.unchanged():
        assert here.do("set_password", password="another one", current="a guess").status_code == 403
    here.do("set_password", password="another one", current=PASSWORD)
    assert (here.name, there.name, client.get("account").status_code) == ("Ann", None, 401)


@pytest.mark.parametrize(
    ("made", "tried"),
    [
        ("Ann", tried)
        for tried in ("Ann", " ann ", "Ａｎｎ", "A\u200dnn", "Ann\ufe0f", "Ann\u3164", "A\u034fnn")
    ]
    + [("Émile", "émile"), ("Émile", "E\u0301mile"), ("Иван", "ИВАН"), ("Ａnn", "Ａnn")],
)
def test_nobody_takes_over_a_name_from_the_command_line(web, arena, made, tried):
    arena.participant(made).ask("Buses?")
    host, nobody = web.client("Hana"), web.client()
    code, link = host.join_code(host.ask(question="Trams?")["id"]), make_operator_link(web.site.itself())
    with web.unchanged():
        assert nobody.post("sign_up", name=tried, password=PASSWORD).status_code == 409
        assert nobody.post("accept_invitation", code=code, name=tried).status_code == 409
        assert (
            nobody.post("become_operator", secret=link.secret, name=tried, password=PASSWORD).status_code
            == 409
        )
        assert nobody.post("sign_in", name=tried, password="decoy").status_code == 401


@pytest.mark.parametrize("name", ["Ann", "Ａnn", "علی\u200cرضا"])
def test_the_operator_can_hand_a_command_line_name_to_its_owner(web, arena, name):
    arena.participant(name).ask("Buses?")
    web.client().reset_password(secret=web.operator().make_reset_link(name=name)["secret"], password=PASSWORD)
    browser = web.browser()
    browser.do("sign_in", name=name, password=PASSWORD)
    assert browser.name == name


def test_a_reset_link_works_once_and_ends_every_login(web):
    old, new, operator = web.browser("Ann"), web.browser(), web.operator()
    replaced, secret = (operator.make_reset_link(name="Ann")["secret"] for _ in range(2))
    assert new.get(f"/reset/{replaced}").status_code == 404
    with web.unchanged():
        assert new.get(f"/reset/{secret}").status_code == 200
        assert new.do("reset_password", secret=secret, password="short").status_code == 422
        assert new.do("become_operator", secret=secret, name="Eve", password=PASSWORD).status_code == 404
    new.do("reset_password", secret=secret, password="another one")
    assert (old.name, new.name) == (None, "Ann")
    assert old.do("reset_password", secret=secret, password="a third one").status_code == 404
    late = operator.make_reset_link(name="Ann")["secret"]
    web.pass_time(days=2, seconds=1)
    assert old.do("reset_password", secret=late, password="a third one").status_code == 404


def test_the_operators_link_works_once(web):
    secret, ann, bob = make_operator_link(web.site.itself()).secret, web.browser("Ann"), web.browser("Bob")
    assert ann.get("/operator").status_code == 403
    ann.do("become_operator", secret=secret)
    assert bob.do("become_operator", secret=secret).status_code == 404
    assert (ann.get("/operator").status_code, bob.get("/operator").status_code) == (200, 403)


def test_a_token_works_until_its_owner_revokes_it(web):
    ann, bob = web.client("Ann"), web.client("Bob")
    issued = ann.make_token(label="Script")
    script = Client(web.http(), issued["secret"])
    assert bob.post("revoke_token", token=issued["id"]).status_code == 404
    assert script.read("account")["name"] == "Ann"
    ann.revoke_token(token=issued["id"])
    refused = script.get("debates")
    assert (refused.status_code, refused.headers["www-authenticate"]) == (401, "Bearer")


def test_a_login_is_no_token_and_the_api_ignores_cookies(web):
    browser = web.browser("Ann")
    assert browser.get("/api/v1/account").status_code == 401
    assert Client(web.http(), browser.http.cookies[LOGIN_COOKIE]).get("account").status_code == 401
    browser.hold(web.client("Bob").token)
    assert browser.name is None


def test_the_store_holds_no_password_login_or_token(web, db):
    browser, client = web.browser("Ann"), web.client("Bob")
    token = client.post("make_token", "key").json()["secret"]
    stored = stored_bytes(db)
    assert b"$argon2id$" in stored
    for secret in (PASSWORD, browser.http.cookies[LOGIN_COOKIE], client.token, token):
        assert secret.encode() not in stored


def texts_of(client):
    return {text for each in client.read("my_data")["contributions"] for text in each["texts"]}


def test_a_download_holds_ones_own_words_and_no_ballot(web):
    host, ann = web.client("Hana"), web.client("Ann")
    debate = host.ask(question="Buses?")["id"]
    ann.say(debate, "Run them")
    ann.submit(debate=debate, text="A draft")
    poll = host.open_poll(debate=debate, question="Which?", options=["This", "That"])["id"]
    option = ann.read("poll", poll=poll)["options"][0]["id"]
    ann.vote(poll=poll, option=option)
    assert texts_of(ann) == {"Run them", "A draft"}
    assert ann.read("my_data")["voted_in"] == [poll]
    assert option not in ann.get("my_data").text


def test_a_download_holds_nothing_that_hosts_added_to_ones_subtopic_or_poll(web):
    host, ann = web.client("Hana"), web.client("Ann")
    debate = host.ask(question="Buses?", visibility="private")["id"]
    ann.accept_invitation(code=host.join_code(debate))
    claim = host.say(debate, "Run them")
    ann.accept(ann.challenge(target=claim, text="Why"))
    child = ann.open_subtopic(dispute=claim, reasons_shown=True, question="My question")["id"]
    ann.brief(debate=child, briefing="My briefing")
    poll = ann.open_poll(debate=child, question="My poll", options=["Mine", "Mine too"])["id"]
    host.remove_member(debate=debate, name="Ann", reason="Rude")
    host.reword_question(debate=child, question="Their question")
    for briefing in ("Their briefing", "Their next briefing"):
        host.brief(debate=child, briefing=briefing)
    host.reword_poll(poll=poll, question="Their poll", options=["Theirs", "Theirs too"])
    assert texts_of(ann) == {"Why", "My question", "My briefing", "My poll", "Mine", "Mine too"}


def test_erasing_oneself_leaves_no_byte_of_who_one_was(web, db):
    host, browser = web.client("Hana"), web.browser()
    debate = host.ask(question="Buses?", visibility="private")["id"]
    browser.do("accept_invitation", code=host.codes(debate, "Zebedee Quill")[0], name="Zeb Q")
    browser.do("set_password", password=PASSWORD)
    client = Client(web.http(), web.client().sign_in(name="Zeb Q", password=PASSWORD)["token"])
    client.make_token(label="Xylophone laptop")
    claim = client.say(debate, "Run them")
    client.post("submit", "key", debate=debate, text="Unsent marmalade")
    traces = (b"Zebedee", b"Zeb Q", b"Xylophone", b"marmalade")
    assert all(trace in stored_bytes(db) for trace in traces)

    with web.unchanged():
        assert browser.do("erase_myself", name="Hana").status_code == 422
    assert browser.do("erase_myself", name="Zeb Q").status_code == 303
    assert not [trace for trace in traces if trace in stored_bytes(db)]
    assert (browser.name, client.get("account").status_code) == (None, 401)
    assert host.read("claim", claim=claim)["text"] == "Run them"
    assert web.client("Zeb Q").get("debate", debate=debate).status_code == 404


def test_an_erased_text_does_not_come_back_in_a_retry(web, db, debate):
    ann = web.client("Ann")
    claim = ann.accept(ann.post("submit", "key", debate=debate, text="Bitter marmalade").json())
    web.operator().erase(target=claim, reason="Asked for")
    with web.unchanged():
        assert ann.post("submit", "key", debate=debate, text="Bitter marmalade").status_code == 409
    assert b"marmalade" not in stored_bytes(db)
