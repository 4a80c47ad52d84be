"""The hosts' desk, printed invitations, and the projector."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Response

from arena.features.hosting import views as hosting
from arena.features.moderation.reports import reports
from arena.features.reading.map import debate_map
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)


@router.get("/d/{debate}/host")
def desk(visit: Browsing, debate: str) -> Response:
    frame, me = frame_of(visit, debate), visit.me
    visit.require_name()
    # Whoever opened a subtopic hosts its question, but has no say over who takes part.
    if frame.standing.is_host and not frame.standing.is_head_host:
        return page(visit, "hosting/host.html", frame=frame)
    return page(
        visit,
        "hosting/host.html",
        frame=frame,
        invitations=hosting.invitations(me, debate),
        attendance=hosting.attendance(me, debate),
        reports=reports(me, debate).reports,
        only_here=_is_loopback(visit),
    )


@router.get("/d/{debate}/invitations")
def slips(visit: Browsing, debate: str) -> Response:
    frame = frame_of(visit, debate)
    visit.require_name()
    return page(
        visit, "hosting/invitations.html", frame=frame, invitations=hosting.invitations(visit.me, debate)
    )


@router.get("/d/{debate}/projector")
def projector(visit: Browsing, debate: str) -> Response:
    frame = frame_of(visit, debate)
    visit.require_name()
    return page(
        visit,
        "hosting/projector.html",
        frame=frame,
        join_code=hosting.invitations(visit.me, debate).join_code,
        graph=debate_map(visit.me, debate),
        only_here=_is_loopback(visit),
    )


def _is_loopback(visit: Visit) -> bool:
    """A phone that scans such an address would look for the server on itself."""
    return urlsplit(visit.absolute("/")).netloc.startswith(("127.", "localhost", "[::1]"))
