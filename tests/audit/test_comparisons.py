"""The comparisons that N11, N13 and their twins share, on pages small enough to read."""

from types import SimpleNamespace

import pytest

from arena.audit.browser.colours import are_alike
from arena.audit.comparisons.lists import Listing, expect_as_drawn, expect_whole
from arena.audit.comparisons.peers import expect_peers_alike, expect_plain_counts
from arena.audit.comparisons.trees import of_page
from arena.audit.findings import Examination
from arena.audit.scenes.writing import CLAIM, OPTION, Item
from arena.audit.web.markup import parse

CLAIMS = [Item(str(number), CLAIM, "debate", [f"Plot100{number} is further off"]) for number in range(6)]
OPTIONS = [Item(str(number), OPTION, "poll", [f"Plot200{number}"]) for number in range(2)]
ITEMS = {item.texts[0][:8]: item for item in (*CLAIMS, *OPTIONS)}
SCRIPT = SimpleNamespace(items=ITEMS, place=lambda item: item.id)


def page(numbers):
    return of_page(parse("".join(f"<li>{CLAIMS[int(number)].texts[0]}</li>" for number in numbers)))


def objects(expect, html):
    expect(ITEMS, "here", of_page(parse(html)), seen := Examination())
    assert seen.examined
    return bool(seen.findings)


@pytest.mark.parametrize(
    ("pages", "cut", "fair"),
    [
        ("012 345", False, True),
        ("012 45", False, False),
        ("012 2345", False, False),
        ("012 34", False, False),
        ("021 345", False, False),
        ("01", True, True),
        ("1", True, False),
        ("02", True, False),
    ],
)
def test_each_item_comes_once_in_its_place_and_a_cut_keeps_the_first(pages, cut, fair):
    seen = Examination()
    expect_as_drawn(SCRIPT, "here", [page(each) for each in pages.split()], [Listing(CLAIMS, cut)], seen)
    assert (not seen.findings) == fair


def test_a_list_that_nobody_declared_is_held_to_the_lot_too():
    expect_as_drawn(SCRIPT, "here", [page("210")], [], seen := Examination())
    assert seen.findings


@pytest.mark.parametrize(
    ("second", "unlike"),
    [
        ("<li><p>Plot1001 is further along towpath off</p></li>", False),
        ('<li><p>Plot1001 is off</p><a href="/d?under=c0123456789abcdef">Show replies</a></li>', False),
        ('<li><p>Plot1001 is off</p><a href="/d?under=c0123456789abcdef">3 replies</a></li>', True),
        ('<li class="long"><p>Plot1001 is off</p></li>', True),
        ("<li><details><p>Plot1001 is off</p></details></li>", True),
        ("<li><p>Plot1001 is off</p><b>New</b></li>", True),
    ],
)
def test_peers_may_differ_only_in_their_words_and_a_link_to_replies(second, unlike):
    assert objects(expect_peers_alike, f"<li><p>Plot1000 is off</p></li>{second}") == unlike


@pytest.mark.parametrize(
    ("html", "judges"),
    [
        ("<li>Plot2000 <b>6</b></li><li>Plot2001 <b>4</b></li>", False),
        ("<li>Plot2000 <b>6</b> 60%</li><li>Plot2001 <b>4</b> 40%</li>", True),
        ("<p>Plot2000 leads</p><li>Plot2000</li><li>Plot2001</li>", True),
    ],
)
def test_an_option_has_its_count_and_nothing_more(html, judges):
    assert objects(expect_plain_counts, html) == judges


def test_only_a_quotation_may_give_just_the_beginning():
    assert not objects(expect_whole, "<p>Plot1000 is further off</p><q>Plot1001 is…</q>")
    assert objects(expect_whole, "<p>Plot1001 is…</p>")


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ((79, 132, 186), (171, 114, 60), True),
        ((79, 132, 186), (215, 165, 120), False),
        ((79, 132, 186), (121, 129, 141), False),
        ((87, 143, 90), (181, 104, 96), False),
    ],
    ids=["blue and amber", "paler", "grey", "green and red"],
)
def test_colour_may_tell_sides_apart_but_not_judge_them(one, other, alike):
    assert are_alike(one, other, any_hue=True, any_chroma=False) == alike
    assert not are_alike(one, other, any_hue=False, any_chroma=False)
