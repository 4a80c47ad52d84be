"""Cut a text at sentence ends and at the plainest connectives."""

import re

from .findings import Cut, Link, Piece, Span, Split
from .kinds import propose_kind

_GAP = re.compile(
    r"(?P<result>[，。]所以|, so )|(?P<reason>，因为|,? because )|(?P<contrast>，但是?|, but )"
    r"|。|\.(?= |$)|\n|(?<=[?？])"
)


def split(text: str) -> Split:
    spans: list[Span] = []
    cuts: list[Cut] = []
    links: list[Link] = []
    start, previous = 0, None
    for gap in [*_GAP.finditer(text), None]:
        raw = text[start : gap.start() if gap else len(text)]
        if raw.strip():
            left, right = len(spans) - 1, len(spans)
            spans.append((start + len(raw) - len(raw.lstrip()), start + len(raw.rstrip())))
            if left >= 0 and previous:
                cue, role = previous.span(), previous.lastgroup
                if role == "result":
                    links.append(Link(left, right, "cause", (cue,)))
                elif role:
                    links.append(Link(right, left, "cause" if role == "reason" else "contrast", (cue,)))
                cuts.append(Cut(links[-1].kind if role else "sentence", cue))
        start, previous = gap.end() if gap else 0, gap
    if not spans and text.strip():
        spans.append((len(text) - len(text.lstrip()), len(text.rstrip())))
    pieces = tuple(Piece(span, propose_kind(text[span[0] : span[1]])) for span in spans)
    return Split(pieces, tuple(cuts), tuple(links))
