"""Dealing out, for a reaction, the claims that a reader has not seen."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from arena.features.reactions.views import steps
from arena.features.reading.dealing import deal
from arena.web.pages.endpoints import scans
from arena.web.pages.frame import frame_with_themes
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/d/{debate}/unseen")
@scans
def unseen(
    visit: Browsing, debate: str, skip: Annotated[int, Query(ge=0, le=10**9)] = 0, theme: str | None = None
) -> Response:
    frame = frame_with_themes(visit, debate, theme)
    dealt = deal(visit.me, debate, 0 if visit.identity else skip, frame.theme)
    return page(visit, "debates/dealing.html", frame=frame, dealt=dealt, skip=skip, steps=steps(visit.me))
