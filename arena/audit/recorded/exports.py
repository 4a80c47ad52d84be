"""Exported files, read as an outsider would read them, with none of the product's own readers."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import Any

from arena.audit.probes.stage import Stage, leaves
from arena.audit.web.markup import parse

FORMATS = ("archive", "argdown", "aif", "csv", "html", "brief")

Field = tuple[tuple[str, ...], Any]

_PREFERENCE_IN_HTML = re.compile(
    r'<section(?:><h3>What people prefer| id="polls"| (?:id|class)="divided").*?</section>', re.DOTALL
)
_DIVIDED_IN_HTML = re.compile(r'<section (?:id|class)="divided".*?</section>', re.DOTALL)
_TITLE = re.compile(r"\[C\d+(?: ([^\]]*))?\]:?")
_ESCAPE = re.compile(r"\\(.)")


def exported(stage: Stage, by: str, debate: str) -> dict[str, str]:
    return {each: stage.read(by, "export", debate, "--format", each) for each in FORMATS}


def fields_of(format_: str, file: str) -> Iterator[Field]:
    """Every value in a file, with the names that lead to it."""
    if format_ == "csv":
        for row in _rows(file):
            yield from (((str(column),), cell) for column, cell in row.items() if cell)
    elif format_ in ("html", "brief"):
        yield from _in_html(file)
    elif format_ == "argdown":
        yield from _in_argdown(file)
    else:
        yield from leaves(json.loads(file))


def without_preference(format_: str, file: str) -> str:
    """An English export without the part in which ballots may show."""
    if format_ == "csv":
        return json.dumps([row for row in _rows(file) if row["row"] not in ("option", "reaction")])
    if format_ == "archive":
        return json.dumps(
            [field for field in fields_of(format_, file) if not {"result", "reactions"} & {*field[0]}]
        )
    return _PREFERENCE_IN_HTML.sub("", file)


def without_divided(file: str) -> str:
    return _DIVIDED_IN_HTML.sub("", file)


def _rows(file: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(file.removeprefix("\ufeff"))))


def _in_html(file: str) -> Iterator[Field]:
    for element in parse(file).walk():
        names = (*element.attributes, *element["class"].split(), element.tag)
        is_argument = any("words" in each["class"].split() for each in element.lineage())
        texts = [*element.own_texts, *(element[name] for name in ("aria-label", "title", "comment"))]
        yield names, None
        if element.tag != "style":
            yield from (((*names, "text" if is_argument else "note"), text) for text in texts if text)


def _in_argdown(file: str) -> Iterator[Field]:
    _before, front_matter, body = file.split("===\n", 2)
    for line in front_matter.splitlines():
        name, _colon, value = line.partition(":")
        yield from leaves(json.loads(value), (name,))
    for line in body.splitlines():
        if line.startswith("{"):
            yield from leaves(json.loads(line))
        elif line.startswith("[") and "]: " in line:
            title, _colon, words = line.partition("]: ")
            yield from ((("note",), _TITLE.sub(r"\1", f"{title}]")), (("text",), _ESCAPE.sub(r"\1", words)))
        elif line.strip():
            yield ("note",), _TITLE.sub(r"\1", line)
