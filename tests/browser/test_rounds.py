"""Two pupils write first, and then read."""

from playwright.sync_api import expect


def seal(pupil, debate, text):
    pupil.go(f"/d/{debate}")
    pupil.sees("Write first, then read.")
    pupil.say(text)
    pupil.sees("Your post will be sealed.")
    pupil.press("Yes, post it")
    pupil.sees("Your post is sealed.")


def test_a_round_with_two_pupils_and_a_host(visitor, pia, host, debate):
    teacher = visitor("Teacher", width=1280, timezone_id="Asia/Kolkata").signed_up()
    mei = visitor("Mei", language="zh").signed_up()
    host.add_host(debate, teacher.name)
    teacher.go(f"/d/{debate}/host")
    teacher.unfold("Open a round")
    teacher.field("Reveal the posts at").fill("2099-03-01T09:00")
    teacher.press("Open the round")
    assert teacher.page.locator("#round time").get_attribute("datetime").startswith("2099-03-01T03:30")

    seal(pia, debate, "A hasty thought")
    pia.press("Take it back")
    pia.sees("Is this what you mean?")
    seal(pia, debate, "Nurses need them")
    seal(mei, debate, "夜班车太贵")
    for pupil in (pia, mei):
        pupil.follow("Back to the discussion")
    expect(pia.page.locator("#sealed .words")).to_have_text(["Nurses need them"])
    assert "Nurses" not in mei.page.content()

    teacher.press("Reveal all posts now")
    expect(pia.page.locator("#tray [role=status]")).to_have_text("New posts")
    mei.page.reload()
    for reader in (teacher, mei):
        expect(reader.page.locator("#outline .post")).to_have_count(2)
        expect(reader.page.locator("#outline .post", has_text="Nurses need them")).to_contain_text(pia.name)
        expect(reader.page.locator("#round")).to_have_count(0)
