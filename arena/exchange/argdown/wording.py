"""An element's title and words."""

import re

from arena.exchange.argdown.front_matter import LINE_BREAKS, FrontMatter
from arena.exchange.argdown.lines import PROTECTED, SPACES

_TAG = r"#(?:\([^()#]++\)|[\w-]++)"
_LINK = re.compile(r"\[[^\]]++\]\(")
_REFERENCE = re.compile(rf"(\[[^\]]++\]|<[^>]++>)((?>(?:\s*+{_TAG})*))")
_DEFINITION = re.compile(rf"(\[.+?\]|<.+?>):[{SPACES}]*+")
_BREAKS = {code: character for character, code in LINE_BREAKS.items()}
_ESCAPE_OR_BREAK = re.compile(rf"\\(.)|{'|'.join(_BREAKS)}")
_TAG_OR_OTHER = re.compile(rf"{PROTECTED}|({_TAG} ?)")


def parse(written: str, front: FrontMatter) -> tuple[str | None, str, int]:
    """The title, the text if it is no mere reference, and how many tags were left out.

    The title keeps its brackets, since [A] and <A> are different things.
    """
    if found := _REFERENCE.fullmatch(written):
        return found[1], "", found[2].count("#")
    title, tags = None, 0
    if not _LINK.match(written) and (found := _DEFINITION.match(written)):
        title, written = found[1], written[found.end() :]
    if front.hides_tags and (tags := sum(map(bool, _TAG_OR_OTHER.findall(written)))):
        written = _TAG_OR_OTHER.sub(lambda found: "" if found[1] else found[0], written).strip(" \t")
    return title, unescaped(written, front), tags


def unescaped(written: str, front: FrontMatter) -> str:
    breaks = _BREAKS if front.has_line_breaks else {}
    return _ESCAPE_OR_BREAK.sub(lambda found: found[1] or breaks.get(found[0], found[0]), written)
