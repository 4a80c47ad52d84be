"""Items of one list, with one declared role, have one form: whatever their length, age, author or replies."""

import re
from collections import Counter, defaultdict

from arena.audit.comparisons.allowed import is_allowed
from arena.audit.comparisons.differences import Change, Shape, differences, shape_of
from arena.audit.comparisons.lists import lists_in
from arena.audit.comparisons.trees import LABELS, TEXT, WORDS, Items, Node
from arena.audit.findings import Examination
from arena.audit.scenes.writing import BALLOT, CLAIM, DEBATE, OPTION, SIDE, THEME, Item
from arena.messages import N_

PEERS = N_("items compared with their peers")
UNLIKE = N_("an item is not shown like its peers")
_MORE_THAN_A_COUNT = N_("an option or a theme has a figure beside its count")
_NUMBER = re.compile(r"\b\d+\b")
_NUMBERED = re.compile(r"-\d+")


def expect_peers_alike(items: Items, where: str, tree: Node, seen: Examination) -> None:
    for row in lists_in(tree, items):
        peers: dict[object, dict[Item, Node]] = defaultdict(dict)
        for item, node in row:
            # A side's column may be empty.
            role = (
                any(is_anothers(items, item, each) for each in node.walk())
                if item.kind == SIDE
                else item.role
            )
            peers[item.group, role].setdefault(item, node)
        for alike in (each for each in peers.values() if len(each) != 1):
            shapes = {_shape(items, item, node): item for item, node in alike.items()}
            seen.saw(PEERS, len(alike))
            first, *others = shapes
            for other in others:
                for change in differences(first, other):
                    if not (is_allowed(change, is_first=True) or _is_by_place(shapes[other], change)):
                        seen.found(UNLIKE, f"{where}: {shapes[other].kind}: {change}")


def expect_plain_counts(items: Items, where: str, tree: Node, seen: Examination) -> None:
    """An option or a theme has one number, never a share or a change. No option is singled out."""
    named = Counter(items.get(mark) for node in tree.walk() for mark in WORDS.findall(node.text))
    # Named ballots repeat the options that were chosen.
    with_ballots = {each.parent for each in named if each and each.kind == BALLOT}
    for poll in {
        item.group for item in named if item and item.kind == OPTION and item.parent not in with_ballots
    }:
        times = {named[item] for item in items.values() if item.group == poll}
        seen.expect(PEERS, len(times) == 1, UNLIKE, f"{where}: an option is singled out")
    for row in lists_in(tree, items):
        for item, node in row if len({item for item, _node in row}) != 1 else ():
            others = {items.get(mark) for mark in node.marks} - {item, None}
            if item.kind in (OPTION, THEME) and not others:
                numbers = _NUMBER.findall(" ".join(each.text for each in node.walk() if each.tag == TEXT))
                seen.expect(PEERS, not numbers[1:], _MORE_THAN_A_COUNT, f"{where}: {item.kind}: {numbers}")


def _is_by_place(item: Item, change: Change) -> bool:
    """A side, an option or a theme gets its colour or its anchor by its place. A theme may be chosen."""
    if item.kind == THEME and change.where.endswith("@aria-current"):
        return True
    is_a_name = item.kind != CLAIM and change.where.endswith(("@class", "@href", "@id"))
    return is_a_name and _NUMBERED.sub("", change.before) == _NUMBERED.sub("", change.after)


def is_anothers(items: Items, item: Item, node: Node) -> bool:
    """Such a part of an item is compared with its own peers."""
    subject = node.subject(items) if node.marks else None
    return subject is not None and subject is not item and subject.kind not in LABELS


def _shape(items: Items, item: Item, node: Node) -> Shape:
    children = []
    for at, child in enumerate(node.children):
        # What stands just before other items, and names none, is their heading.
        heads = not child.marks and any(
            is_anothers(items, item, each) for each in node.children[at + 1 : at + 2]
        )
        if not is_anothers(items, item, child):
            shape = _shape(items, item, child)
            children.append(shape._replace(optional=True) if heads else shape)
    has_others = any(
        each is not item and each.kind not in LABELS for each in filter(None, map(items.get, node.marks))
    )
    # A theme's size and an option's ballots are plain numbers. A claim, a side and a debate have none.
    counts = item.kind in (CLAIM, SIDE, DEBATE)
    return shape_of(node, children, counts=counts, key=None, optional=has_others, drawn=False)
