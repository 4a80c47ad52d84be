"""A debate at a glance."""

from fastapi import APIRouter, Response

from arena.features.observations.views import observe
from arena.features.quantities.overview import overview
from arena.web.pages.endpoints import reads
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)

_OF_EACH_LIST = 6


@router.get("/d/{debate}/overview")
@reads
def overview_page(visit: Browsing, debate: str, after: str | None = None) -> Response:
    return page(
        visit,
        "debates/overview.html",
        frame=frame_of(visit, debate),
        found=overview(visit.me, debate, _OF_EACH_LIST, after),
        observed=observe(visit.me, debate=debate),
    )
