"""The machine's suggestions, from two people's unlinked claims to a dispute."""

from playwright.sync_api import expect

from tests.features.findings.working import compare_all
from tests.helpers import say


def test_two_peoples_unlinked_conflicting_claims_become_a_dispute(visitor, host, debate):
    pia, quinn = visitor("Pia").signed_up(), visitor("Quinn", language="zh").signed_up()
    quinn.go(f"/d/{debate}")
    quinn.say("Night buses are safe")
    quinn.publish()
    quinn.go(f"/d/{debate}/disputes")
    pia.go(f"/d/{debate}")
    pia.say("Night buses are not safe")
    pia.publish()

    tray = quinn.page.locator("#tray")
    tray.locator("summary").click()
    expect(tray.locator("[data-finding]")).to_contain_text("Night buses are not safe")
    quinn.follow("Refresh the page")
    suggestion = quinn.page.locator("#suggested [data-finding]")
    expect(suggestion).to_contain_text(quinn.words("The machine thinks that these may conflict"))
    assert sorted(suggestion.locator(".words").all_inner_texts()) == [
        "Night buses are not safe",
        "Night buses are safe",
    ]
    expect(quinn.page.locator("[data-dispute]")).to_have_count(0)

    quinn.press("They conflict")
    dispute = quinn.page.locator("[data-dispute]")
    expect(dispute).to_contain_text("Night buses are safe")
    expect(dispute).to_contain_text("Night buses are not safe")
    assert [link.maker for link in host.whole_debate(debate).relations] == [quinn.name]

    pia.go(f"/d/{debate}/disputes")
    pia.sees("Compared {compared:,} of {pairs:,} pairs.", compared=1, pairs=1)
    pia.press("They do not conflict")
    pia.sees("rejected by {name}", name=pia.name)


def test_a_reader_folds_two_claims_and_parts_them_again(pia, ann, bob, debate):
    say(ann, debate, "Taxis are dear")
    say(bob, debate, "taxis are dear!")
    compare_all(ann)
    pia.go(f"/d/{debate}")
    shown = pia.page.locator("#outline a.piece").filter(visible=True)
    pia.go(f"/d/{debate}/findings?kind=same")
    pia.press("Fold them together for me")
    pia.go(f"/d/{debate}")
    expect(shown).to_have_count(1)
    pia.page.locator("[data-folded] summary").click()
    expect(shown).to_have_count(2)
    pia.go(f"/d/{debate}/findings?kind=same")
    pia.press("Read them apart again")
    pia.go(f"/d/{debate}")
    expect(shown).to_have_count(2)
