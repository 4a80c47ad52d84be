"""Dealing out claims that a reader has not seen."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from arena.features.reading import outline
from arena.web.pages.endpoints import scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import address_of, page, redirect
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/d/{debate}/unseen")
@scans
def unseen(visit: Browsing, debate: str, skip: Annotated[int, Query(ge=0, le=10**9)] = 0) -> Response:
    for claim in outline.unseen(visit.me, debate, skip=0 if visit.identity else skip).claims:
        return redirect(visit, f"{address_of(claim.id)}?seen={skip + 1}")
    return page(visit, "debates/all_seen.html", frame=frame_of(visit, debate))
