"""Finding a debate, and finding one's way in it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from arena.core.paging import PAGE_SIZE
from arena.core.vocabulary import Filter
from arena.features.debates import views as debates
from arena.features.disputes import views as disputes
from arena.features.findings import views as findings
from arena.features.live.arrivals import arrivals
from arena.features.moderation import notices
from arena.features.quantities import views as quantities
from arena.features.quantities.main_dispute import MainDispute
from arena.features.reading import outline
from arena.features.reading.map import debate_map
from arena.web.pages.endpoints import reads, scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import address_of, page, redirect
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)

_ANSWERS_AT_FIRST = 6
_DISPUTES_AT_FIRST = 5
_OBJECTIONS_AT_FIRST = 5
_OF_EACH_QUANTITY = 10


@router.get("/")
@reads
def home(visit: Browsing, after: str | None = None) -> Response:
    return page(visit, "debates/home.html", listed=debates.debates(visit.me, after=after))


@router.get("/new")
@reads
def new(visit: Browsing) -> Response:
    visit.require_name()
    return page(visit, "debates/new.html")


@router.get("/d/{debate}")
@reads
def discussion(visit: Browsing, debate: str, after: str | None = None) -> Response:
    me = visit.me
    return page(
        visit,
        "debates/debate.html",
        frame=frame_of(visit, debate),
        about=debates.debate(me, debate, limit=PAGE_SIZE, after=after),
        listed=outline.outline(me, debate),
        answers=outline.outline(me, debate, only=[Filter.POSITIONS], limit=_ANSWERS_AT_FIRST),
    )


@router.get("/d/{debate}/claims")
async def claims(
    visit: Browsing,
    debate: str,
    only: Annotated[list[str], Query(default_factory=list)],
    q: str = "",
    under: str | None = None,
    after: str | None = None,
) -> Response:
    run = scans if only or q else reads
    return await run(_claims)(visit, debate=debate, only=only, q=q, under=under, after=after)


def _claims(
    visit: Visit, debate: str, only: list[str], q: str, under: str | None, after: str | None
) -> Response:
    if q.strip():
        listed = outline.search(visit.me, debate, q, only=only, after=after)
    else:
        listed = outline.outline(visit.me, debate, under=under, only=only, after=after)
    asked = {"listed": listed, "only": only, "q": q.strip(), "under": under}
    if "hx-request" in visit.request.headers:
        return page(visit, "fragments/claims.html", 200, **asked)
    return page(visit, "debates/claims.html", 200, frame=frame_of(visit, debate), **asked)


@router.get("/d/{debate}/arrivals")
@reads
def arrived(visit: Browsing, debate: str, since: str) -> Response:
    return page(
        visit,
        "fragments/arrivals.html",
        listed=arrivals(visit.me, debate, since),
        suggested=findings.conflicts_since(visit.me, debate, since),
    )


@router.get("/d/{debate}/unseen")
@scans
def unseen(visit: Browsing, debate: str, skip: Annotated[int, Query(ge=0, le=10**9)] = 0) -> Response:
    for claim in outline.unseen(visit.me, debate, skip=0 if visit.identity else skip).claims:
        return redirect(visit, f"{address_of(claim.id)}?seen={skip + 1}")
    return page(visit, "debates/all_seen.html", frame=frame_of(visit, debate))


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


@router.get("/d/{debate}/disputes")
@reads
def disagreements(visit: Browsing, debate: str, after: str | None = None) -> Response:
    frame = frame_of(visit, debate)
    return page(
        visit,
        "debates/disputes.html",
        frame=frame,
        listed=disputes.disputes(visit.me, debate, after=after, objections=_OBJECTIONS_AT_FIRST),
    )


@router.get("/d/{debate}/findings")
@scans
def suggestions(
    visit: Browsing, debate: str, kind: str = "conflict", about: str | None = None, after: str | None = None
) -> Response:
    frame = frame_of(visit, debate)
    listed = findings.findings(visit.me, debate, kind=kind, about=about, after=after)
    return page(visit, "debates/findings.html", frame=frame, listed=listed, kind=kind, about=about)


@router.get("/d/{debate}/overview")
@reads
def overview(visit: Browsing, debate: str, after: str | None = None) -> Response:
    four = quantities.quantities(visit.me, debate, limit=_OF_EACH_QUANTITY, after=after)
    first = four.main_dispute.open[:_DISPUTES_AT_FIRST] if isinstance(four.main_dispute, MainDispute) else []
    shown = disputes.disputes_among(visit.me, debate, first, _OBJECTIONS_AT_FIRST)
    return page(visit, "debates/overview.html", frame=frame_of(visit, debate), four=four, disputes=shown)


@router.get("/d/{debate}/log")
@reads
def log(visit: Browsing, debate: str, after: str | None = None) -> Response:
    listed = notices.notices(visit.me, debate, limit=PAGE_SIZE, after=after)
    in_force = notices.still_concealed(visit.me, listed.notices)
    return page(visit, "hosting/log.html", frame=frame_of(visit, debate), listed=listed, in_force=in_force)
