"""The map, read back from the graph library that draws it."""

import pytest
from playwright.sync_api import expect

from arena.features.reading.map import MOST_NODES
from tests.helpers import accept, publish, say


def graph(person, expression):
    return person.page.locator(".map-canvas").evaluate(f"({{ _cyreg: {{ cy }} }}) => {expression}")


@pytest.fixture
def crowded(ann, bob, debate):
    """Too many claims for one stack, one of them much answered, and a challenged link."""
    said = accept(ann, ann.submit(debate, "Nurses walk home because the buses stop."))
    publish(bob, bob.challenge(said.relations[0].id, "They like the air"))
    for number in range(3):
        say(bob, debate, f"Ward {number} walks", reply_to=said.claims[0].id, relation="supports")
    for number in range(20):
        say(bob, debate, f"Route {number} runs {'very ' * number}empty")
    return debate


def test_every_claim_is_an_equal_box_joined_to_the_question(visitor, host, crowded):
    reader = visitor(width=1280)
    reader.go(f"/d/{crowded}/map")
    claims = {claim.id for claim in host.whole_debate(crowded).claims}
    boxes = graph(
        reader,
        """cy.$(".box").not(".question").map((box) => ({ id: box.id(), ...box.position(), look: [
            box.width(), box.height(),
            ...["background-color", "border-color", "font-size"].map((name) => box.style(name)),
        ] }))""",
    )
    assert {box["id"] for box in boxes} == claims
    assert len({tuple(box["look"]) for box in boxes}) == 1
    width, height = boxes[0]["look"][:2]
    for box in boxes:
        near = [it for it in boxes if abs(it["x"] - box["x"]) < width and abs(it["y"] - box["y"]) < height]
        assert near == [box]
    assert graph(reader, "cy.elements().components().length") == 1
    labels = graph(reader, "cy.edges().map((edge) => edge.data('label')).filter(Boolean)")
    assert sorted(labels) == ["Challenges its link", "Is a reason for", *["Supports"] * 3]
    expect(reader.page.locator("#map-outline [data-node]")).to_have_count(len(claims))


def test_it_pans_zooms_and_opens_a_claim(visitor, crowded):
    reader = visitor(width=1280)
    reader.go(f"/d/{crowded}/map")
    canvas, mouse = reader.page.locator(".map-canvas"), reader.page.mouse
    reader.button("Show all").click()
    whole = graph(reader, "cy.zoom()")
    reader.button("Zoom in").click()
    assert graph(reader, "cy.zoom()") > whole
    canvas.press("-")
    assert graph(reader, "cy.zoom()") == pytest.approx(whole)

    start = graph(reader, "cy.pan().x")
    canvas.press("ArrowLeft")
    by_key = graph(reader, "cy.pan().x")
    assert by_key > start
    canvas.hover(position={"x": 300, "y": 10})
    mouse.down()
    mouse.move(100, 400, steps=5)
    mouse.up()
    assert graph(reader, "cy.pan().x") < by_key

    reader.button("Show all").click()
    box = graph(reader, "cy.$('.box').map((box) => [box.id(), box.renderedPosition()])[1]")
    with reader.page.expect_navigation():
        canvas.click(position=box[1])
    assert reader.here == box[0]


def test_a_claim_whose_replies_did_not_fit_opens_a_map_of_them(visitor, ann, bob, debate):
    claims = [say(ann, debate, f"Route {number} runs empty") for number in range(MOST_NODES)]
    say(bob, debate, "It was full on Friday", reply_to=claims[0])
    reader = visitor(width=1280)
    reader.go(f"/d/{debate}/map")
    reader.sees("Showing {shown} of {claims} claims.", shown=MOST_NODES, claims=MOST_NODES + 1)
    place = graph(reader, f"cy.center(cy.$id('{claims[0]}')).$id('{claims[0]}').renderedPosition()")
    with reader.page.expect_navigation():
        reader.page.locator(".map-canvas").click(position=place)
    expect(reader.page.locator("#map-outline .words")).to_have_text(
        ["Route 0 runs empty", "It was full on Friday"]
    )


def test_the_projector_shows_a_code_that_works_and_redraws_live(visitor, host, debate):
    teacher, pupil = visitor("Teacher", width=1280).signed_up(), visitor()
    host.add_host(debate, teacher.name)
    teacher.go(f"/d/{debate}/host")
    teacher.follow("Projector view")
    teacher.press("Make a join code")
    assert graph(teacher, "cy.$('.box').length") == 1

    pupil.go("/")
    pupil.field("Join code").fill(teacher.page.locator(".code").inner_text())
    pupil.press("Join")
    pupil.field("Your name").fill(pupil.name)
    pupil.press("Join")
    pupil.say("Taxis are dear")
    pupil.publish()
    expect(teacher.page.locator("#map-outline")).to_contain_text("Taxis are dear")
    assert graph(teacher, f"cy.$id('{pupil.here}').data('label')") == f"Taxis are dear\n— {pupil.name}"
