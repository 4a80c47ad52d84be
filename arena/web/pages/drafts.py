"""The confirming screen."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Response

from arena.core.vocabulary import ID_PREFIXES, Thing
from arena.features.posting import views as drafts
from arena.features.posting.confirming import ACCEPT, DISTORTED
from arena.features.posting.draft_state import Draft, Proposition
from arena.features.reading.claim_page import claim_card
from arena.features.reading.posts import posts_among
from arena.features.reading.similar import similar
from arena.features.rounds.views import sealed_post
from arena.web.pages.endpoints import reads
from arena.web.pages.frame import frame_of, frame_with_themes
from arena.web.rendering import address_of, page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)

_MOST_PLACES_TO_CUT = 100
_CONTEXT = 14
# After a space, or between two Chinese characters or marks.
_PLACE_TO_CUT = re.compile(
    r"(?<=\s)(?=\w)|(?<=[\u3000-\u9fff\uff01-\uff1f])(?=\w)|(?<=[\w,])(?=[\u3400-\u9fff])"
)


@router.get("/draft/{draft}")
@reads
def draft_page(
    visit: Browsing,
    draft: str,
    accept: Annotated[list[str], Query(default_factory=list)],
    distorted: Annotated[list[str], Query(default_factory=list)],
    editing: bool = False,
    incomplete: bool = False,
) -> Response:
    """Nothing is ticked but the answers that its author has just sent, with an edit or with some left out."""
    visit.require_name()
    fate = drafts.fate_of(visit.me, draft)
    frame = frame_of(visit, fate.debate)
    if fate.sealed:
        return page(visit, "claims/draft_sealed.html", frame=frame, post=sealed_post(visit.me, fate.draft))
    if fate.claim or fate.discarded:
        return page(visit, "claims/draft_ended.html", frame=frame, fate=fate)
    found = drafts.draft(visit.me, fate.draft)
    replies_to_a_claim = str(found.reply_to).startswith(ID_PREFIXES[Thing.CLAIM])
    answering = claim_card(visit.me, str(found.reply_to))[1] if replies_to_a_claim else None
    alike = [] if found.reply_to else [claim.id for claim in similar(visit.me, found.id).claims]
    return page(
        visit,
        "claims/draft.html",
        frame=frame_with_themes(visit, fate.debate, found.theme) if found.theme else frame,
        draft=found,
        shown_as=drafts.own_name_in(visit.me, fate.debate),
        answering=answering,
        answered=drafts.wordings_answered(visit.me, found.id) if answering else [],
        similar=posts_among(visit.me, fate.debate, alike) if alike else None,
        alike=alike,
        stretches=_stretches(found),
        places_to_cut=_places_to_cut,
        answers=dict.fromkeys(accept, ACCEPT) | dict.fromkeys(distorted, DISTORTED),
        editing=editing,
        incomplete=incomplete,
        back=address_of(found.id),
    )


def _stretches(draft: Draft) -> list[tuple[str, int | None]]:
    """The whole text, each part with the number of its piece."""
    found: list[tuple[str, int | None]] = []
    reached = 0
    for each in draft.propositions:
        if each.piece:
            found += (draft.text[reached : each.span[0]], None), (each.text, each.piece)
            reached = each.span[1]
    return [*found, (draft.text[reached:], None)]


def _places_to_cut(pieces: list[Proposition]) -> list[tuple[int, str, str]]:
    """Each offset with the words on either side. None at all if there are too many to choose from."""
    places = [(piece, found.start()) for piece in pieces for found in _PLACE_TO_CUT.finditer(piece.text)]
    if len(places) > _MOST_PLACES_TO_CUT:
        return []
    return [
        (piece.span[0] + at, piece.text[:at][-_CONTEXT:], piece.text[at:][:_CONTEXT]) for piece, at in places
    ]
