"""Groups, the names in them, their hosts, and copies of a debate's set-up."""

import pytest

from tests.web.clients import PASSWORD, Client, problem


@pytest.fixture
def host(web):
    return web.client("Hana")


@pytest.fixture
def group(host):
    return host.make_group(name="7B")["id"]


@pytest.fixture
def debate(host, group):
    return host.ask(question="Buses?", visibility="private", group=group)["id"]


def guest(web, code, **given):
    return Client(web.http(), web.client().accept_invitation(code=code, **given)["token"])


def author(reader, claim):
    return reader.read("claim", claim=claim)["author"]


def test_one_invitation_serves_every_debate_of_its_group_and_no_other(web, host, group, debate):
    ben = guest(web, host.codes(debate, "Ben")[0])
    later = host.ask(question="Trams?", visibility="private", group=group)["id"]
    other = host.ask(question="Ferries?", visibility="private", group=host.make_group(name="7C")["id"])["id"]
    ben.say(later, "Run them")
    assert {each["id"] for each in ben.read("group", group=group)["debates"]} == {debate, later}
    assert {each["id"] for each in ben.read("debates")["debates"]} == {debate, later}
    assert [each["name"] for each in ben.read("groups")["groups"]] == ["7B"]
    assert ben.get("debate", debate=other).status_code == 404
    posted = {
        id_: [each["name"] for each in host.read("attendance", debate=id_)["people"] if each["has_posted"]]
        for id_ in (debate, later, group)
    }
    assert posted == {debate: [], later: ["Ben"], group: ["Ben"]}


def test_two_classes_each_have_a_ben_with_an_account_of_his_own(web, host, group, debate):
    elsewhere = host.ask(question="Trams?", visibility="private", group=host.make_group(name="7C")["id"])[
        "id"
    ]
    first, second = (guest(web, host.codes(each, "Ben")[0]) for each in (elsewhere, debate))
    claim = second.say(debate, "Run them")
    assert author(host, claim) == author(host, first.say(elsewhere, "Lay them")) == "Ben"
    account = second.read("account")["name"]
    assert account != first.read("account")["name"] == "Ben"
    second.set_password(password=PASSWORD)
    assert web.client().sign_in(name=account, password=PASSWORD)["person"] == second.read("account")["id"]
    assert web.arena.participant(account).account().id == host.read("claim", claim=claim)["author_id"]
    for format_ in ("archive", "csv", "html", "argdown"):
        assert account not in host.get("export_debate", debate=debate, format=format_).text
    assert account not in host.get("feed", debate=debate).text
    host.remove_member(debate=debate, name="ben", reason="Rude")
    assert problem(second.get("debate", debate=debate)) == "A host has removed you from this group."
    assert first.get("debate", debate=elsewhere).status_code == 200


@pytest.mark.parametrize("name", ["Ben", "BEN", "Ｂｅｎ", "B\u200den", "Hana", "Outsider"])
def test_nobody_takes_a_name_that_is_seen_in_the_group(web, host, group, debate, name):
    guest(web, code := host.join_code(group), name="Ben")
    host.set_visibility(debate=debate, visibility="link")
    web.client("Outsider").say(debate, "Run them")
    with web.unchanged():
        assert "already called" in problem(web.client().post("accept_invitation", code=code, name=name))


def test_an_outsider_whose_account_has_a_members_name_is_told_apart(web, host, group, debate):
    outsider = web.client("Ben")
    member = guest(web, host.codes(group, "Ben")[0])
    host.set_visibility(debate=debate, visibility="link")
    assert author(host, outsider.say(debate, "Run them")) == "[not in the group] Ben"
    assert author(host, member.say(debate, "Stop them")) == "Ben"


def test_an_erased_persons_name_leaves_their_seat_and_is_free_again(web, host, group, debate):
    web.client("Ben")
    ben = guest(web, host.codes(group, "Ben")[0])
    claim = ben.say(debate, "Run them")
    ben.erase_myself(name=ben.read("account")["name"])
    assert author(host, claim) == "[erased person]"
    assert (
        "Ben" not in web.browser("Other").get(f"/c/{claim}").text + host.get("attendance", debate=group).text
    )
    guest(web, host.codes(group, "Ben")[0])


@pytest.mark.parametrize("in_group", [True, False])
def test_a_hidden_name_is_nowhere_in_the_debate_until_it_is_shown_again(web, host, group, in_group):
    debate = host.ask(question="Buses?", visibility="link", group=group if in_group else None)["id"]
    rude = guest(web, host.join_code(debate), name="Rudeword")
    claim, person = rude.say(debate, "Run them"), rude.read("account")["id"]
    rude.accept(rude.challenge(target=host.say(debate, "Stop them"), text="Who pays"))
    rude.open_poll(debate=debate, question="Which?", options=["This", "That"])
    reader = web.browser()

    def showing():
        tabs = ("", "/disputes", "/polls", "/overview", "/log", "/brief", "/claims?q=pays")
        files = (f"/export?format={each}" for each in ("archive", "csv", "html", "argdown"))
        return {path for path in (*tabs, *files) if "Rudeword" in reader.get(f"/d/{debate}{path}").text}

    before = showing()
    host.hide_name(debate=debate, name="rudeword", reason="A slur")
    assert len(before) >= 7 and showing() == set()
    assert author(host, claim) == "[name hidden by a host]"
    assert "Run them" not in reader.get(f"/d/{debate}/claims?q=Rudeword").text
    assert [n["action"] for n in host.read("notices", debate=debate)["notices"]] == ["name_hidden"]
    host.hide_name(debate=debate, name=person, reason="A real surname", undo=True)
    assert showing() >= before


@pytest.mark.parametrize("in_group", [True, False])
def test_hosts_step_down_or_are_removed_but_never_the_last(web, host, group, in_group):
    debate = host.ask(question="Buses?", visibility="private", group=group if in_group else None)["id"]
    assert "last host" in problem(host.post("remove_host", debate=debate, name="Hana"))
    cleo, gone = web.client("Cleo"), web.client("Gone")
    for name in ("cleo", "Gone"):
        host.add_host(debate=debate, name=name)
    claim = host.say(debate, "Run them")
    cleo.accept(cleo.challenge(target=claim, text="Who pays"))
    child = cleo.open_subtopic(dispute=claim, reasons_shown=True)["id"]
    gone.erase_myself(name="Gone")
    cleo.remove_host(debate=debate, name="Hana")
    assert [host.read("standing", debate=each)["is_host"] for each in (debate, child)] == [False, False]
    host.say(debate, "I am still here")
    assert "last host" in problem(cleo.post("remove_host", debate=debate, name="Cleo"))
    assert "Cleo" in cleo.get("export_debate", debate=debate, format="brief").text


def test_the_operator_can_give_a_group_a_host_once_its_last_is_erased(web, host, group, debate):
    operator, ben = web.operator(), guest(web, host.codes(group, "Ben")[0])
    assert operator.post("add_host", debate=group, name="Ben").status_code == 403
    host.erase_myself(name="Hana")
    operator.add_host(debate=group, name="Ben")
    assert ben.read("standing", debate=debate)["is_head_host"]


def test_a_copy_has_the_set_up_and_nothing_of_the_people(web, host, group, debate):
    ben = guest(web, host.codes(group, "Ben")[0])
    host.brief(debate=debate, briefing="Read page 4")
    host.name_sides(debate=debate, names=["Yes", "No"])
    host.set_post_cap(debate=debate, posts=2)
    host.require_each_answer(debate=debate)
    host.add_theme(debate=debate, name="Cost")
    host.set_closing_time(debate=debate, at="2999-01-01T00:00Z")
    claim = ben.say(debate, "Run them", position=True)
    poll = host.open_poll(debate=debate, question="Before we start?", options=["This", "That"])["id"]
    host.open_poll(debate=debate, question="Quoting?", options=[claim, "Neither"])
    ben.open_poll(debate=debate, question="Ben's own?", options=["This", "That"])
    ben.vote(poll=poll, option=ben.read("poll", poll=poll)["options"][0]["id"])
    host.close_poll(poll=poll)

    other = host.make_group(name="7C")["id"]
    copy = host.copy_debate(debate=debate, group=other)["id"]
    heading, standing = host.read("debate", debate=copy), host.read("standing", debate=copy)
    assert (heading["question"], heading["briefing"]) == ("Buses?", "Read page 4")
    assert {side["name"] for side in heading["sides"]} == {"Yes", "No"}
    assert [standing[key] for key in ("visibility", "post_cap", "each_answer", "closes_at", "group")] == [
        *("private", 2, True, None, other)
    ]
    assert [theme["name"] for theme in host.read("themes", debate=copy)["themes"]] == ["Cost"]
    (copied,) = host.read("polls", debate=copy)["polls"]
    assert (copied["question"], copied["closed"]) == ("Before we start?", False)
    assert "cannot_compute" in host.close_poll(poll=copied["id"]) | host.read("results", poll=copied["id"])
    assert host.read("outline", debate=copy)["claims"] == []
    assert ben.get("debate", debate=copy).status_code == 404


def test_whoever_is_shut_out_is_told_why_and_a_stranger_nothing(web, host):
    was_open, never = (host.ask(question="Buses?", visibility=how)["id"] for how in ("link", "private"))
    reader, member = web.browser("Rea"), guest(web, host.join_code(never), name="Max")
    claim = host.say(was_open, "Run them")
    host.set_visibility(debate=was_open, visibility="private")
    host.remove_member(debate=never, name="Max", reason="Rude")
    for path in (f"/d/{was_open}", f"/c/{claim}"):
        assert "made this debate private" in problem(reader.get(path))
    assert "removed you from this debate" in problem(member.get("outline", debate=never))
    assert problem(reader.get(f"/d/{never}")) == problem(reader.get(f"/d/d{'0' * 16}"))


@pytest.mark.parametrize("action", ["remove_member", "hide_name", "add_host", "remove_host"])
def test_an_authors_id_tells_no_host_elsewhere_their_accounts_name(web, host, debate, action):
    ben, nosy = web.client("Benjamin Okafor"), web.client("Nosy")
    ben.accept_invitation(code=host.join_code(debate), name="Ben")
    id_ = host.read("claim", claim=ben.say(debate, "Run them"))["author_id"]
    own, why = nosy.ask(question="Mine?")["id"], {} if action.endswith("host") else {"reason": "Rude"}
    ben.submit(debate=own, text="Only a draft")
    with web.unchanged():
        assert problem(nosy.post(action, debate=own, name=id_, **why)) == f"Nobody here is named {id_}."
    ben.open_poll(debate=own, question="Which?", options=["This", "That"])
    nosy.hide_name(debate=own, name=id_, reason="Rude")


@pytest.mark.parametrize(("action", "why"), [("make_reset_link", {}), ("erase_person", {"reason": "Asked"})])
def test_the_operator_is_asked_which_ben_is_meant(web, host, group, action, why):
    other, operator = host.make_group(name="7C")["id"], web.operator()
    first, second = (guest(web, host.codes(each, "Ben")[0]).read("account") for each in (group, other))
    with web.unchanged():
        refusal = problem(operator.post(action, name="ben", **why))
    assert f"{first['id']} (Ben; 7B)" in refusal and f"{second['id']} ({second['name']}; 7C)" in refusal
    for name in (second["name"], first["id"]):
        assert operator.post(action, name=name, **why).status_code == 200


def test_the_reason_for_hiding_a_name_cannot_publish_it(web, host, debate):
    guest(web, host.codes(debate, "Ann")[0])
    assert "must not repeat" in problem(
        host.post("hide_name", debate=debate, name="Ann", reason="ANN is rude")
    )
    host.hide_name(debate=debate, name="Ann", reason="It cannot stay")


def test_an_imported_author_gets_no_slip_and_cannot_be_left_as_the_last_host(web, host, debate):
    guest(web, host.codes(debate, "Ann")[0]).say(debate, "Run them")
    archive = host.get("export_debate", debate=debate, format="archive").content
    headers = {"Authorization": f"Bearer {host.token}"}
    copy = host.http.post("/api/v1/import_debate", content=archive, headers=headers).json()["id"]
    ann = web.arena.participant("Hana").whole_debate(copy).claims[0].author_id
    (invitation,) = host.invite(debate=copy, names=["Spare"])["ids"]
    for action, where in (
        ("replace_invitation", {"debate": copy}),
        ("match_invitation", {"invitation": invitation}),
        ("add_host", {"debate": copy}),
    ):
        assert "no account here" in host.post(action, name=ann, **where).text
    host.hide_name(debate=copy, name=ann, reason="Rude")
