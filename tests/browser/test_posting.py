"""Saying something takes few taps, fits a phone, and survives Back and a second tab."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import texts_in

THREE_SENTENCES = {
    "en": "We should ban them because people watch videos. My cousin's school did it. It took a week.",
    "zh": "上课总有人看视频，所以学校应该禁止手机。我表哥的学校已经禁了。大家一周就习惯了。",
}


@pytest.mark.parametrize("language", THREE_SENTENCES)
@pytest.mark.parametrize(("signed_in", "taps"), [(True, 3), (False, 5)])
def test_the_taps_that_a_post_takes(visitor, host, debate, language, signed_in, taps):
    """A newcomer's count has their name, and a side as well."""
    host.name_sides(debate, ["Yes", "No", "It depends"])
    host.brief(debate, "Give **one** reason, and reply to someone who thinks differently.")
    pia = visitor(language=language, has_touch=True, is_mobile=True)
    pia.page.set_viewport_size({"width": 360, "height": 700})
    (pia.signed_up() if signed_in else pia).go(f"/d/{debate}")
    tapped = []

    def tap(control, typing=""):
        expect(control).to_be_in_viewport(ratio=1)
        control.tap()
        tapped.append(control)
        pia.page.keyboard.insert_text(typing) if typing else None

    tap(pia.field("What do you think?"), THREE_SENTENCES[language])
    if not signed_in:
        tap(pia.page.get_by_label("It depends"))
        tap(pia.field("Your name"), pia.name)
    tap(pia.button("Continue"))
    expect(pia.page.locator(".propositions > li")).to_have_count(5)
    expect(pia.page.locator(".whole-text")).to_be_in_viewport(ratio=1)
    expect(pia.button("Post it as one piece")).to_be_in_viewport(ratio=1)
    assert texts_in(host, debate) == []
    tap(pia.button("Yes, post it in these pieces"))

    expect(pia.page.locator("#yours .words")).to_have_text(THREE_SENTENCES[language])
    expect(pia.page.locator("#yours .words")).to_be_in_viewport()
    assert (len(tapped), len(texts_in(host, debate))) == (taps, 4)


def test_back_after_rephrasing_and_posting_leads_to_the_post(pia, debate):
    pia.go(f"/d/{debate}")
    pia.say("Night buses run empty")
    first = pia.page.url
    pia.unfold("Edit my text")
    pia.field("Your text").fill("Some night buses run empty")
    pia.button("Use these words").click()
    expect(pia.page.locator(".whole-text")).to_contain_text("Some night")
    pia.publish()
    for go in (pia.page.go_back, lambda: pia.go(first)):
        go()
        pia.follow("See it in the discussion")
        expect(pia.page.locator("#yours .words")).to_have_text("Some night buses run empty")


def test_a_stale_tab_joins_nothing(pia, arena, debate):
    pia.may_be_refused(409)
    pia.go(f"/d/{debate}")
    pia.say("Fares rose. Buses are late. Stops are dark. Taxis are dear.")
    me, draft = arena.participant(pia.name), pia.here
    edited = me.join(draft, 1)
    pia.unfold("That is not what I mean: change the pieces")
    pia.button("Join {first} and {second}", first=2, second=3).click()
    pia.sees("The pieces were changed elsewhere, perhaps in another tab. Look at them again.")
    assert me.draft(draft) == edited


def test_a_draft_can_be_discarded(pia, arena, debate):
    pia.go(f"/d/{debate}")
    pia.say("Night buses run empty")
    pia.press("Discard it")
    assert arena.participant(pia.name).drafts().drafts == []
