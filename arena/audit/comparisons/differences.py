"""How two trees differ: one page before and after a step, or two items of a list."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from arena.audit.comparisons.trees import FIELD, MARK, TEXT, Node

MOVED = "moved"

_WRITTEN = re.compile(
    r"Plot\d{4}[a-z ]*(?:O[^”]*)?…?|The \w+ of ward \d+ is[a-z ]+|\[imported\] \d+|^[A-Z](?= \d|$)"
)
_NUMBER = re.compile(r"\d[\d,.]*")
_INCIDENTAL = re.compile(r"\d{4}-\d\d-\d\d(?:[T ][\d:]+Z?)?|\b(?:[IMNOYZ][\w-]{3}){9,}[\w-]*")


class Change(NamedTuple):
    where: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.where}: {self.before or '∅'} → {self.after or '∅'}"


class Shape(NamedTuple):
    """A node without its words, names, ids and times. One that is `optional` may come and go.

    `key` tells it from its neighbours, and is nothing for one that shows no item.
    """

    tag: str
    text: str
    attributes: tuple[tuple[str, str], ...]
    children: tuple["Shape", ...]
    key: object = None
    optional: bool = False

    def __str__(self) -> str:
        named = "".join(f' {name}="{value}"' for name, value in self.attributes if name[0] != ":")
        inner = " ".join(filter(None, (self.text, *map(str, self.children))))
        return inner if self.tag == TEXT else f"<{self.tag}{named}>{inner}"


def shape_of(
    node: Node, children: list[Shape], *, counts: bool, key: object, optional: bool, drawn: bool
) -> Shape:
    """Without `counts`, its numbers are left out, and with them the lengths in a picture."""
    is_a_picture = node.tag in ("svg", "rect", "path", "text")
    named = [(name, _plain(value, counts or not is_a_picture)) for name, value in node.attributes.items()]
    named += ((f":{name}", str(value)) for name, value in node.drawn.items() if drawn)
    if node.tag == "time":
        return Shape(node.tag, "", (), ())
    return Shape(node.tag, _plain(node.text, counts), tuple(named), tuple(children), key, optional)


@cache
def _plain(value: str, keeps_numbers: bool) -> str:
    value = MARK.sub("*", _WRITTEN.sub("*", _INCIDENTAL.sub("*", value)))
    return value if keeps_numbers else _NUMBER.sub("#", value)


def differences(one: Shape, other: Shape, where: str = "") -> Iterator[Change]:
    if one == other:
        return
    where = " ".join([*where.split()[-2:], *[other.tag] * (other.tag != TEXT)])
    if one.text != other.text and not _is_a_total(one.text, other.text):
        yield Change(where, one.text, other.text)
    was, now = dict(one.attributes), dict(other.attributes)
    for name in was | now:
        if was.get(name) != now.get(name):
            yield Change(f"{where} @{name}", was.get(name, ""), now.get(name, ""))

    pairs = _paired(one.children, other.children)
    for at, other_at in pairs.items():
        yield from differences(one.children[at], other.children[other_at], where)
    keys = [child.key for child in one.children]
    places = [pairs[at] for at in sorted(pairs) if keys[at] and keys.count(keys[at]) == 1]
    if any(later < earlier for earlier, later in pairwise(places)):
        yield Change(where, "", MOVED)
    for at, child in enumerate(one.children):
        if at not in pairs and not child.optional:
            yield Change(where, str(child), "")
    for at, child in enumerate(other.children):
        if at not in pairs.values() and not child.optional:
            yield Change(where, "", str(child))


def _is_a_total(*texts: str) -> bool:
    """Of a list that had one item, it looked like that item's own number."""
    return "#" in "".join(texts) and len({re.sub(r"s\b", "", _NUMBER.sub("#", text)) for text in texts}) == 1


_LIKENESSES: tuple[Callable[[Shape], object], ...] = (
    lambda shape: shape,
    lambda shape: (shape.tag, shape.key, shape.attributes, shape.optional),
    lambda shape: (shape.tag, shape.key, shape.attributes),
    lambda shape: shape.tag if shape.tag.startswith(FIELD) else shape.optional or (shape.tag, shape.key),
)


def _paired(ones: tuple[Shape, ...], others: tuple[Shape, ...]) -> dict[int, int]:
    """Each child's place in the one, with its place in the other. The likest are paired first."""
    pairs: dict[int, int] = {}
    for likeness in _LIKENESSES:
        free: dict[object, list[int]] = {}
        for at in sorted(set(range(len(others))).difference(pairs.values())):
            free.setdefault(likeness(others[at]), []).append(at)
        for at, child in enumerate(ones):
            if at not in pairs and (like := likeness(child)) is not True and free.get(like):
                pairs[at] = free[like].pop(0)
    return pairs
