"""R3: peers are drawn alike, whatever their place, side or stance. They are found by structure alone."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from arena.audit.browser.colours import are_alike
from arena.audit.comparisons.lists import POINTERS, lists_in
from arena.audit.comparisons.peers import PEERS, is_anothers
from arena.audit.comparisons.trees import TEXT, Items, Node
from arena.audit.findings import Examination
from arena.audit.scenes.crowd import objects
from arena.audit.scenes.writing import CLAIM, OPTION, SIDE, Item
from arena.messages import N_

DRAWN_UNLIKE = N_("an item is not drawn like its peers")
_NUMBERED = N_("a list is numbered, as if it were a ranking")

_WORDS, _ITSELF = "its words", "itself"
_ROWS = ("li", "tr", "path", "line")
# What has no side and no stance may be grey, and so may one of a form's answers.
_MAY_BE_GREY = re.compile(r"submit( question| True| nested)*|answer \d+")
_PIXELS = 3


class Peer(NamedTuple):
    """`parts` gives how each part of it was drawn, by the way to that part."""

    role: str
    parts: dict[str, Mapping[str, Any]]


def expect_drawn_alike(items: Items, where: str, page: Node, seen: Examination) -> None:
    for kind, peers in (*_in_lists(items, page), *_in_disputes(items, page), *_unmarked(items, page)):
        seen.saw(PEERS, len(peers))
        ways: dict[str, dict[object, tuple[str, Mapping[str, Any]]]] = defaultdict(dict)
        for role, parts in peers:
            for part, drawn in parts.items():
                ways[part].setdefault((role, id(drawn)), (role, drawn))
            is_numbered = parts.get(_ITSELF, {}).get("numbered") and kind in (CLAIM, OPTION)
            if is_numbered or any("counter(" in part for part in parts):
                seen.found(_NUMBERED, f"{where}: {kind}")
        for part, drawn_as in ways.items():
            for one, other in combinations(drawn_as.values(), 2):
                for name in _unlike(*one, *other):
                    values = " and ".join(str(drawn.get(name)) for _role, drawn in (one, other))
                    seen.found(DRAWN_UNLIKE, f"{where}: {kind}: {name} of {part}: {values}")


def _unlike(role: str, one: Mapping[str, Any], other_role: str, other: Mapping[str, Any]) -> Iterator[str]:
    if one.get("shown") != other.get("shown"):
        yield "shown"
        return
    is_plain = any(_MAY_BE_GREY.fullmatch(each) for each in (role, other_role))
    for name in {**one, **other}:
        values = one.get(name), other.get(name)
        if values[0] == values[1]:
            continue
        match values:
            case list(first), list(second):
                if not are_alike(first, second, any_hue=role != other_role, any_chroma=is_plain):
                    yield name
            case (int(first) | float(first), int(second) | float(second)) if name == "width":
                if abs(first - second) > _PIXELS:
                    yield name
            case _:
                yield name


def _in_lists(items: Items, page: Node) -> Iterator[tuple[str, list[Peer]]]:
    for row in lists_in(page, items):
        peers: dict[object, dict[Item, Node]] = defaultdict(dict)
        for item, node in row:
            # In a post of several pieces, one may be marked as the one that is meant.
            if not item.texts[1:]:
                peers[item.group].setdefault(item, node)
        for alike in (each for each in peers.values() if len(each) != 1):
            kind = next(iter(alike)).kind
            yield kind, [_peer(items, item, node, item.role) for item, node in alike.items()]


def _in_disputes(items: Items, page: Node) -> Iterator[tuple[str, list[Peer]]]:
    """Whatever holds just a claim and then what objects to it."""
    for node in page.walk():
        shown = [(item, child) for child in node.children if child.marks and (item := child.subject(items))]
        if len(shown) == 2:
            (claim, one), (objection, other) = shown
            if objection.parent == claim.id and objects(objection) and not claim.texts[1:]:
                sides = [_peer(items, item, child, item.role) for item, child in shown]
                # In an outline or a tree, a reply is set in under what it answers.
                is_set_in = one.box and other.box and one.box[0] < other.box[0] < one.box[2] - _PIXELS
                if one.tag != other.tag or is_set_in:
                    sides = [Peer(role, {_WORDS: parts.get(_WORDS, {})}) for role, parts in sides]
                yield "dispute", sides


def _unmarked(items: Items, page: Node) -> Iterator[tuple[str, list[Peer]]]:
    """Rows and lines of one build that show no item, such as a count's, and a form's answers."""
    for node in page.walk():
        rows = defaultdict(list)
        for child in node.children:
            if child.tag in _ROWS and not child.subject(items):
                rows[" ".join(each.tag for each in child.walk())].append(child)
        if node.tag == "form":
            for each in node.walk():
                controls = each.children if each.tag == "label" else [each] * (each.tag == "button")
                for control in controls:
                    if "value" in control.attributes and "name" in control.attributes and each.drawn["shown"]:
                        rows[f"{each.tag} {control.attributes['name']}"].append(each)
        for name, row in rows.items():
            if row[1:]:
                # Each answer has a role of its own, and so may have a colour, except in a count.
                roles = [f"answer {at}" * (node.tag == "form") for at in range(len(row))]
                yield name[:30], [_peer(items, None, *each) for each in zip(row, roles, strict=True)]


def _peer(items: Items, item: Item | None, node: Node, role: str) -> Peer:
    parts: dict[str, Mapping[str, Any]] = {}

    def visit(part: Node, way: str) -> None:
        parts.setdefault(way, part.drawn)
        if part.tag.startswith("::") and part.children:
            parts.setdefault(f"{way} {part.children[0].text}", part.drawn)
        for child in part.children:
            if child.tag == TEXT:
                if (
                    item
                    and item.texts
                    and child.text.startswith(item.texts[0][:8])
                    and part.tag not in POINTERS
                ):
                    parts.setdefault(_WORDS, part.drawn)
            elif not (item and is_anothers(items, item, child)):
                classes = re.sub(r"tone-\w+|\d", "", child.attributes.get("class", "")).split()
                visit(child, f"{way} {'.'.join((child.tag, *classes))}")

    visit(node, _ITSELF)
    if (
        item
        and item.kind in (CLAIM, SIDE)
        and node.box
        and node.tag not in ("label", "option", "a", "button")
    ):
        parts["its box"] = {"width": node.box[2] - node.box[0]}
    return Peer(role, parts)
