"""The map and the projector."""

import pytest
from playwright.sync_api import expect

from arena.core.paging import PAGE_SIZE
from tests.helpers import accept, publish, say

LOOKS = """(nodes) => nodes.map((node) => {
    const words = getComputedStyle(node.querySelector(".words"));
    return [node.offsetWidth, getComputedStyle(node).borderTopWidth, words.font, words.color];
})"""


def test_boxes_are_alike_and_an_answer_never_hangs_under_its_rival(visitor, ann, bob, debate):
    run, taxis = (
        say(by, debate, text, position=True) for by, text in ((ann, "Run them"), (bob, "Pay taxis"))
    )
    ann.link(taxis, "contradicts", run)
    say(bob, debate, "Nurses need them", reply_to=run, relation="supports")
    publish(bob, bob.challenge(run, "Nobody " + "at all " * 30 + "would ride"))
    reader = visitor(width=1280)
    reader.go(f"/d/{debate}/map")
    assert len({tuple(look) for look in reader.page.locator(".node").evaluate_all(LOOKS)}) == 1
    expect(reader.page.locator("#map > .tree > li")).to_have_count(2)
    expect(reader.page.locator(".across")).to_contain_text("Disagrees with Run them · says Ann")
    replies = reader.page.locator(".tree .tree .node")
    assert sorted(replies.locator(".stance").all_inner_texts()) == ["agrees", "doubts it"]
    assert (
        len(set(replies.evaluate_all("nodes => nodes.map(node => getComputedStyle(node).borderColor)"))) == 2
    )


@pytest.mark.parametrize("width", [360, 1366])
def test_every_claim_is_reached_by_opening_nodes_and_by_search(visitor, host, ann, bob, debate, width):
    tops = [say(ann, debate, f"Route {number} runs empty") for number in range(PAGE_SIZE + 1)]
    for top in tops:
        publish(bob, bob.challenge(top, "It was full on Friday"))
    for number in range(6):
        say(bob, debate, f"Ward {number} walks", reply_to=tops[0])
    deepest = tops[1]
    for depth in range(4):
        deepest = accept(ann, ann.submit(debate, f"Level {depth} is dark", reply_to=deepest)).claims[0].id
    reader = visitor(width=width)
    reader.go(f"/d/{debate}/map")
    shown, more = reader.page.locator("#map [data-claim]"), reader.page.locator("#map .more a")
    while more.count():
        before = shown.count()
        more.first.click()
        expect(shown).not_to_have_count(before)
        expect(reader.page.locator(".htmx-settling, .htmx-added")).to_have_count(0)
    ids = shown.evaluate_all("pieces => pieces.map(piece => piece.dataset.claim)")
    assert sorted(ids) == sorted(claim.id for claim in host.whole_debate(debate).claims)

    reader.page.get_by_role("searchbox").fill("Level 3")
    reader.press("Search")
    reader.read("Level 3")
    reader.follow("See it on the map")
    reader.follow("What it replies to")
    expect(reader.page.locator("#map > .tree .words")).to_have_text(["Level 3 is dark"])


def test_the_projector_shows_one_thing_at_a_time(visitor, arena, host, ann, debate):
    teacher, pupil = visitor("Teacher", width=1280).signed_up(), visitor()
    host.add_host(debate, teacher.name)
    teacher.go(f"/d/{debate}/host")
    teacher.follow("Projector view")
    teacher.press("Make a join code")

    pupil.go("/")
    pupil.field("Join code").fill(teacher.page.locator(".code").inner_text())
    pupil.press("Join")
    pupil.field("Your name").fill(pupil.name)
    pupil.press("Join")
    pupil.say("Taxis are dear")
    pupil.publish()
    say(ann, debate, "Buses are late")

    teacher.follow("Posts")
    post = teacher.page.locator(".slide .words")
    first = post.inner_text()
    with teacher.page.expect_navigation():
        teacher.page.keyboard.press("ArrowRight")
    assert {first, post.inner_text()} == {"Taxis are dear", "Buses are late"}

    poll = host.poll(host.open_poll(debate, "Which?", ["Bus", "Taxi"]))
    for name in (teacher.name, "A", "B", "C", "D"):
        arena.participant(name).vote(poll.id, poll.options[0].id)
    teacher.follow("Polls")
    expect(teacher.page.locator("[data-ballots]")).to_have_count(0)
    teacher.press("Close the poll for good, and show the result")
    assert sorted(teacher.page.locator("[data-ballots]").all_inner_texts()) == ["0", "0", "5"]
