"""A class through two lessons, with the homework between them on other devices."""

import csv
import io

from playwright.sync_api import expect

from tests.browser.people import PASSWORD

QUESTION = "Should phones be banned at school?"
ROSTER = "First name\tLast name\nBen\tOkafor\n雨桐\t李\nHugo\tSilva"


def make_class(teacher, name, roster):
    """Returns the group, and the link on each slip."""
    teacher.go("/")
    teacher.unfold("Make a group")
    teacher.field("The group's name").fill(name)
    teacher.press("Make it")
    group = teacher.here
    teacher.page.locator("#invite [name=text]").fill(roster)
    teacher.press("Check the names")
    teacher.press("Make invitations")
    return group, slips_shown(teacher)


def slips_shown(teacher):
    return {
        slip.locator("h2").inner_text(): slip.locator("a.address").get_attribute("href")
        for slip in teacher.page.locator(".slips li").all()
    }


def ask(teacher, group, question):
    teacher.go(f"/g/{group}")
    teacher.follow("Ask this group a question")
    teacher.field("The question").fill(question)
    teacher.page.check("[name=visibility][value=private]")
    teacher.press("Open the debate")
    return teacher.here


def enter(pupil, slip, name, button="I am {name}"):
    pupil.go(slip)
    pupil.sees("This is for {name}. Not you?", name=name)
    pupil.press(button, name=name)
    expect(pupil.page.locator("a.who")).to_have_text(name)
    return pupil


def seal(pupil, question, text):
    pupil.open(pupil.page.get_by_role("link", name=question))
    pupil.say(text)
    pupil.press("Yes, post it")
    pupil.sees("Your post is sealed.")


def vote(pupil, poll, option):
    pupil.go(f"/p/{poll}")
    pupil.page.get_by_label(option, exact=True).check()
    pupil.press("Vote")


def test_a_class_through_two_lessons_on_changing_devices(visitor, arena):
    teacher = visitor("Teacher", width=1280).signed_up()
    group, slips = make_class(
        teacher, "Class 9A", "First name\tLast name\nBen\tOkafor\n雨桐\t李\nHugo\tSilva"
    )
    assert slips.keys() == {"Ben Okafor", "李雨桐", "Hugo Silva"}
    debate = ask(teacher, group, QUESTION)
    poll = arena.participant(teacher.name).open_poll(debate, "Ban them?", ["Ban", "Allow"])
    teacher.tab("Host")
    teacher.unfold("Open a round")
    teacher.press("Open the round")

    # The first lesson, in which Hugo takes over Ben's school laptop.
    laptop = enter(visitor(width=1280), slips["Ben Okafor"], "Ben Okafor", "Join")
    seal(laptop, QUESTION, "Phones distract everyone")
    vote(laptop, poll, "Ban")
    phone = enter(visitor(language="zh"), slips["李雨桐"], "李雨桐", "Join")
    seal(phone, QUESTION, "放学后我需要用手机联系家人")
    enter(laptop, slips["Hugo Silva"], "Hugo Silva")
    laptop.go(f"/d/{debate}")
    assert "distract" not in laptop.page.content()
    teacher.press("Reveal all posts now")
    teacher.go(f"/g/{group}")
    teacher.open(teacher.page.locator("#people").get_by_role("link", name="Ben Okafor"))
    teacher.sees("Phones distract everyone")
    teacher.page.get_by_label("Your feedback to Ben Okafor").fill("Give one example")
    teacher.press("Send the feedback")

    # Homework: Ben on his own phone, and Yutong, who has lost her slip, on a tablet.
    ben = enter(visitor(), slips["Ben Okafor"], "Ben Okafor")
    ben.go("/inbox")
    ben.sees("Give one example")
    vote(ben, poll, "Allow")
    ben.go(f"/d/{debate}")
    ben.say("@李雨桐 could ring from the office")
    ben.publish()
    teacher.go(f"/g/{group}")
    teacher.page.locator("#people li", has_text="李雨桐").locator("summary").first.click()
    teacher.press("Give a new slip")
    tablet = enter(visitor(language="zh", width=768), slips_shown(teacher)["李雨桐"], "李雨桐")
    tablet.go("/inbox")
    tablet.sees("could ring from the office")
    phone.page.reload()
    expect(phone.page.locator("body")).to_contain_text(phone.words("That was me"))

    # The second lesson: a new question without new invitations, and the first one for another class.
    teacher.go(f"/p/{poll}")
    teacher.unfold("Close the poll")
    teacher.press("Close it for good")
    counted = arena.participant(teacher.name).results(poll).current.count
    assert {each.text: each.ballots for each in counted.options if each.ballots} == {"Allow": 1}
    second = ask(teacher, group, "Is homework worth it?")
    ben.go("/account")
    ben.page.fill("[name=password]", PASSWORD)
    ben.press("Set my password")
    ben.go(f"/d/{second}")
    ben.say("It helps me remember")
    ben.publish()
    finder = visitor()
    finder.may_be_refused(404)
    assert finder.go(slips["Ben Okafor"]).status == 404

    other, other_slips = make_class(teacher, "Class 9B", "Ben Okafor")
    teacher.go(f"/d/{debate}/host")
    teacher.unfold("Copy the set-up")
    teacher.field("For which group?").select_option(other)
    teacher.press("Make the copy")
    namesake = enter(finder, other_slips["Ben Okafor"], "Ben Okafor", "Join")
    namesake.open(namesake.page.get_by_role("link", name=QUESTION))
    assert namesake.here == teacher.here != debate
    assert "distract" not in namesake.page.content()
    namesake.tab("Polls")
    namesake.sees("Ban them?")

    teacher.go(f"/g/{group}")
    with teacher.page.expect_download() as download:
        teacher.link("Download who posted what as CSV").click()
    rows = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert [(row["Name"], row["Text"]) for row in rows if not row["Role"]] == [
        ("Ben Okafor", "Phones distract everyone"),
        ("Ben Okafor", "'@李雨桐 could ring from the office"),
        ("Ben Okafor", "It helps me remember"),
        ("Hugo Silva", ""),
        ("李雨桐", "放学后我需要用手机联系家人"),
    ]
