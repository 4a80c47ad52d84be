from playwright.sync_api import expect

from tests.helpers import say


def test_a_host_sends_feedback_and_its_recipient_comes_back_to_it(visitor, arena):
    hana, ben = visitor("Hana").signed_up(), visitor("Ben", language="zh").signed_up()
    host, pupil = arena.participant(hana.name), arena.participant(ben.name)
    debate = host.ask("Night buses?")
    say(pupil, debate, "Run them")

    hana.go(f"/people/{debate}/{pupil.account().id}")
    hana.unfold("Give feedback on this post")
    hana.field("Your feedback on this post").fill("Say who would pay.")
    hana.open(hana.button("Send the feedback").first)
    expect(hana.page.locator("#feedback .post")).to_contain_text("Say who would pay.")
    with hana.page.expect_download() as download:
        hana.link("Download who posted what as CSV").click()
    assert "Run them" in download.value.path().read_text("utf-8-sig")

    host.open_poll(debate, "Which route?", ["North", "South"])
    ben.go("/")
    ben.open(ben.page.locator("header .dot"))
    expect(ben.page.locator("#new [data-news=feedback]")).to_contain_text("Say who would pay.")
    ben.open(ben.page.locator("#new [data-news=poll] .post-actions a"))
    expect(ben.main).to_contain_text("Which route?")
    expect(ben.page.locator("header .dot")).to_have_count(0)

    ben.go("/account")
    ben.follow("Read everything you have written")
    expect(ben.main.locator(".words")).to_have_text(["Run them", "Say who would pay."])
