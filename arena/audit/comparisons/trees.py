"""Any output as a tree: JSON, a terminal's text, a page, an exported file, or what a browser drew."""

import csv
import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from arena.audit.scenes.writing import PERSON, SIDE, THEME, Item
from arena.audit.web.markup import Element, parse
from arena.lazy import lazy

Items = Mapping[str, Item]

WORDS = re.compile(r"Plot\d{4}")
# The scenes' texts and names, and ids as the store and the exports write them.
MARK = re.compile(r"(?:Plot|Writer)\d{4}|\b[a-z][0-9a-f]{14}(?:[0-9a-f]{2})?\b")
TEXT, FIELD = "#", "."
# These name a claim's author or heading, so a claim that shows one is not made of two items.
LABELS = (PERSON, SIDE, THEME)

# A file numbers its claims from the top, so a new one renumbers the rest.
_NUMBERED = re.compile(r"(?<=§)\d+|(?<=claim-)\d+|(?<=#debate-)\d+|(?<=\b[CRAJ])\d+\b")
_ARGDOWN_TITLE = re.compile(r"^\[(C\d+)[^\]]*\]: (Plot\d{4})", re.MULTILINE)
_STYLE = re.compile(r"\x1b\[([\d;]*)m")
_BOLD = "\x1b[1m"


class Node:
    """`drawn` is what a browser computed for it. `marks` are those in it at any depth, in order."""

    def __init__(
        self,
        tag: str,
        text: str = "",
        children: Sequence["Node"] = (),
        attributes: Mapping[str, str] | None = None,
        drawn: Mapping[str, Any] | None = None,
    ) -> None:
        self.tag, self.text, self.children = tag, text, children
        self.attributes, self.drawn = attributes or {}, drawn or {}
        self.box: Sequence[float] = ()
        self.marks = dict.fromkeys(MARK.findall(" ".join((*self.attributes.values(), text))))
        for child in children:
            self.marks |= child.marks

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    @lazy
    def first_text(self) -> str:
        return next((node.text for node in self.walk() if node.text), "")

    def subject(self, items: Items) -> Item | None:
        """What it shows: the first item that it names. A byline's name or side counts only when alone."""
        label = None
        for item in filter(None, map(items.get, self.marks)):
            if item.kind not in LABELS or (item.texts and self.first_text.startswith(item.texts[0][:8])):
                return item
            label = label or item
        return label

    def __str__(self) -> str:
        named = "".join(f' {name}="{value}"' for name, value in self.attributes.items())
        inner = " ".join(filter(None, (self.text, *map(str, self.children))))
        return inner if self.tag == TEXT else f"<{self.tag}{named}>{inner}"


def of_json(value: Any, key: str = "") -> Node:
    if isinstance(value, dict):
        return Node(key, children=[of_json(inner, FIELD + name) for name, inner in value.items()])
    if isinstance(value, list):
        return Node(key, children=[of_json(inner, "item") for inner in value])
    return Node(key, " ".join(value.split()) if isinstance(value, str) else json.dumps(value))


def of_page(element: Element) -> Node:
    children = [
        of_page(each) if isinstance(each, Element) else Node(TEXT, " ".join(each.split()))
        for each in element.content
        # Each form carries a fresh key, so that sending it twice writes once.
        if (each["name"] != "once" if isinstance(each, Element) else each.strip())
    ]
    return Node(element.tag, "", children, element.attributes)


def of_text(text: str) -> Node:
    """Sections under bold headings, of blocks of lines. A line holds those that are indented under it."""
    sections: list[list[Node]] = [[]]
    for block in filter(str.strip, text.split("\n\n")):
        if block.lstrip("\n").startswith(_BOLD) and not MARK.search(block.partition("\n")[0]):
            sections.append([])
        sections[-1].append(Node("block", children=_nested(block.strip("\n").split("\n"))))
    return Node("", children=[Node(f"section{at}", children=blocks) for at, blocks in enumerate(sections)])


def _nested(lines: list[str]) -> list[Node]:
    nodes, at = [], 0
    while at < len(lines):
        plain, start = _STYLE.sub("", lines[at]), at
        indent = len(plain) - len(plain.lstrip())
        at += 1
        while at < len(lines) and not _STYLE.sub("", lines[at])[: indent + 1].strip():
            at += 1
        parts = [Node(TEXT, " ".join(part.split())) for part in plain.split(" · ")]
        style = {"style": "+".join(_STYLE.findall(lines[start]))}
        nodes.append(Node("line", "", [*parts, *_nested(lines[start + 1 : at])], style))
    return nodes


def of_export(format_: str, file: str) -> Node:
    if format_ == "csv":
        rows = csv.DictReader(io.StringIO(file.removeprefix("\ufeff")))
        return Node("", children=[of_json(row, row["row"]) for row in rows])
    if format_ == "archive":
        document = json.loads(file)
        for debate in document["debates"]:
            # They are kept as the host named them, and shuffled for each reader once imported.
            debate["sides"] = {str(at): side for at, side in enumerate(debate["sides"])}
        return of_json(document)
    if format_ == "aif":
        return _of_aif(json.loads(file))
    if format_ == "argdown":
        marks = dict(_ARGDOWN_TITLE.findall(file))
        named = re.sub(r"\[(C\d+)[^\]]*\]", lambda title: f"“{marks.get(title[1], '')}”", file)
        return of_text(_NUMBERED.sub("", named).replace("\\", ""))
    return _of_report(parse(_NUMBERED.sub("", file)))


def _of_aif(document: dict[str, Any]) -> Node:
    """Its links hold nothing but the file's own numbers, so only their kinds are compared."""

    def unnumbered(fields: dict[str, Any]) -> dict[str, Any]:
        kept = {key: value for key, value in fields.items() if not key.endswith(("ID", "parent"))}
        return {key: unnumbered(value) if isinstance(value, dict) else value for key, value in kept.items()}

    parts = list(map(unnumbered, (*document.pop("nodes"), *document.pop("edges"))))
    links = sorted({json.dumps(each) for each in parts if each.get("type") != "I"})
    return of_json({**document, "nodes": [each for each in parts if each.get("type") == "I"], "links": links})


def _of_report(page: Element) -> Node:
    """Where a box lies on the map depends on all the others, so the map counts as a list of boxes."""
    for map_ in dict.fromkeys(each.parent for each in page.tagged("svg") if each["role"] and each.parent):
        lines = {str({**each.attributes, "d": ""}) for each in map_.tagged("path")}
        map_.content = [*map_.tagged("a"), *sorted(lines)]
        for box in map_.tagged("svg"):
            box.attributes |= {"x": "", "y": ""}
            *words, foot = box.tagged("text")
            words[0].content = [" ".join(line.text for line in words)]
            box.content = [each for each in box.children if each not in (*words[1:], foot)]
    return of_page(page)
