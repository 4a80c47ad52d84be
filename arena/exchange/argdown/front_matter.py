"""The few entries of the YAML front matter that bear on a debate. No tag or anchor is ever resolved."""

import json
import re
from dataclasses import dataclass

from arena.exchange.arguments.graph import Graph
from arena.messages import N_

# Argdown folds a line break into a space, so Arena declares shortcodes for them.
LINE_BREAKS = {"\n": ":br:", "\r": ":cr:"}

_ENTRY = re.compile(r"""^([ \t]*+)["']?(\w++)["']?[ \t]*+:(?=\s|$)""", re.M)
_DOUBLE_QUOTED = re.compile(r'"(?>(?:[^"\\]++|\\.)*)"')
_SINGLE_QUOTED = re.compile(r"'((?>(?:[^']++|'')*))'")
_BLOCK = re.compile(r"[|>][+\-0-9]{0,2}")
_KEPT = ("title", "subTitle", "abstract", "model")
_SETTINGS = N_("Entries of the front matter, such as its author, date and map settings: {n:,}")


@dataclass(frozen=True)
class FrontMatter:
    title: str | None = None
    briefing: str | None = None
    strict: bool = False
    hides_tags: bool = False
    has_line_breaks: bool = False


def parse(text: str, line: int, graph: Graph) -> FrontMatter:
    starts = list(_ENTRY.finditer(text))
    starts = [start for start in starts if len(start[1]) <= len(starts[0][1])]
    stops = [*(start.start() for start in starts[1:]), len(text)]
    entries = {start[2]: text[start.end() : stop] for start, stop in zip(starts, stops, strict=False)}
    graph.leave_out(_SETTINGS, line, len(entries.keys() - _KEPT))
    title, subtitle, abstract = (_scalar(entries.get(name, "")) for name in _KEPT[:3])
    model = re.sub(r"(?:^|\s)#.*", "", entries.get("model", ""))
    return FrontMatter(
        title,
        "\n\n".join(filter(None, (subtitle, abstract))),
        strict=bool(re.search(r"""\bmode["']?\s*+:\s*+["']?strict\b""", model)),
        hides_tags=bool(re.search(r"""\bremoveTagsFromText["']?\s*+:\s*+true\b""", model)),
        has_line_breaks=all(code in model for code in LINE_BREAKS.values()),
    )


def _scalar(written: str) -> str:
    first, *rest = (line.strip(" \t") for line in written.strip().split("\n"))
    if _BLOCK.fullmatch(first):
        return ("\n" if first.startswith("|") else " ").join(rest).strip()
    folded = " ".join(line for line in [first, *rest] if line and not line.startswith("#"))
    if found := _DOUBLE_QUOTED.match(folded):
        try:
            return str(json.loads(found[0], strict=False))
        except ValueError:
            return found[0][1:-1]
    if found := _SINGLE_QUOTED.match(folded):
        return found[1].replace("''", "'")
    return folded.partition(" #")[0].rstrip()
