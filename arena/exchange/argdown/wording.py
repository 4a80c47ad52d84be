"""An element's title and words."""

import re
from typing import NamedTuple

from arena.exchange.argdown.front_matter import LINE_BREAKS, FrontMatter
from arena.exchange.argdown.lines import PROTECTED, SPACES

_TAG = r"#(?:\([^()#]++\)|[\w-]++)"
_LINK = re.compile(r"\[[^\]]++\]\(")
_REFERENCE = re.compile(rf"(\[[^\]]++\]|<[^>]++>)((?>(?:\s*+{_TAG})*))")
_DEFINITION = re.compile(rf"(\[.+?\]|<.+?>):[{SPACES}]*+")
_BREAKS = {code: character for character, code in LINE_BREAKS.items()}
_ESCAPE_OR_BREAK = re.compile(rf"\\(.)|{'|'.join(_BREAKS)}")
_TAG_OR_OTHER = re.compile(rf"{PROTECTED}|({_TAG} ?)")


class Wording(NamedTuple):
    """`title` keeps its brackets, since [A] and <A> are different things. A reference has no text."""

    title: str | None
    text: str
    tags_left_out: int = 0


def parse(written: str, front: FrontMatter) -> Wording:
    if found := _REFERENCE.fullmatch(written):
        return Wording(found[1], "", found[2].count("#"))
    title, tags = None, 0
    if not _LINK.match(written) and (found := _DEFINITION.match(written)):
        title, written = found[1], written[found.end() :]
    if front.hides_tags and (tags := sum(map(bool, _TAG_OR_OTHER.findall(written)))):
        written = _TAG_OR_OTHER.sub(lambda found: "" if found[1] else found[0], written).strip(" \t")
    return Wording(title, unescaped(written, front), tags)


def unescaped(written: str, front: FrontMatter) -> str:
    breaks = _BREAKS if front.has_line_breaks else {}
    return _ESCAPE_OR_BREAK.sub(lambda found: found[1] or breaks.get(found[0], found[0]), written)
