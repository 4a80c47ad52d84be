"""The hosts' desk, and printed invitations."""

from fastapi import APIRouter, Response

from arena.core.paging import PAGE_SIZE
from arena.features.hosting import views as hosting
from arena.features.moderation.reports import reports
from arena.web.pages.endpoints import scans
from arena.web.pages.frame import frame_of
from arena.web.pages.projector import is_loopback
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)

# A whole class fits on one page, to be read or printed.
_PEOPLE, _SLIPS = 100, 48


@router.get("/d/{debate}/host")
@scans
def desk(visit: Browsing, debate: str, people: str | None = None, after: str | None = None) -> Response:
    frame, me = frame_of(visit, debate), visit.me
    visit.require_name()
    # Whoever opened a subtopic hosts its question, but has no say over who takes part.
    if frame.standing.is_host and not frame.standing.is_head_host:
        return page(visit, "hosting/host.html", frame=frame)
    return page(
        visit,
        "hosting/host.html",
        frame=frame,
        invitations=hosting.invitations(me, debate, limit=1),
        attendance=hosting.attendance(me, debate, limit=_PEOPLE, after=people),
        reports=reports(me, debate, limit=PAGE_SIZE, after=after),
        only_here=is_loopback(visit),
    )


@router.get("/d/{debate}/invitations")
@scans
def slips(visit: Browsing, debate: str, after: str | None = None) -> Response:
    frame = frame_of(visit, debate)
    visit.require_name()
    return page(
        visit,
        "hosting/invitations.html",
        frame=frame,
        invitations=hosting.invitations(visit.me, debate, limit=_SLIPS, after=after),
    )
