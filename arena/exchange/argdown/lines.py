"""An Argdown file as lines, with its comments dropped and its data blocks set apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from arena.exchange.argdown import front_matter
from arena.exchange.argdown.front_matter import FrontMatter
from arena.exchange.arguments.graph import Graph
from arena.exchange.problems import MOST_LEVELS
from arena.messages import N_, _

# No-break and full-width spaces come in when Argdown is pasted, or typed in Chinese.
SPACES = " \t\u00a0\u3000"
# Nothing in an escape, a title or an address starts a comment. Argdown's own parser cuts an address at “//”.
PROTECTED = (
    r"\\.|\[[^\[\]\n]*+\](?:\([^()\s]*+\))?|<[^\s!<>_+-][^<>\n]*+>|(?<=\w)://(?>(?:[^\s\\<>{}]++|\\.)*)"
)
_TOKEN = re.compile(
    rf"{PROTECTED}|(?P<newline>\n)|(?P<comment>//.*+|/\*|<!--)|(?P<include>@include\([^()\n]*+\))"
    r"""|(?P<data>\{(?=\s*+["']?[\w-]++["']?[ \t]*+:))"""
)
_CLOSERS = {"/*": "*/", "<!--": "-->"}
_BRACE = re.compile(r"\\.|[{}]")
_AFTER_DATA = re.compile(rf"[{SPACES}]*+(?:\n|\Z|--|//|/\*|<!--)")
_BEFORE_FRONT_MATTER = re.compile(r"(?>(?:\s++|//.*+|/\*(?s:.*?)\*/|<!--(?s:.*?)-->)*)={3,}+")


@dataclass
class Line:
    """`text` still has its escapes. A line with neither text nor data divides paragraphs."""

    number: int
    text: str
    data: list[str] = field(default_factory=list)


def split(text: str, graph: Graph) -> tuple[FrontMatter, Iterator[Line]]:
    opening = _BEFORE_FRONT_MATTER.match(text)
    if opening is None:
        return FrontMatter(), _lines(text, 1, graph)
    # Only so that its comments are counted.
    list(_lines(opening[0], 1, graph))
    line = opening[0].count("\n") + 1
    inside, closing, rest = text[opening.end() :].partition("===")
    if not closing:
        graph.problems.refuse(line, _("The front matter is never closed. End it with a line of “===”."))
    front = front_matter.parse(inside, line, graph)
    return front, _lines(rest.lstrip("="), line + inside.count("\n"), graph)


def _lines(text: str, number: int, graph: Graph) -> Iterator[Line]:
    """One at a time, so that a file which is nested too deeply is refused before the rest is read."""
    text += "\n"
    closing_braces = _closing_braces(text, number, graph)
    last_closers = {opener: text.rfind(closer) for opener, closer in _CLOSERS.items()}
    pieces: list[str] = []
    line, at, copied, dropped = Line(number, ""), 0, 0, False
    while found := _TOKEN.search(text, at):
        start, at = found.span()
        if found.lastgroup == "comment":
            if closer := _CLOSERS.get(found[0]):
                if last_closers[found[0]] < at:
                    continue
                at = text.index(closer, at) + len(closer)
            graph.leave_out(N_("Comments: {n:,}"), number)
        elif found.lastgroup == "data":
            if start not in closing_braces or not _AFTER_DATA.match(text, closing_braces[start]):
                continue
            at = closing_braces[start]
            line.data.append(text[start:at])
        elif found.lastgroup == "include":
            graph.leave_out(N_("Files named by @include, which Arena never opens: {n:,}"), number)
        elif found.lastgroup is None:
            continue
        pieces.append(text[copied:start])
        number += text.count("\n", start, at)
        copied = at
        if found.lastgroup == "newline":
            line.text = "".join(pieces)
            # A line that held only a comment is no empty line.
            if line.text.strip() or line.data or not dropped:
                yield line
            line, pieces, dropped = Line(number, ""), [], False
        else:
            dropped = True


def _closing_braces(text: str, first_line: int, graph: Graph) -> dict[int, int]:
    """Where each brace is closed, found in one pass so that unclosed ones cost nothing."""
    opened: list[int] = []
    closed: dict[int, int] = {}
    inner: dict[int, int] = {}
    for found in _BRACE.finditer(text):
        if found[0] == "{":
            opened.append(found.start())
        elif found[0] == "}" and opened:
            start = opened.pop()
            closed[start] = found.end()
            levels = inner.pop(start, 0) + 1
            if levels > MOST_LEVELS:
                graph.problems.refuse_depth(first_line + text.count("\n", 0, start))
            if opened:
                inner[opened[-1]] = max(inner.get(opened[-1], 0), levels)
    return closed
