from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from tests.web.clients import problem


@pytest.fixture
def host(web):
    return web.client("Hana")


@pytest.fixture
def debate(host):
    return host.ask(question="Buses?", visibility="private")["id"]


@pytest.fixture
def ann(web, host, debate):
    client = web.client("Ann")
    client.accept_invitation(code=host.codes(debate, "Ann Lee")[0])
    return client


def new_poll(host, debate):
    poll = host.open_poll(debate=debate, question="Which?", options=["This", "That"])["id"]
    return {"poll": poll, "option": host.read("poll", poll=poll)["options"][0]["id"]}


def test_many_who_race_for_one_invitation_share_one_seat(web, host, debate):
    (code,) = host.codes(debate, "Ivy")
    assert web.browser().get("/join", params={"code": code}).status_code == 200

    def join(number):
        return web.client().accept_invitation(code=code, name=f"Racer {number}")["person"]

    with ThreadPoolExecutor(12) as pool:
        assert len(set(pool.map(join, range(12)))) == 1
    assert len(host.read("attendance", debate=debate)["people"]) == 2


def test_an_invitation_is_not_used_up_by_a_refusal_or_a_member(web, host, ann, debate):
    (code,) = host.codes(debate, "Ivy")
    with web.unchanged():
        assert web.client().post("accept_invitation", code=code, name="Ann").status_code == 409
        assert host.post("invite", debate=debate, names=["Ian", "IVY"]).status_code == 422
        ann.accept_invitation(code=code)
    assert web.client().accept_invitation(code=code, name="Ivy")["debate"] == debate


def test_a_withdrawn_code_lets_nobody_in(web, host, debate):
    code = host.join_code(debate)
    host.revoke_invitation(invitation=host.make_join_code(debate=debate)["id"])
    assert web.client().post("accept_invitation", code=code, name="Ivy").status_code == 404
    assert host.join_code(debate) != code


def test_a_form_invites_one_name_on_each_line(web):
    browser = web.browser("Hana")
    debate = browser.do("ask", question="Buses?", visibility="private").headers["location"]
    browser.do("invite", debate=debate[3:], **{"names:lines": "Ivy\r\n\r\n Ian \r\n"})
    slips = browser.get(f"{debate}/invitations").text
    assert "Ivy" in slips and "Ian" in slips


def test_one_ballot_each_is_promised_only_while_it_is_so(web, host, ann, debate):
    def promised(ballot):
        return ann.read("poll", poll=ballot["poll"])["one_ballot_each"]

    first = new_poll(host, debate)
    assert promised(first)
    host.set_visibility(debate=debate, visibility="link")
    while_open = new_poll(host, debate)
    host.set_visibility(debate=debate, visibility="private")
    last = new_poll(host, debate)
    assert [promised(each) for each in (first, while_open, last)] == [False, False, True]
    web.client().accept_invitation(code=host.join_code(debate), name="Gus")
    host.revoke_invitation(invitation=host.make_join_code(debate=debate)["id"])
    assert not promised(last)


def test_a_debate_closes_by_itself(web, host, ann, debate):
    ballot, draft = new_poll(host, debate), ann.submit(debate=debate, text="Just in time")
    for bad in ("2020-01-01T00:00Z", "2999-01-01T00:00", "0001-01-01T00:00+23:00", "soon"):
        assert host.post("set_closing_time", debate=debate, at=bad).status_code == 422
    host.set_closing_time(debate=debate, at=(datetime.now(UTC) + timedelta(hours=1)).isoformat())
    ann.vote(**ballot)
    web.pass_time(hours=2)
    assert ann.read("debate", debate=debate)["closed"]
    with web.unchanged():
        assert ann.post("vote", **ballot).status_code == 409
        assert ann.post("confirm", draft=draft["id"], answers={}).status_code == 409
    host.reopen_debate(debate=debate)
    ann.accept(draft)
    assert ann.read("standing", debate=debate)["closes_at"] is None


def test_a_cap_counts_posts_and_cannot_be_passed_with_waiting_drafts(host, ann, debate):
    host.set_post_cap(debate=debate, posts=2)
    ann.say(debate, "Fares are high because nobody rides")
    second, third = (ann.submit(debate=debate, text=text) for text in ("Second", "Third"))
    ann.accept(second)
    assert ann.read("standing", debate=debate)["posts_left"] == 0
    refused = ann.post("confirm", draft=third["id"], answers={third["propositions"][0]["id"]: "accept"})
    assert "as many posts" in problem(refused)
    host.set_post_cap(debate=debate)
    ann.accept(third)


def test_opening_a_subtopic_is_no_way_round_the_cap(host, ann, debate):
    host.set_post_cap(debate=debate, posts=2)
    claim = host.say(debate, "Run them")
    ann.accept(ann.challenge(target=claim, text="Nobody rides"))
    child = ann.open_subtopic(dispute=claim, reasons_shown=True)["id"]
    host.set_post_cap(debate=child, posts=50)
    ann.say(child, "First")
    standing = ann.read("standing", debate=child)
    assert (standing["post_cap"], standing["posts_left"]) == (2, 0)
    assert "as many posts" in problem(ann.post("submit", debate=child, text="Second"))


def test_attendance_says_who_has_posted_and_not_who_has_voted(host, ann, debate):
    host.codes(debate, "Ivy")
    before = host.read("attendance", debate=debate)
    ann.vote(**new_poll(host, debate))
    ann.submit(debate=debate, text="A draft")
    assert host.read("attendance", debate=debate) == before
    ann.say(debate, "Run them")
    after = host.read("attendance", debate=debate)
    assert after["not_joined"] == ["Ivy"]
    assert [(p["name"], p["invited_as"], p["has_posted"]) for p in after["people"]] == [
        ("Ann", "Ann Lee", True),
        ("Hana", None, False),
    ]


def test_a_report_waits_in_private_until_a_host_acts(host, ann, debate):
    claims = [host.say(debate, text) for text in ("Harmless", "Nasty")]
    feed = ann.read("feed", debate=debate)
    harmless, _nasty = (ann.report(target=claim, reason="Look")["id"] for claim in claims)
    assert ann.read("feed", debate=debate) == feed
    waiting = host.read("reports", debate=debate)["reports"]
    assert {(r["text"], r["reported_by"]) for r in waiting} == {("Harmless", "Ann"), ("Nasty", "Ann")}
    host.dismiss_report(report=harmless)
    host.conceal(target=claims[1], reason="Abuse")
    assert host.read("reports", debate=debate)["reports"] == []
    assert [(n["action"], n["by"]) for n in ann.read("notices", debate=debate)["notices"]] == [
        ("concealed", "Hana")
    ]


def test_removal_is_logged_keeps_their_words_and_can_be_undone(host, ann, debate):
    claim = ann.say(debate, "Run them")
    assert host.post("remove_member", debate=debate, name="Hana", reason="Tired").status_code == 409
    host.remove_member(debate=debate, name="Ann", reason="Rude")
    host.say(debate, "Behind her back", reply_to=claim)
    assert ann.read("inbox")["items"] == ann.read("debates")["debates"] == []
    assert host.read("claim", claim=claim)["author"] == "Ann"
    host.readmit(debate=debate, name="Ann", reason="Sorry")
    log = ann.read("notices", debate=debate)["notices"]
    assert [(n["action"], n["person"]) for n in log] == [("removed", "Ann"), ("readmitted", "Ann")]
    assert len(ann.read("inbox")["items"]) == 1


def test_the_inbox_tells_of_each_thing_once(host, ann, debate):
    def base(claim):
        return ann.read("history", claim=claim)["heads"][0]

    claim = ann.say(debate, "Run them")
    ann.say(debate, "To myself", reply_to=claim)
    reply = host.say(debate, "Quite so", reply_to=claim, relation="supports")
    doubt = host.accept(host.challenge(target=claim, text="Who pays"))
    proposal = host.propose(claim=claim, text="Run some", base=base(claim))["id"]
    items = {item["id"]: item["type"] for item in ann.read("inbox")["items"]}
    assert items == {reply: "reply", doubt: "challenge", proposal: "proposal"}
    ann.clear_inbox(items=list(items))
    host.revise(claim=reply, text="Very much so", base=base(reply))
    host.file_reply(claim=reply, relation="qualifies")
    assert ann.read("inbox")["items"] == []
    assert "Very much so" in [item["text"] for item in ann.read("inbox", seen=True)["items"]]


def contested(host, ann, debate):
    claim = host.say(debate, "Run them")
    ann.accept(ann.challenge(target=claim, text="Nobody rides"))
    return claim


def test_a_subtopics_opener_can_undo_only_their_own_closing(host, ann, debate):
    child = ann.open_subtopic(dispute=contested(host, ann, debate), reasons_shown=True)["id"]
    ann.close_debate(debate=child)
    ann.reopen_debate(debate=child)
    host.close_debate(debate=child)
    assert "Only a host" in problem(ann.post("reopen_debate", debate=child))


def test_a_subtopic_never_asks_words_that_its_opener_was_not_shown(host, ann, debate):
    claim = contested(host, ann, debate)
    shown = ann.read("suggest_subtopic", dispute=claim)["wording"]
    host.revise(claim=claim, text="Ann is a thief", base=shown)
    refused = ann.post("open_subtopic", dispute=claim, reasons_shown=True, wording=shown)
    assert "have changed" in problem(refused)


def test_a_report_of_quoted_words_is_about_whoever_wrote_them(host, ann, debate):
    claim = contested(host, ann, debate)
    ann.report(target=ann.open_subtopic(dispute=claim, reasons_shown=True)["id"], reason="Rude")
    (report,) = host.read("reports", debate=debate)["reports"]
    assert (report["target"], report["author"]) == (claim, host.read("account")["name"])


def test_both_ends_of_a_contradiction_are_marked_alike(host, ann, debate):
    cats, dogs = host.say(debate, "Cats are best"), ann.say(debate, "Dogs are best")
    ann.link(source=dogs, kind="contradicts", target=cats)
    listed = ann.read("outline", debate=debate, only="disputed")["claims"]
    assert {claim["id"]: claim["disputed"] for claim in listed} == {cats: True, dogs: True}


def test_a_concealed_debate_takes_no_new_words(host, debate):
    host.conceal(target=debate, reason="Rude")
    assert "has concealed" in problem(host.post("brief", debate=debate, briefing="More"))
    assert "has concealed" in problem(host.post("reword_question", debate=debate, question="Other?"))
