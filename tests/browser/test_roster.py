"""From a pasted table to printed slips."""

from playwright.sync_api import expect


def test_a_pasted_table_is_checked_and_corrected_before_anyone_is_invited(pia, host, debate):
    host.add_host(debate, pia.name)
    pia.go(f"/d/{debate}/host")
    pasted = pia.page.locator("#invite [name=text]")
    pasted.fill("Surname\tForename\nHaddad\tMia\nBrandt\tLeo\nHaddad\tMia")
    pia.press("Check the names")
    pia.sees("Line {n}", n=4)
    expect(pia.field("Names to invite")).to_have_value("Mia Haddad\nLeo Brandt")
    assert ("Haddad" in pia.page.url, host.invitations(debate).unused) == (False, [])

    pia.field("Names to invite").fill("Mia Haddad\nLeo Brandt\nMia R Haddad")
    pia.press("Make invitations")
    expect(pia.page.locator(".slips li")).to_have_count(3)
    pia.go(f"/d/{debate}/host")
    expect(pasted).to_have_value("")
