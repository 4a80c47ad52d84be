"""The map."""

from fastapi import APIRouter, Response

from arena.features.reading.map import debate_map
from arena.web.pages.endpoints import scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/d/{debate}/map")
@scans
def map_page(visit: Browsing, debate: str, under: str | None = None) -> Response:
    if "hx-request" in visit.request.headers:
        return page(visit, "fragments/map.html", graph=debate_map(visit.me, debate, under=under))
    return page(
        visit,
        "debates/map.html",
        frame=frame_of(visit, debate),
        graph=debate_map(visit.me, debate, under=under),
    )
