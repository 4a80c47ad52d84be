"""Disagreements, and what the machine suggests."""

from fastapi import APIRouter, Response

from arena.core.paging import PAGE_SIZE
from arena.features.disputes import views as disputes
from arena.features.disputes.in_posts import disagreement_page, in_posts
from arena.features.disputes.subtopics import subtopic_of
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
    frame, suggested = frame_of(visit, debate), None if after else findings.findings(visit.me, debate)
    return page(
        visit,
        "debates/disputes.html",
        frame=frame,
        listed=disagreement_page(visit.me, debate, PAGE_SIZE, after, _OBJECTIONS_AT_FIRST),
        suggested=suggested,
        posts=findings.posts_compared(visit.me, suggested.findings if suggested else ()),
    )


@router.get("/d/{debate}/findings")
@scans
def suggestions(
    visit: Browsing, debate: str, kind: str = "conflict", about: str | None = None, after: str | None = None
) -> Response:
    frame = frame_of(visit, debate)
    listed = findings.findings(visit.me, debate, kind=kind, about=about, after=after)
    posts = findings.posts_compared(visit.me, listed.findings)
    return page(
        visit, "debates/findings.html", frame=frame, listed=listed, posts=posts, kind=kind, about=about
    )


@router.get("/subtopic/{dispute}")
@reads
def subtopic(visit: Browsing, dispute: str) -> Response:
    if opened := subtopic_of(visit.me, dispute):
        # As after Back, or when someone else was quicker.
        debate, child = opened
        return page(visit, "debates/subtopic.html", frame=frame_of(visit, debate), child=child)
    suggestion = disputes.suggest_subtopic(visit.me, dispute, objections=_OBJECTIONS_AT_FIRST)
    return page(
        visit,
        "debates/subtopic.html",
        frame=frame_of(visit, suggestion.debate),
        child=None,
        suggestion=suggestion,
        shown=in_posts(visit.me, suggestion.debate, [suggestion.dispute]),
    )
