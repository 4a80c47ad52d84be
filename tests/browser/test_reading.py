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
    box, tray = pia.field("Say something new"), pia.page.locator("#tray")
    box.press_sequentially("Half a")
    pia.page.evaluate("scrollTo(0, 300)")
    before = pia.page.evaluate(WHERE_EVERYTHING_IS)
    expect(tray).to_be_hidden()

    say(bob, debate, "Taxis are dear")
    expect(tray.get_by_role("status")).to_have_text("New contributions")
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
    shown = pia.page.locator("#outline a.words")
    expect(shown).to_have_count(PAGE_SIZE)
    pia.link("Show more").press("Enter")
    expect(shown.nth(PAGE_SIZE)).to_be_focused()
    assert sorted(shown.all_inner_texts()) == texts

    pia.page.get_by_role("searchbox").fill("103")
    pia.press("Search")
    expect(pia.main.locator("a.words")).to_have_text(["Route 103 runs empty"])

    pia.go(f"/d/{debate}")
    pia.follow("Show me one I haven't seen")
    first = pia.here
    pia.follow("Show me one I haven't seen")
    second = pia.here
    assert second != first
    pia.reply("It was full on Friday", "I disagree")
    assert [dispute.id for dispute in host.disputes(debate).disputes] == [second]


def looks(cards):
    return cards.evaluate_all("""(cards) => cards.map((card) => {
        const { width, height } = card.getBoundingClientRect();
        const box = getComputedStyle(card), words = getComputedStyle(card.querySelector(".words"));
        return [Math.round(width), Math.round(height), box.background, box.border, words.font, words.color];
    })""")


def test_answers_and_sides_look_alike_however_they_have_fared(visitor, ann, bob, debate):
    short = say(ann, debate, "Run them", position=True)
    say(bob, debate, "Spend the money on " + "very " * 60 + "cheap taxis", position=True)
    publish(bob, bob.challenge(short, "Nobody " + "at all " * 30 + "would ride"))
    reader = visitor(width=1280)

    reader.go(f"/d/{debate}")
    first, second = looks(reader.page.locator(".answers .card"))
    assert first == second
    expect(reader.page.locator(".answers .tag")).to_have_count(0)
    reader.tab("Disputes")
    first, second = looks(reader.page.locator(".sides .card"))
    assert first == second
    expect(reader.page.locator(".sides .tag")).to_have_text(["Challenge"])


def test_a_posts_pieces_stay_together_above_their_replies(pia, ann, bob, debate):
    result, _reason = accept(ann, ann.submit(debate, "Nurses walk home because the buses stop.")).claims
    publish(bob, bob.challenge(result.id, "Most of them drive"))
    pia.go(f"/d/{debate}")
    pia.unfold("Replies to")
    expect(pia.page.locator("#outline a.words")).to_have_text(
        ["Nurses walk home", "the buses stop", "Most of them drive"]
    )
    expect(pia.page.locator(".replies .tag")).to_have_text(["Challenge"])
