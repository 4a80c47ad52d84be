"""Finding one's way in a debate while others write in it."""

from playwright.sync_api import expect

from arena.core.paging import PAGE_SIZE
from tests.helpers import accept, publish, say

WHERE_EVERYTHING_IS = """() => [scrollY, ...[...document.querySelectorAll("main *")].map((element) => {
    const { x, y } = element.getBoundingClientRect();
    return [x, y];
})]"""


def test_others_contributions_arrive_without_moving_the_page_or_the_caret(pia, ann, bob, debate):
    for number in range(6):
        say(ann, debate, f"Route {number} runs empty")
    pia.go(f"/d/{debate}")
    box, tray = pia.field("What do you think?"), pia.page.locator("#tray")
    box.press_sequentially("Half a")
    pia.page.evaluate("scrollTo(0, 300)")
    before = pia.page.evaluate(WHERE_EVERYTHING_IS)
    expect(tray).to_be_hidden()

    say(bob, debate, "Taxis are dear")
    expect(tray.get_by_role("status")).to_have_text("New posts")
    assert pia.page.evaluate(WHERE_EVERYTHING_IS) == before
    pia.page.keyboard.type(" thought")
    expect(box).to_have_value("Half a thought")

    tray.locator("summary").click()
    first = tray.get_by_role("link", name="Taxis are dear")
    place = first.bounding_box()
    say(ann, debate, "Cycling is free")
    expect(tray).to_contain_text("Cycling is free")
    assert first.bounding_box() == place

    pia.follow("Refresh the page")
    pia.sees("Taxis are dear")
    expect(box).to_have_value("Half a thought")


def test_a_newcomer_to_a_long_debate_can_page_search_and_reply(pia, arena, host, debate):
    texts = [f"Route {number} runs empty" for number in range(100, 105 + PAGE_SIZE)]
    for number, text in enumerate(texts):
        say(arena.participant(f"Rider {number % 7}"), debate, text)
    pia.go(f"/d/{debate}")
    shown = pia.page.locator("#outline a.piece")
    expect(shown).to_have_count(PAGE_SIZE)
    pia.link("Show more").press("Enter")
    expect(shown.nth(PAGE_SIZE)).to_be_focused()
    assert sorted(shown.all_inner_texts()) == texts

    last = shown.last.inner_text()
    shown.last.click()
    pia.link("More…").scroll_into_view_if_needed()
    pia.follow("More…")
    pia.page.go_back()
    expect(pia.page.locator(".piece.selected")).to_have_text(last)
    expect(pia.page.locator(".piece.selected")).to_be_in_viewport()

    pia.page.get_by_role("searchbox").fill("103")
    with pia.page.expect_navigation():
        pia.page.keyboard.press("Enter")
    expect(pia.main.get_by_role("status")).to_have_text("1 post found")
    pia.link("Reply").last.click()
    pia.reply("It was full on Friday", "I disagree")
    assert [dispute.claims[0].text for dispute in host.disputes(debate).disputes] == ["Route 103 runs empty"]


def looks(cards):
    return cards.evaluate_all("""(cards) => cards.map((card) => {
        const box = getComputedStyle(card), words = getComputedStyle(card.querySelector(".words"));
        return [card.offsetWidth, box.background, box.border, words.font, words.color];
    })""")


def test_sides_look_alike_however_they_have_fared_and_take_turns_on_a_phone(visitor, host, ann, bob, debate):
    host.name_sides(debate, ["Yes", "No"])
    short = say(ann, debate, "Run them", side="Yes")
    say(ann, debate, "Run them hourly", side="Yes")
    for times in (60, 1):
        say(bob, debate, "Spend the money on " + "very " * times + "cheap taxis", side="No")
    publish(bob, bob.challenge(short, "Nobody " + "at all " * 30 + "would ride"))
    reader = visitor(width=1280)

    reader.go(f"/d/{debate}")
    posts = reader.page.locator(".post")
    assert len({tuple(look) for look in looks(posts)}) == 1
    assert len({post.bounding_box()["x"] for post in posts.all()}) == 2
    reader.page.set_viewport_size({"width": 360, "height": 700})
    assert len({post.bounding_box()["x"] for post in posts.all()}) == 1
    assert posts.locator(".side").all_inner_texts() in (["Yes", "No"] * 2, ["No", "Yes"] * 2)
    reader.page.set_viewport_size({"width": 1280, "height": 700})
    reader.tab("Disagreements")
    first, second = looks(reader.page.locator(".quoted"))
    assert first == second


def test_a_post_stands_whole_and_its_replies_open_under_it(pia, ann, bob, debate):
    result, _reason = accept(ann, ann.submit(debate, "Nurses walk home because the buses stop.")).claims
    publish(bob, bob.challenge(result.id, "Most of them drive"))
    pia.go(f"/d/{debate}")
    pia.link("Read replies").click()
    expect(pia.page.locator("#outline .words")).to_have_text(
        ["Nurses walk home because the buses stop.", "Most of them drive"]
    )
    expect(pia.page.locator(".thread .stance")).to_have_text(["doubts it"])
