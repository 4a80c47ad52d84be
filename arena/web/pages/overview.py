"""A debate at a glance."""

from fastapi import APIRouter, Response

from arena.features.disputes import views as disputes
from arena.features.quantities import views as quantities
from arena.features.quantities.main_dispute import MainDispute
from arena.web.pages.endpoints import reads
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)

_DISPUTES_AT_FIRST = 5
_OBJECTIONS_AT_FIRST = 5
_OF_EACH_QUANTITY = 10


@router.get("/d/{debate}/overview")
@reads
def overview(visit: Browsing, debate: str, after: str | None = None) -> Response:
    four = quantities.quantities(visit.me, debate, limit=_OF_EACH_QUANTITY, after=after)
    first = four.main_dispute.open[:_DISPUTES_AT_FIRST] if isinstance(four.main_dispute, MainDispute) else []
    shown = disputes.disputes_among(visit.me, debate, first, _OBJECTIONS_AT_FIRST)
    return page(visit, "debates/overview.html", frame=frame_of(visit, debate), four=four, disputes=shown)
