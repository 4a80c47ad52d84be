"""A host names sides, and only an author puts a post under one."""

import pytest

from arena import InvalidInput, NotAllowed
from arena.features.reading.posts import top_posts
from tests.helpers import accept, refused, say


@pytest.fixture
def sides(host, debate):
    host.name_sides(debate, ["Yes", "No"])
    return {side.id: side.name for side in host.debate(debate).sides}


@pytest.mark.parametrize("names", [["Yes"], list("ABCDEF"), ["Yes", "yes"], ["Yes", " "], ["Yes", "x" * 41]])
def test_sides_are_two_to_five_short_and_different_names(db, host, debate, names):
    with refused(db, InvalidInput):
        host.name_sides(debate, names)


def test_only_its_author_moves_a_post_and_it_moves_whole(db, host, ann, debate, sides):
    first, second = accept(ann, ann.submit(debate, "Run them. Nurses need them.", side="Yes")).claims
    with refused(db, NotAllowed):
        host.set_side(first.id, "No")
    ann.set_side(second.id, "No")
    assert [sides.get(card.side) for card in ann.outline(debate).claims] == ["No", None]
    with refused(db, InvalidInput, "no side"):
        ann.submit(debate, "Indeed", reply_to=first.id, side="Yes")


def test_renaming_a_side_puts_nobody_under_words_that_they_did_not_choose(host, ann, bob, debate, sides):
    say(ann, debate, "Run them", side="Yes")
    say(bob, debate, "Sell them", side="No")
    host.name_sides(debate, ["No", "Hell no"])
    assert {card.text: sides.get(card.side) for card in ann.outline(debate).claims} == {
        "Run them": None,
        "Sell them": "No",
    }


def test_a_small_side_has_as_much_of_the_first_page_as_a_large_one(arena, ann, bob, debate, sides):
    for number in range(30):
        say(ann, debate, f"Route {number} is full", side="Yes")
    for number in range(3):
        say(bob, debate, f"Route {number} is empty", side="No")
    pages = [top_posts(arena.participant(str(reader)), debate).posts for reader in range(20)]
    turns = {tuple(sides[post.side] for post in posts[:6]) for posts in pages}
    assert turns == {("Yes", "No") * 3, ("No", "Yes") * 3}
