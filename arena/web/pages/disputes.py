"""Disagreements, and what the machine suggests."""

from fastapi import APIRouter, Response

from arena.features.disputes import views as disputes
from arena.features.findings import views as findings
from arena.web.pages.endpoints import reads, scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)

_OBJECTIONS_AT_FIRST = 5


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


@router.get("/subtopic/{dispute}")
@reads
def subtopic(visit: Browsing, dispute: str) -> Response:
    suggestion = disputes.suggest_subtopic(visit.me, dispute, objections=_OBJECTIONS_AT_FIRST)
    return page(
        visit, "debates/subtopic.html", frame=frame_of(visit, suggestion.debate), suggestion=suggestion
    )
