"""One claim or relation: its page, its wordings, and the ways on from it."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from arena.core.context import ReadContext, view
from arena.errors import StoreError, WrongState
from arena.features.claims import history
from arena.features.disputes import views as disputes
from arena.features.findings import views as findings
from arena.features.reading import detail, outline
from arena.features.reading.bookmarks import has_read, mark_read
from arena.web.pages.frame import frame, frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit, from_browser, site_of

router = APIRouter(include_in_schema=False)

_MOST_DIFFERENCES = 50


@router.get("/c/{claim}")
async def claim_page(request: Request, claim: str, seen: int = 0) -> Response:
    def rendered() -> tuple[Response, Visit, str | None]:
        visit = from_browser(request)
        shown, unread = _claim_page(visit.me, claim)
        response = page(visit, "claims/claim.html", 200, seen=max(seen, 0), **shown)
        return response, visit, shown["frame"].id if unread else None

    response, visit, unread_in = await site_of(request).claim_lane.run(rendered)
    if unread_in:
        # Outside the lane, since a write may have to wait. A full disk is no reason to refuse a reader.
        with suppress(StoreError):
            await run_in_threadpool(mark_read, visit.me, unread_in, [claim])
    return response


@view
def _claim_page(ctx: ReadContext, claim: str) -> tuple[dict[str, Any], bool]:
    """What the page shows, and whether this reader has yet to be marked as having read it."""
    found = detail.claim(ctx, claim)
    debate = found.around.debate
    shown = {"found": found, "frame": frame(ctx, debate), "suggested": findings.findings_about(ctx, claim)}
    return shown, ctx.me is not None and not has_read(ctx.tx, ctx.me, debate, claim)


@router.get("/c/{claim}/wordings")
def wordings(visit: Browsing, claim: str) -> Response:
    found = detail.claim(visit.me, claim)
    past = found.history
    pairs = [(parent, revision.id) for revision in past.revisions for parent in revision.parents]
    pairs += ((proposal.base, proposal.id) for proposal in past.proposals)
    return page(
        visit,
        "claims/wordings.html",
        frame=frame_of(visit, found.around.debate),
        found=found,
        differences=_differences(visit, claim, pairs),
    )


@router.get("/d/{debate}/wordings")
def question_wordings(visit: Browsing, debate: str) -> Response:
    return page(
        visit, "debates/question.html", frame=frame_of(visit, debate), past=history.history(visit.me, debate)
    )


@router.get("/c/{claim}/link")
def linking(visit: Browsing, claim: str, q: str = "", after: str | None = None) -> Response:
    found = detail.claim(visit.me, claim)
    visit.require_name()
    debate = found.around.debate
    if q.strip():
        listed = outline.search(visit.me, debate, q, after=after)
    else:
        listed = outline.outline(visit.me, debate, after=after)
    return page(visit, "claims/link.html", frame=frame_of(visit, debate), found=found, listed=listed, q=q)


@router.get("/r/{relation}")
def relation_page(visit: Browsing, relation: str) -> Response:
    found = detail.relation(visit.me, relation)
    return page(visit, "claims/relation.html", frame=frame_of(visit, found.around.debate), found=found)


@router.get("/subtopic/{dispute}")
def subtopic(visit: Browsing, dispute: str) -> Response:
    suggestion = disputes.suggest_subtopic(visit.me, dispute)
    return page(
        visit, "debates/subtopic.html", frame=frame_of(visit, suggestion.debate), suggestion=suggestion
    )


def _differences(
    visit: Visit, claim: str, pairs: list[tuple[str, str]]
) -> dict[tuple[str, str], history.Difference]:
    found = {}
    for pair in pairs[-_MOST_DIFFERENCES:]:
        # A concealed or erased wording cannot be compared.
        with suppress(WrongState):
            found[pair] = history.diff(visit.me, claim, *pair)
    return found
