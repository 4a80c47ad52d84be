"""Only a deliberate press publishes, and it publishes once."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import texts_in

THREE_THINGS = "Nurses walk home because the buses stop."


@pytest.fixture
def pia(pia, debate):
    pia.go(f"/d/{debate}")
    return pia


def count_submissions(page):
    """From now on forms are counted instead of sent. A submission starts within its key press."""
    page.evaluate("""() => {
        window.submissions = 0;
        addEventListener("submit", (event) => {
            if (!event.defaultPrevented) window.submissions += 1;
            event.preventDefault();
        });
    }""")
    return lambda: page.evaluate("submissions")


def test_enter_on_arrival_is_not_consent(pia):
    pia.say("Night buses run empty")
    submissions = count_submissions(pia.page)
    pia.page.keyboard.press("Enter")
    assert submissions() == 0
    pia.button("Yes, post it").click()
    assert submissions() == 1


@pytest.mark.parametrize("scripts", [True, False])
def test_enter_on_an_answer_neither_confirms_nor_joins(visitor, host, debate, scripts):
    host.require_each_answer(debate)
    pia = visitor(java_script_enabled=scripts).signed_up()
    pia.go(f"/d/{debate}")
    pia.say(THREE_THINGS)
    posted = []
    pia.page.on("request", lambda sent: sent.method == "POST" and posted.append(sent.url.rpartition("/")[2]))
    for answer in pia.field("Yes, I mean this").all():
        answer.check()
        answer.press("Enter")
    pia.press("Post it if every piece has a yes")
    assert posted == ["confirm"]
    assert texts_in(host, debate) == ["Nurses walk home", "the buses stop"]


def test_one_missing_answer_publishes_nothing_and_keeps_the_others(pia, host, debate):
    host.require_each_answer(debate)
    pia.say(THREE_THINGS)
    for answer in pia.field("Yes, I mean this").all()[:2]:
        answer.check()
    pia.press("Post it if every piece has a yes")
    pia.sees("Each piece needs its own yes. Nothing has been posted.")
    assert [answer.is_checked() for answer in pia.field("Yes, I mean this").all()] == [True, True, False]
    assert texts_in(host, debate) == []


def test_a_distorted_text_can_be_reworded_or_left(pia, host, debate):
    pia.say("Night buses run empty")
    pia.unfold("That is not what I mean: change it")
    pia.field("Or say it in other words").fill("Some night buses run empty")
    pia.button("Use these words").click()
    expect(pia.page.locator(".whole-text")).to_contain_text("Some night")
    pia.press("Keep it for later")
    assert texts_in(host, debate) == []
    pia.follow("Inbox")
    pia.read("Some night buses run empty")
    pia.press("Take it up again")
    pia.publish()
    assert texts_in(host, debate) == ["Some night buses run empty"]


def test_enter_during_composition_submits_nothing(pia, ann, debate):
    pia.go(f"/d/{debate}/claims")
    box = pia.page.get_by_role("searchbox")
    box.focus()
    submissions = count_submissions(pia.page)
    devtools = pia.page.context.new_cdp_session(pia.page)
    devtools.send("Input.imeSetComposition", {"text": "gongjiao", "selectionStart": 8, "selectionEnd": 8})
    pia.page.keyboard.press("Enter")
    assert submissions() == 0
    devtools.send("Input.insertText", {"text": "公交"})
    expect(box).to_have_value("公交")
    pia.page.keyboard.press("Enter")
    assert submissions() == 1


def test_a_double_click_writes_once(pia, arena, host, debate):
    def twice(label):
        """A browser may drop the first of two quick requests, so here the first is sure to arrive."""
        button = pia.button(label)
        sent = button.evaluate("""async (button) => {
            const body = new URLSearchParams(new FormData(button.form, button));
            return (await fetch(button.form.action, { method: "POST", body, redirect: "manual" })).type;
        }""")
        assert sent == "opaqueredirect"
        with pia.page.expect_navigation():
            button.dblclick()

    pia.field("What do you think?").fill("Night buses run empty")
    twice("Continue")
    assert len(arena.participant(pia.name).drafts().drafts) == 1
    twice("Yes, post it")
    expect(pia.page.locator("#yours .words")).to_have_text("Night buses run empty")
    assert texts_in(host, debate) == ["Night buses run empty"]
