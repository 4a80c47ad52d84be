"""Disagreements, and what the machine suggests."""

from fastapi import APIRouter, Response

from arena.core.paging import PAGE_SIZE
from arena.core.vocabulary import Filter
from arena.features.disputes import views as disputes
from arena.features.disputes.in_posts import disagreement_page, in_posts
from arena.features.disputes.subtopics import subtopic_of
from arena.features.findings import views as findings
from arena.features.reading.posts import found_posts
from arena.web.pages.endpoints import reads, scans
from arena.web.pages.frame import frame_of, frame_with_themes
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)

_OBJECTIONS_AT_FIRST = 5
_OF_OTHER_PARTS = 10


@router.get("/d/{debate}/disputes")
@reads
def disagreements(
    visit: Browsing, debate: str, after: str | None = None, theme: str | None = None
) -> Response:
    me, frame = visit.me, frame_with_themes(visit, debate, theme)
    suggested = None if after else findings.findings(me, debate, limit=_OF_OTHER_PARTS, theme=frame.theme)
    return page(
        visit,
        "debates/disputes.html",
        frame=frame,
        listed=disagreement_page(me, debate, PAGE_SIZE, after, _OBJECTIONS_AT_FIRST, frame.theme),
        suggested=suggested,
        posts=findings.posts_compared(me, suggested.findings if suggested else ()),
        divided=None
        if after
        else found_posts(me, debate, only=[Filter.DIVIDED], theme=frame.theme, limit=_OF_OTHER_PARTS),
    )


@router.get("/d/{debate}/findings")
@scans
def suggestions(
    visit: Browsing,
    debate: str,
    kind: str = "conflict",
    about: str | None = None,
    after: str | None = None,
    theme: str | None = None,
) -> Response:
    frame = frame_with_themes(visit, debate, theme)
    listed = findings.findings(visit.me, debate, kind=kind, about=about, after=after, theme=frame.theme)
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
