"""The map: every claim in a box of the same size, to the right of what it answers."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from arena.core.cards.claim_cards import ClaimCard
from arena.exchange.report.markup import Markup, joined, tag
from arena.exchange.report.references import References, other_end
from arena.messages import _

_COLUMNS = 3
_BOX_WIDTH, _BOX_HEIGHT = 220, 92
_ACROSS, _DOWN = 254, 104
_LINES, _LINE_CELLS, _FOOT_CELLS = 4, 31, 37
# A printer cannot break a picture, so the map is drawn in bands that touch.
_BAND_ROWS = 2
_WORD = re.compile(r"[^\s\u2e80-\U0010ffff]{1,30}\s*|.\s*")


class _Place(NamedTuple):
    row: int
    column: int


def drawn(claims: list[ClaimCard], references: References) -> Markup:
    parents = _parents(claims, references)
    places = _places(claims, parents)
    bands = defaultdict(list)
    lowest_reply = {}
    for claim, place in places.items():
        if place.column and claim in parents:
            lowest_reply[parents[claim]] = place.row
            bands[place.row // _BAND_ROWS].append(_line(place.column, f"{_middle(place.row)}h17"))
    for claim, last_row in lowest_reply.items():
        row, column = places[claim]
        for band in range(row // _BAND_ROWS, last_row // _BAND_ROWS + 1):
            bands[band].append(_line(column + 1, f"{_middle(row)}h-17h17V{_middle(last_row)}"))
    for card in claims:
        bands[places[card.id].row // _BAND_ROWS].append(_box(card, places[card.id], references))
    rows = max(place.row for place in places.values()) + 1
    width, pictures = (_COLUMNS - 1) * _ACROSS + _BOX_WIDTH + 2, []
    for band, first in enumerate(range(0, rows, _BAND_ROWS)):
        view = f"0 {first * _DOWN} {width} {min(_BAND_ROWS, rows - first) * _DOWN}"
        pictures.append(tag("svg", bands[band], viewBox=view, role="group", aria_label=_("Map")))
    return joined(pictures)


def _parents(claims: list[ClaimCard], references: References) -> dict[str, str]:
    """Each claim's parent: what it replies to, or else the one piece of its own post that it bears on."""
    found, posts = {}, {claim.id: claim.utterance for claim in claims}
    for claim in claims:
        # An imported argument has no posts, and may have only links to give it a shape.
        linked = {
            references.claim_of(other_end(link))
            for link in references.relations[claim.id]
            if posts.get(other_end(link)) == claim.utterance or (link.imported and not claim.position)
        }
        holder = references.claim_of(claim.reply_to) or (linked.pop() if len(linked) == 1 else None)
        if holder and holder != claim.id:
            found[claim.id] = holder
    return found


def _places(claims: list[ClaimCard], parents: dict[str, str]) -> dict[str, _Place]:
    """Past the last column a thread starts again on the left, as does one that runs in a cycle."""
    children = defaultdict(list)
    for claim, holder in parents.items():
        children[holder].append(claim)
    places: dict[str, _Place] = {}
    row, free_column = -1, _COLUMNS
    starts = [claim.id for claim in claims if claim.id not in parents] + list(parents)
    waiting = starts[::-1]
    while waiting:
        start = waiting.pop()
        if start in places:
            continue
        if not children[start]:
            row, free_column = (row + 1, 0) if free_column == _COLUMNS else (row, free_column)
            places[start], free_column = _Place(row, free_column), free_column + 1
            parents.pop(start, None)
            continue
        thread, further, free_column = [(start, 0)], [], _COLUMNS
        last_column = _COLUMNS
        while thread:
            claim, column = thread.pop()
            row += column <= last_column
            places[claim], last_column = _Place(row, column), column
            unplaced = [reply for reply in children[claim] if reply not in places]
            if column + 1 < _COLUMNS:
                thread += ((reply, column + 1) for reply in reversed(unplaced))
            else:
                further += unplaced
        waiting += reversed(further)
    return places


def _middle(row: int) -> int:
    return row * _DOWN + _BOX_HEIGHT // 2


def _line(column: int, rest: str) -> Markup:
    """From the middle of the gap before a column."""
    return tag("path", d=f"M{column * _ACROSS - 16} {rest}")


def _box(claim: ClaimCard, place: _Place, references: References) -> Markup:
    stated = [(references.in_words(link), link.on_earlier_wording) for link in references.relations[claim.id]]
    if claim.reply_to and not stated:
        stated = [(_("in reply to {other}", other=references.name(claim.reply_to)), bool(claim.answered))]
    # The warning comes first, since the line may be cut.
    links = [
        _("old wording: {connection}", connection=link) if is_old else link
        for link, is_old in dict.fromkeys(stated)
    ]
    held = [_("Taken back")] if claim.no_longer_held else []
    foot = " · ".join([references.name(claim.id), *held, *links])
    lines = enumerate(_wrapped(claim.text, _LINE_CELLS, _LINES))
    content = (
        tag("rect", x=0.5, y=0.5, width=_BOX_WIDTH - 1, height=_BOX_HEIGHT - 1, rx=7),
        (tag("text", line, x=9, y=19 + 15 * n) for n, line in lines),
        tag("text", _wrapped(foot, _FOOT_CELLS, 1), x=9, y=_BOX_HEIGHT - 9, class_="foot"),
    )
    # An inner picture cuts off whatever is wider than was estimated.
    left, top = place.column * _ACROSS + 1, place.row * _DOWN
    box = tag("svg", content, x=left, y=top, width=_BOX_WIDTH, height=_BOX_HEIGHT)
    return tag("a", box, href=f"#{references.anchor(claim.id)}")


def _wrapped(text: str, cells: int, most_lines: int) -> Iterator[str]:
    line, lines_left = "", most_lines - 1
    for word in _WORD.finditer(" ".join(text[: 2 * cells * most_lines].split())):
        if _cells(line + word[0].rstrip()) > cells:
            if not lines_left:
                yield line.rstrip() + "…"
                return
            yield line.rstrip()
            line, lines_left = "", lines_left - 1
        line += word[0]
    yield line


def _cells(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)
