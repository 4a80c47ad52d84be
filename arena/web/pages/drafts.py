"""The confirming screen."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from fastapi import APIRouter, Response

from arena.features.posting import views as drafts
from arena.features.posting.draft_state import Draft, Proposition
from arena.features.reading import detail
from arena.web.pages.endpoints import reads
from arena.web.pages.frame import frame_of
from arena.web.rendering import address_of, page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)

_MOST_PLACES_TO_CUT = 100
_CONTEXT = 14
# After a space, or between two Chinese characters or marks.
_PLACE_TO_CUT = re.compile(
    r"(?<=\s)(?=\w)|(?<=[\u3000-\u9fff\uff01-\uff1f])(?=\w)|(?<=[\w,])(?=[\u3400-\u9fff])"
)


class Stretch(NamedTuple):
    """`part` is "piece", "connective" or "unused"."""

    text: str
    part: str
    piece: int | None


@router.get("/draft/{draft}")
@reads
def draft_page(visit: Browsing, draft: str) -> Response:
    visit.require_name()
    return confirming_page(visit, draft, None)


def confirming_page(visit: Visit, id_: str, answers: Mapping[str, str] | None) -> Response:
    """`answers` are those that the author has just sent, if they left some out. Nothing else is ticked."""
    draft = drafts.draft(visit.me, id_)
    answering = None
    if draft.reply_to and draft.reply_to.startswith("c"):
        answering = detail.claim_card(visit.me, draft.reply_to)
    return page(
        visit,
        "claims/draft.html",
        200 if answers is None else 422,
        frame=frame_of(visit, draft.debate),
        draft=draft,
        answering=answering,
        stretches=_stretches(draft),
        places_to_cut=_places_to_cut,
        answers=answers,
        back=address_of(id_),
    )


def _stretches(draft: Draft) -> list[Stretch]:
    parts: list[tuple[str, int | None]] = [("unused", None)] * len(draft.text)
    for start, end in (cue for link in draft.links for cue in link.cue_spans):
        parts[start:end] = [("connective", None)] * (end - start)
    for piece in draft.propositions:
        if piece.piece is not None:
            start, end = piece.span
            parts[start:end] = [("piece", piece.piece)] * (end - start)
    runs = groupby(zip(draft.text, parts, strict=True), lambda pair: pair[1])
    return [Stretch("".join(char for char, _part in run), *part) for part, run in runs]


def _places_to_cut(pieces: list[Proposition]) -> list[tuple[int, str, str]]:
    """Each offset with the words on either side. None at all if there are too many to choose from."""
    places = [(piece, found.start()) for piece in pieces for found in _PLACE_TO_CUT.finditer(piece.text)]
    if len(places) > _MOST_PLACES_TO_CUT:
        return []
    return [
        (piece.span[0] + at, piece.text[:at][-_CONTEXT:], piece.text[at:][:_CONTEXT]) for piece, at in places
    ]
