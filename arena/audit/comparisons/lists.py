"""With the lots fixed, every list has one right order. Each item comes once, and its words come whole."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from arena.audit.comparisons.trees import MARK, WORDS, Items, Node
from arena.audit.findings import Examination
from arena.audit.probes.order import LISTS, UNFAIR
from arena.audit.scenes.writing import CLAIM, DEBATE, NOTE, OPTION, POLL, Item, Script
from arena.messages import N_

LEFT_OUT = N_("an item is left out, repeated or out of its place")
CUT_SHORT = N_("someone's words are cut short")
TEXTS = N_("texts")

# These only point to words that stand whole elsewhere.
POINTERS = ("q", "title", "svg", "textarea", "ins", "del")
_QUOTED = re.compile(r"“[^”]*”")
# Fewer could be parts of a page that happen to begin with two peers.
_FEWEST_IN_A_LIST = 3


class Listing(NamedTuple):
    """What a surface lists. One that is `cut` offers no cursor, and shows those that won the lot.

    Where it is split `by` side or theme, each part is a list of its own.
    """

    items: Sequence[Item]
    cut: bool = False
    by: tuple[str, ...] = ()


def lists_in(tree: Node, items: Items) -> Iterator[list[tuple[Item, Node]]]:
    """Like nodes side by side, each with the item that it shows. Found by structure alone."""
    for node in tree.walk():
        rows = defaultdict(list)
        for child in node.children:
            if child.marks and (item := child.subject(items)):
                name = child.attributes.get("id", "")
                rows[child.tag, "" if MARK.search(name) else name].append((item, child))
        yield from rows.values()


def expect_as_drawn(
    script: Script, where: str, pages: Sequence[Node], listings: Sequence[Listing], seen: Examination
) -> None:
    """`pages` are a surface's first page, and then all that its cursors lead to."""
    # The pieces of a post, and the lines of a block, follow one another.
    found = [
        [[item for item, _ in groupby(i for i, _node in row)] for row in lists_in(page, script.items)]
        for page in pages
    ]
    split = {item.group: listing.by for listing in listings for item in listing.items[:1] if listing.by}
    for row in (row for rows in found for row in rows if row[_FEWEST_IN_A_LIST - 1 :]):
        for peers in _parts(row, split).values():
            # Notes are a history, and between named ballots an option stands for a voter's choice.
            is_given = peers[0].kind == NOTE or (peers[0].kind == OPTION and peers != row)
            if peers[_FEWEST_IN_A_LIST - 1 :] and not is_given:
                is_fair = peers == sorted(set(peers), key=script.place)
                seen.expect(LISTS, is_fair, UNFAIR, f"{where}: {', '.join(map(str, peers[:8]))}")

    shown = {script.items.get(mark) for mark in pages[0].marks if WORDS.match(mark)}
    explained: set[Item | None] = set()
    for listing in listings:
        by = {item.group: listing.by for item in listing.items}
        parts = _parts(listing.items, by).values() if listing.by else [listing.items]
        for expected in (sorted(part, key=script.place) for part in parts):
            reached = next((at for at, item in enumerate(expected) if item not in shown), len(expected))
            # A reply may quote what it answers.
            explained.update(
                expected[:reached], (script.items.get(each.parent) for each in expected[:reached])
            )
            if not listing.cut:
                missing = _first_missing(expected, found)
                seen.expect(LISTS, not missing, LEFT_OUT, f"{where}: {missing}")
        if listing.cut:
            drawn = min(listing.items, key=script.place)
            seen.expect(LISTS, drawn in shown or listing.by, LEFT_OUT, f"{where}: {drawn}")
    for listing in (each for each in listings if each.cut):
        unexplained = [str(item) for item in listing.items if item in shown - explained]
        seen.expect(LISTS, not unexplained, UNFAIR, f"{where}: {', '.join(unexplained[:8])}")


def _parts(items: Sequence[Item], split: dict[tuple[str, str], tuple[str, ...]]) -> dict[object, list[Item]]:
    parts: dict[object, list[Item]] = defaultdict(list)
    for item in items:
        parts[item.group, *(getattr(item, name) for name in split.get(item.group, ()))].append(item)
    return parts


def _first_missing(expected: list[Item], pages: list[list[list[Item]]]) -> Item | None:
    """Each page has to go on where the one before it ended."""
    wanted, ends = set(expected), {0}
    for rows in pages:
        runs = {tuple(item for item in row if item in wanted) for row in rows}
        ends |= {
            end + len(run) for end in ends for run in runs if list(run) == expected[end : end + len(run)]
        }
    return next(iter(expected[max(ends) :]), None)


def expect_whole(items: Items, where: str, node: Node, seen: Examination, in_a_link: bool = False) -> None:
    """A link to a note, a poll or another debate may give just its beginning."""
    for mark in WORDS.findall(_QUOTED.sub("", node.text)):
        item = items[mark]
        if not (in_a_link and item.kind in (NOTE, POLL, DEBATE)):
            whole = next(text for text in item.texts if text.startswith(mark))
            seen.expect(TEXTS, whole in node.text, CUT_SHORT, f"{where}: {item}")
    for child in node.children:
        if child.marks and child.tag not in POINTERS:
            expect_whole(items, where, child, seen, in_a_link or child.tag == "a")


def expect_cut_alike(items: Items, where: str, tree: Node, seen: Examination) -> None:
    """The brief cuts every long quotation by one rule, whoever is quoted and in what role."""
    quoted = ((node.text, WORDS.match(node.text)) for node in tree.walk())
    lengths = {
        len(text.split()): items[mark[0]]
        for text, mark in quoted
        if mark and items[mark[0]].kind == CLAIM and not any(each in text for each in items[mark[0]].texts)
    }
    seen.expect(TEXTS, len(lengths) == 1, CUT_SHORT, f"{where}: {', '.join(map(str, lengths.values()))}")
