"""Taking part without JavaScript, and without a pointer."""

from tests.browser.people import texts_in
from tests.helpers import ballots, say

REMARK = "Nurses walk home because the buses stop."
PIECES = ["Nurses walk home", "the buses stop"]


def test_reading_posting_confirming_and_voting_need_no_javascript(visitor, host, ann, bob, debate):
    claim = say(ann, debate, "Night buses run empty")
    say(bob, debate, "Friday's are full", reply_to=claim)
    poll = host.open_poll(debate, "Which nights?", ["Fridays", "Every night"])
    pia = visitor(java_script_enabled=False)

    pia.go(f"/d/{debate}/map")
    pia.sees("Friday's are full")
    pia.tab("Discussion")
    pia.follow("Read replies")
    pia.sees("Friday's are full")

    pia.go(f"/d/{debate}")
    pia.field("Your name").fill(pia.name)
    pia.say(REMARK)
    pia.publish()
    assert set(PIECES) < set(texts_in(host, debate))

    pia.go(f"/p/{poll}")
    pia.field("Fridays").check()
    pia.press("Vote")
    host.close_poll(poll)
    assert ballots(host.results(poll).current.count.options)["Fridays"] == 1


def tab_to(person, control):
    """Press Tab until the control has the focus, which must show."""
    handle = control.element_handle()
    for _press in range(80):
        person.page.keyboard.press("Tab")
        if handle.evaluate("control => control === document.activeElement"):
            assert handle.evaluate("control => getComputedStyle(control).outlineStyle") == "solid"
            return
    raise AssertionError(f"Tab never reaches {control}")


def enter(person, control):
    tab_to(person, control)
    with person.page.expect_navigation():
        person.page.keyboard.press("Enter")


def test_the_keyboard_is_enough(visitor, host, ann, bob, debate):
    say(bob, debate, "Friday's are full", reply_to=say(ann, debate, "Night buses run empty"))
    poll = host.open_poll(debate, "Which nights?", ["Fridays", "Every night"])
    pia = visitor(width=1280)
    page, keys = pia.page, pia.page.keyboard

    pia.go(f"/d/{debate}")
    for control in (
        pia.link("Read replies"),
        pia.link("Friday's are full"),
        page.locator(".tools summary").first,
    ):
        tab_to(pia, control)
        keys.press("Enter")
    tab_to(pia, pia.field("Your reply"))
    keys.type(REMARK)
    tab_to(pia, page.locator(".tools [name=new_name]").first)
    keys.type(pia.name)
    enter(pia, page.locator(".tools .go-on button").first)
    enter(pia, pia.button("Yes, post it in these pieces"))
    assert set(PIECES) < set(texts_in(host, debate))

    enter(pia, pia.link("Which nights?"))
    tab_to(pia, page.locator("[name=option]").first)
    keys.press("ArrowDown")
    second = page.locator(".choices .words").nth(1).inner_text()
    enter(pia, pia.button("Vote"))
    host.close_poll(poll)
    assert ballots(host.results(poll).current.count.options)[second] == 1
