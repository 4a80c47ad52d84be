"""A personal invitation as a lasting way back to one seat, and all that it must not open."""

import pytest

from arena.web.visit import LOGIN_COOKIE
from tests.web.clients import PASSWORD, Client, Web, problem


@pytest.fixture
def host(web):
    return web.client("Hana")


@pytest.fixture(params=["group", "debate"])
def debate(request, host):
    group = host.make_group(name="7B")["id"] if request.param == "group" else None
    return host.ask(question="Buses?", visibility="private", group=group)["id"]


@pytest.fixture
def slip(host, debate):
    return host.codes(debate, "Hugo")[0]


@pytest.fixture
def hugo(web, slip):
    return enter(web, slip, name="Hugo")


def enter(web, code, **given):
    web.pass_time(seconds=1)
    return Client(web.http(), web.client().accept_invitation(code=code, **given)["token"])


def who(client):
    return client.read("account")["id"]


def new_slip(host, debate, name):
    made = host.replace_invitation(debate=debate, name=name)["id"]
    return next(c["code"] for c in host.read("invitations", debate=debate)["unused"] if c["id"] == made)


def works(web, code):
    return web.client().get("welcome", code=code).status_code == 200


def test_a_slip_leads_back_to_the_same_seat_which_has_one_ballot(web, host, debate, slip, hugo):
    poll = host.open_poll(debate=debate, question="Which?", options=["This", "That"])["id"]
    again = enter(web, slip.lower(), name="Someone else")
    for client, option in zip((hugo, again), host.read("poll", poll=poll)["options"], strict=False):
        client.vote(poll=poll, option=option["id"])
    host.close_poll(poll=poll)
    assert who(again) == who(hugo)
    assert sum(option["ballots"] for option in host.read("results", poll=poll)["options"]) == 1
    assert host.read("invitations", debate=debate)["unused"] == []


def test_a_later_entry_shows_nothing_private_from_before(web, host, debate, slip, hugo):
    claim = host.say(debate, "Run them")
    poll = host.open_poll(debate=debate, question="Which?", options=["This", "That"])["id"]
    option = host.read("poll", poll=poll)["options"][0]["id"]
    idle = host.codes(debate, "Ida")[0]
    enter(web, idle, name="Ida")
    hugo.vote(poll=poll, option=option)
    hugo.react(claim=claim, answer="disagree")
    draft = hugo.submit(debate=debate, text="Half a thought")["id"]

    def private(client):
        return (
            client.read("results", poll=poll),
            client.read("reactions", claim=claim),
            client.read("drafts")["drafts"],
            client.read("my_data")["voted_in"],
            "Half a thought" in client.get("my_data").text + client.get("draft", draft=draft).text,
        )

    again, untouched = enter(web, slip), private(enter(web, idle))
    assert all(own != none for own, none in zip(private(hugo), untouched, strict=True))
    assert private(again) == untouched
    again.set_password(password=PASSWORD)
    signed_in = Client(web.http(), web.client().sign_in(name="Hugo", password=PASSWORD)["token"])
    assert private(again) == private(signed_in) == untouched


def test_a_later_entry_opens_nothing_outside(web, host, debate, slip, hugo):
    own = hugo.ask(question="My own?", visibility="private")["id"]
    listed = host.ask(question="Listed?", visibility="listed")["id"]
    hugo.make_token(label="Diary")
    again = enter(web, slip)
    assert [each["id"] for each in again.read("debates")["debates"]] == [debate]
    assert "My own" not in again.get("my_data").text and "Diary" not in again.get("account").text
    with web.unchanged():
        for outside in (own, listed):
            assert "opens nothing outside" in problem(again.get("debate", debate=outside))
            assert again.get("export_debate", debate=outside, format="csv").status_code == 404
        assert "used elsewhere" in problem(again.post("set_password", password=PASSWORD))


def test_a_password_ends_the_slip_and_no_new_one_opens_the_account(web, host, debate, slip, hugo):
    again = enter(web, slip)
    hugo.set_password(password=PASSWORD)
    assert not works(web, slip)
    assert again.get("account").status_code == 401
    assert "have a password" in problem(host.post("replace_invitation", debate=debate, name="Hugo"))

    ida = enter(web, host.codes(debate, "Ida")[0], name="Ida")
    spare = new_slip(host, debate, "Ida")
    ida.set_password(password=PASSWORD)
    assert not works(web, spare)
    assert host.read("invitations", debate=debate)["unused"] == []

    web.client("Kim").accept_invitation(code=(used := host.codes(debate, "Kim")[0]))
    assert not works(web, used)


def test_a_new_slip_ends_the_old_one_and_whoever_came_back_by_it(web, host, debate, slip, hugo):
    finder = enter(web, slip)
    lost, fresh = new_slip(host, debate, "hugo"), new_slip(host, debate, "Hugo")
    assert [works(web, code) for code in (slip, lost, fresh)] == [False, False, True]
    assert finder.get("account").status_code == 401
    assert who(enter(web, fresh)) == who(enter(web, fresh)) == who(hugo)
    assert host.read("invitations", debate=debate)["unused"] == []
    web.client("Stranger", password=None)
    assert host.post("replace_invitation", debate=debate, name="Stranger").status_code == 404


def test_a_removed_persons_slip_says_so(web, host, debate, slip, hugo):
    host.remove_member(debate=debate, name="Hugo", reason="Rude")
    assert "removed you" in problem(web.client().post("accept_invitation", code=slip))


def test_the_person_is_told_of_a_later_entry_and_the_entrant_cannot_stop_that(web, slip):
    first, second = web.browser(), web.browser()
    first.do("accept_invitation", code=slip, name="Hugo")
    web.pass_time(seconds=1)
    second.do("accept_invitation", code=slip)
    second.do("acknowledge_returns")

    def told(browser):
        return "used on another device" in browser.get("/").text

    assert (told(first), told(second)) == (True, False)
    first.do("acknowledge_returns")
    assert not told(first)
    assert "When your slip was used again" in first.get("/account").text


def test_someone_elses_slip_asks_first_on_a_shared_computer(web, host, debate, slip):
    shared, ana = web.browser(), host.codes(debate, "Ana")[0]
    shared.do("accept_invitation", code=ana, name="Ana")
    with web.unchanged():
        assert "This is for Hugo. Not you?" in shared.get("/join", params={"code": slip}).text
        assert shared.get("/join", params={"code": ana}).status_code == 303
        shared.do("accept_invitation", code=slip, once="")
    assert shared.name == "Ana"
    shared.do("accept_invitation", code=slip, name="Hugo", switch=True)
    assert shared.name == "Hugo"
    assert "This is for Ana. Not you?" in shared.get("/join", params={"code": ana}).text
    shared.do("accept_invitation", code=ana, switch=True)
    assert shared.name == "Ana"
    assert "Not you?" in problem(web.client("Stranger").post("accept_invitation", code=ana))


def test_someone_who_joined_by_the_room_code_is_listed_once_and_matched_in_one_step(web, host, debate, slip):
    hugo = enter(web, host.join_code(debate), name="hugo")
    listed = host.read("attendance", debate=debate)
    (waiting,) = [each for each in listed["people"] if each["invitation"]]
    assert (waiting["id"], listed["not_joined"]) == (who(hugo), [])
    host.match_invitation(invitation=waiting["invitation"], name=waiting["id"])
    people = host.read("attendance", debate=debate)["people"]
    assert [(each["invited_as"], each["invitation"]) for each in people if not each["is_host"]] == [
        ("Hugo", None)
    ]
    assert who(enter(web, slip)) == who(hugo)


def test_erasing_them_clears_the_invitation_in_their_name_and_no_other(web, host, debate, slip):
    elsewhere = host.ask(question="Trams?", visibility="private")["id"]
    namesake = host.codes(elsewhere, "Hugo")[0]
    enter(web, host.join_code(debate), name="Hugo")
    spare = new_slip(host, debate, "Hugo")
    web.operator().erase_person(name="HUGO", reason="Asked to")
    assert (
        "Hugo" not in host.get("attendance", debate=debate).text + host.get("invitations", debate=debate).text
    )
    assert [works(web, code) for code in (slip, spare, namesake)] == [False, False, True]


@pytest.mark.parametrize(("name", "typed"), [("Ann Lee", "ann LEE"), ("Émile ölz", "éMILE Ölz")])
def test_capitals_never_matter_in_a_name(web, host, name, typed):
    person, debate = who(web.client(name)), host.ask(question="Buses?", visibility="link")["id"]
    assert web.client().post("sign_up", name=typed).status_code == 409
    assert web.client().sign_in(name=typed, password=PASSWORD)["person"] == person
    host.remove_member(debate=debate, name=typed, reason="Rude")
    secret = web.operator().make_reset_link(name=typed)["secret"]
    assert web.client().reset_password(secret=secret, password=PASSWORD)["person"] == person


@pytest.mark.sqlite_only
def test_two_arenas_on_one_host_name_keep_their_own_logins(web, new_db):
    with Web(new_db()) as other:
        here, there = web.browser(), other.browser()
        there.http.cookies = here.http.cookies.jar
        there.csrf = here.csrf
        here.do("sign_up", name="Here")
        there.do("sign_up", name="There")
        assert (here.name, there.name) == ("Here", "There")
        here.do("sign_out")
        assert (here.name, there.name) == (None, "There")
        there.do("sign_out")
        assert LOGIN_COOKIE not in here.http.cookies


@pytest.mark.parametrize("steps_down", [False, True])
def test_making_a_stranger_a_host_gives_no_slip_to_their_account(web, host, debate, slip, steps_down):
    web.client("Stranger", password=None)
    host.add_host(debate=debate, name="Stranger")
    if steps_down:
        host.remove_host(debate=debate, name="Stranger")
    (unused,) = host.read("invitations", debate=debate)["unused"]
    for action, where in (
        ("replace_invitation", {"debate": debate}),
        ("match_invitation", {"invitation": unused["id"]}),
    ):
        assert "neither joined nor posted" in host.post(action, name="Stranger", **where).text


@pytest.mark.parametrize("by", ["slip", "password"])
def test_sending_a_join_form_again_after_signing_out_gives_no_login_to_the_account(
    web, host, debate, slip, hugo, by
):
    browser, code = web.browser("Kim" if by == "password" else None), host.join_code(debate)
    if by == "slip":
        browser.do("accept_invitation", code=slip)
    assert browser.do("accept_invitation", code=code, once="the same form").status_code == 303
    browser.do("sign_out")
    browser.do("accept_invitation", code=code, once="the same form")
    assert browser.name is None


def test_a_later_entry_cannot_take_over_a_guest_whom_the_operator_lets_ask(web, slip, hugo):
    web.operator().allow_asking(name="Hugo")
    assert "used elsewhere" in problem(enter(web, slip).post("set_password", password=PASSWORD))
