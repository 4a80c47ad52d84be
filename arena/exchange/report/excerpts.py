"""Cutting long texts, all by one rule, and marking the cut."""

import re
from collections.abc import Sequence

from arena.core.cards.claim_cards import Wording
from arena.core.cards.posts import Post

MARK = "…"
_WIDE = "\u2e80-\U0010ffff"
_UNIT = re.compile(rf"\s*(?:([{_WIDE}])|[^\s{_WIDE}]{{1,12}})")
# 4,000 words and 7,000 Chinese characters take about the same room.
_OF_A_WORD = 0.6


def cut(text: str, words: int) -> str:
    line, used = " ".join(text.split()), 0.0
    for unit in _UNIT.finditer(line):
        used += _OF_A_WORD if unit[1] else 1
        if used > words:
            return line[: unit.start()] + MARK
    return line


def cut_each(branches: Sequence[Wording], words: int) -> str:
    """Branches share the room, a line each."""
    return "\n".join(cut(each.text, max(1, words // len(branches))) for each in branches[:words])


def from_post(post: Post, claim: str, words: int, then: Sequence[Wording] = ()) -> str:
    """From the post's beginning if that reaches the end of the piece, and else from the piece."""
    places = [place for place, each in enumerate(post.stretches) if each.claim == claim and not each.reworded]
    if then or not places:
        return cut_each(then or next(each.wordings for each in post.pieces if each.id == claim), words)
    # Words that have since been changed are no longer their author's, so the quotation stops at them.
    changed = [place for place, each in enumerate(post.stretches) if each.reworded]
    end = min((place for place in changed if place > places[0]), default=len(post.stretches))
    texts = [each.text for each in post.stretches[:end]] + [MARK] * (end < len(post.stretches))
    opening = "".join(texts[: places[0] + 1])
    if not places[0] or (
        cut(opening, words) == " ".join(opening.split()) and min(changed, default=end) >= end
    ):
        return cut("".join(texts), words)
    return MARK + cut("".join(texts[places[0] :]), words)
