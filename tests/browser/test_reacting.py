"""Reacting where one reads, and on the screen that deals points."""

import pytest
from playwright.sync_api import expect

from tests.helpers import accept, say


def yours(arena, person, claim):
    return arena.participant(person.name).reactions(claim).wordings[0].yours


def test_one_tap_reacts_in_place_and_another_changes_it(pia, arena, ann, debate):
    _result, reason = accept(ann, ann.submit(debate, "Nurses walk home because the buses stop.")).claims
    pia.go(f"/d/{debate}")
    pia.piece("the buses stop").click()
    for label, answer in (("Agree", "agree"), ("Not sure", "pass")):
        pia.button(label).click()
        expect(pia.page.locator("[aria-pressed=true]")).to_have_text([label])
        assert (pia.here, yours(arena, pia, reason.id)) == (debate, answer)
    expect(pia.button("Not sure")).to_be_focused()
    expect(pia.page.locator("[data-ballots]")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_newcomer_is_dealt_each_point_once(visitor, arena, ann, debate, scripts):
    claims = {text: say(ann, debate, text) for text in ("Fares rose", "Buses are late", "Stops are dark")}
    pia, dealt = visitor(java_script_enabled=scripts), {}
    pia.go(f"/d/{debate}")
    pia.follow("Agree or disagree")
    pia.field("Your name").fill(pia.name)
    pia.field("Your name").press("Enter")
    for label, answer in (("Disagree", "disagree"), ("Skip", None), ("Agree", "agree")):
        dealt[claims.pop(pia.page.locator(".focus .words").inner_text())] = answer
        expect(pia.button(label)).to_be_in_viewport(ratio=1)
        pia.press(label)
    pia.sees("You have seen everything that others have said.")
    assert {claim: yours(arena, pia, claim) for claim in dealt} == dealt
