"""Dealing out, for a reaction, the claims that a reader has not seen."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from arena.features.reactions.views import steps
from arena.features.reading.dealing import deal
from arena.web.pages.endpoints import scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/d/{debate}/unseen")
@scans
def unseen(visit: Browsing, debate: str, skip: Annotated[int, Query(ge=0, le=10**9)] = 0) -> Response:
    frame, dealt = frame_of(visit, debate), deal(visit.me, debate, 0 if visit.identity else skip)
    return page(visit, "debates/dealing.html", frame=frame, dealt=dealt, skip=skip, steps=steps(visit.me))
