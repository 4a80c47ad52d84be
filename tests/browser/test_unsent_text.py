"""What someone has typed is theirs until it is sent."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PASSWORD
from tests.helpers import say

UNSENT = "Half a thought, 一半的想法"


@pytest.fixture
def box(pia, debate):
    pia.go(f"/d/{debate}")
    box = pia.field("What do you think?")
    box.fill(UNSENT)
    return box


def test_it_survives_navigation_and_reload_and_is_gone_once_sent(pia, box, debate):
    pia.tab("Map")
    pia.tab("Discussion")
    expect(box).to_have_value(UNSENT)
    pia.page.reload()
    expect(box).to_have_value(UNSENT)
    pia.press("Continue")
    pia.go(f"/d/{debate}")
    expect(box).to_have_value("")


def test_it_survives_an_expired_login(pia, box, debate):
    pia.may_be_refused(401)
    pia.page.context.clear_cookies(name="arena_login")
    pia.press("Continue")
    expect(pia.field("Your words")).to_have_value(UNSENT)
    pia.page.fill("[name=login_name]", pia.name)
    pia.page.fill("[name=login_password]", PASSWORD)
    pia.press("Sign in and send it")
    expect(pia.page.locator(".whole-text .words")).to_have_text(UNSENT)
    pia.go(f"/d/{debate}")
    expect(box).to_have_value("")


def test_it_waits_for_its_author_to_sign_in_again(pia, box):
    pia.page.context.clear_cookies(name="arena_login")
    pia.page.reload()
    pia.follow("Sign in")
    pia.page.fill("[name=name]", pia.name)
    pia.page.fill("[name=password]", PASSWORD)
    pia.press("Sign in")
    expect(box).to_have_value(UNSENT)


def test_the_next_person_at_a_shared_computer_does_not_find_it(pia, box, debate):
    pia.page.context.clear_cookies(name="arena_login")
    pia.name += " neighbour"
    pia.signed_up().go(f"/d/{debate}")
    expect(box).to_have_value("")


def test_it_stays_with_its_own_claim_and_opens_its_fold(pia, ann, debate):
    first, second = say(ann, debate, "Night buses run empty"), say(ann, debate, "Taxis are dear")
    box = pia.page.get_by_label("What does the evidence say?")
    pia.go(f"/c/{first}#add-evidence")
    box.fill(UNSENT)
    pia.go(f"/c/{second}")
    expect(box).to_have_value("")
    pia.go(f"/c/{first}")
    expect(box).to_be_visible()
    expect(box).to_have_value(UNSENT)
