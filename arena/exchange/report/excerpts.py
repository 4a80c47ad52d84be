"""Cutting long texts, all by one rule, and marking the cut."""

import re
from collections.abc import Sequence

from arena.core.cards.claim_cards import Wording
from arena.core.cards.posts import Post, Stretch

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


def from_post(post: Post, claim: str, words: int, then: Sequence[Wording] = ()) -> list[Stretch]:
    """From the post's beginning if that reaches the end of the piece, and else from the piece."""
    places = [place for place, each in enumerate(post.stretches) if each.claim == claim and not each.reworded]
    if then or not places:
        return [Stretch(cut_each(then or next(p.wordings for p in post.pieces if p.id == claim), words))]
    # Words that were changed or taken back are no longer their author's, so the quotation stops at them.
    withdrawn = {piece.id for piece in post.pieces if piece.no_longer_held} - {claim}
    gone = [place for place, each in enumerate(post.stretches) if each.reworded or each.claim in withdrawn]
    start, end = places[0], min((place for place in gone if place > places[0]), default=len(post.stretches))
    stretches = [each._replace(text=re.sub(r"\s+", " ", each.text)) for each in post.stretches[:end]]
    stretches += [Stretch(MARK)] * (end < len(post.stretches))
    opening = "".join(each.text for each in stretches[: start + 1])
    if not start or (cut(opening, words) == opening and min(gone, default=end) >= end):
        return _cut_across(stretches, words)
    return [Stretch(MARK), *_cut_across(stretches[start:], words)]


def _cut_across(stretches: list[Stretch], words: int) -> list[Stretch]:
    text = "".join(each.text for each in stretches)
    if (kept := cut(text, words)) == " ".join(text.split()):
        return stretches
    found, room = [], len(kept) - len(MARK)
    for each in stretches:
        found.append(each._replace(text=each.text[: max(0, room)]))
        room -= len(each.text)
    return [*(each for each in found if each.text), Stretch(MARK)]
