"""What a host does about abuse and about time."""

from playwright.sync_api import expect

from tests.helpers import say


def test_a_report_leads_to_concealing_and_the_log_to_restoring(visitor, pia, host, bob, debate):
    teacher = visitor("Teacher").signed_up()
    host.add_host(debate, teacher.name)
    pia.go(f"/c/{say(bob, debate, 'You are all fools')}")
    pia.unfold("Report abuse")
    pia.field("What is wrong with it?").fill("It insults us")
    pia.press("Send to the hosts")

    teacher.go(f"/d/{debate}/host")
    teacher.sees("It insults us")
    teacher.unfold("Conceal the text")
    teacher.field("Why?").fill("An insult")
    teacher.press("Conceal it")
    pia.page.reload()
    pia.sees("{name} concealed a text", name=teacher.name)
    assert "fools" not in pia.page.content()

    teacher.follow("What hosts have concealed")
    teacher.unfold("Show it again (host)")
    teacher.field("Why?").fill("It was a quotation")
    teacher.press("Show it again")
    pia.page.reload()
    pia.sees("You are all fools")


def test_a_closing_time_is_given_and_shown_in_the_hosts_own_zone(visitor, host, debate):
    teacher = visitor("Teacher", timezone_id="Asia/Kolkata").signed_up()
    host.add_host(debate, teacher.name)
    teacher.go(f"/d/{debate}/host")
    teacher.unfold("Set a closing time")
    teacher.field("Close the debate at").fill("2099-03-01T09:00")
    teacher.press("Save")
    shown = teacher.page.locator(".debate-head time")
    assert shown.get_attribute("datetime").startswith("2099-03-01T03:30")
    expect(shown).to_contain_text("9:00")
