"""One claim or relation: its page, its wordings, and the ways on from it."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Response

from arena.core.paging import PAGE_SIZE
from arena.errors import ArenaError, WrongState
from arena.features.claims import history
from arena.features.disputes import views as disputes
from arena.features.findings import views as findings
from arena.features.reading import detail, outline
from arena.features.reading.bookmarks import is_unread, mark_opened
from arena.web.pages.endpoints import reads, scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)


# Of the objections, links, checks and notices that stand below the replies.
_OF_EACH_LIST = 10
_SECONDS_TO_MARK = 0.25


@router.get("/c/{claim}")
async def claim_page(visit: Browsing, claim: str, seen: int = 0, after: str | None = None) -> Response:
    response, unread_in = await visit.site.reads.run(
        visit.on_one_snapshot, partial(_claim_page, visit, claim, max(seen, 0), after)
    )
    if unread_in:
        # A reader does not wait long for a busy store. The mark is written when its turn comes.
        marking = asyncio.create_task(visit.site.writes.run(_mark_opened, visit, unread_in, claim))
        await asyncio.wait([marking], timeout=_SECONDS_TO_MARK)
    return response


def _claim_page(visit: Visit, claim: str, seen: int, after: str | None) -> tuple[Response, str | None]:
    """The page, and its debate if this reader has yet to be marked as having read the claim."""
    me = visit.me
    found = detail.claim_on_its_page(me, claim, _OF_EACH_LIST, after)
    debate = found.around.debate
    response = page(
        visit,
        "claims/claim.html",
        found=found,
        frame=frame_of(visit, debate),
        suggested=findings.findings_about(me, claim),
        seen=seen,
    )
    return response, debate if is_unread(me, debate, claim) else None


def _mark_opened(visit: Visit, debate: str, claim: str) -> None:
    # A full disk is no reason to refuse a reader.
    with suppress(ArenaError):
        mark_opened(visit.me, debate, claim)


@router.get("/c/{claim}/wordings")
@reads
def wordings(visit: Browsing, claim: str, after: str | None = None) -> Response:
    found = detail.claim(visit.me, claim, limit=1)
    past = history.history(visit.me, claim, limit=PAGE_SIZE, after=after)
    pairs = [(parent, revision.id) for revision in past.revisions for parent in revision.parents]
    pairs += ((proposal.base, proposal.id) for proposal in past.proposals)
    return page(
        visit,
        "claims/wordings.html",
        frame=frame_of(visit, found.around.debate),
        found=found,
        past=past,
        differences=_differences(visit, claim, pairs),
    )


@router.get("/d/{debate}/wordings")
@reads
def question_wordings(visit: Browsing, debate: str, after: str | None = None) -> Response:
    return page(
        visit,
        "debates/question.html",
        frame=frame_of(visit, debate),
        past=history.history(visit.me, debate, limit=PAGE_SIZE, after=after),
    )


@router.get("/c/{claim}/link")
@scans
def linking(visit: Browsing, claim: str, q: str = "", after: str | None = None) -> Response:
    found = detail.claim(visit.me, claim, limit=1)
    visit.require_name()
    debate = found.around.debate
    if q.strip():
        listed = outline.search(visit.me, debate, q, after=after)
    else:
        listed = outline.outline(visit.me, debate, after=after)
    return page(visit, "claims/link.html", frame=frame_of(visit, debate), found=found, listed=listed, q=q)


@router.get("/r/{relation}")
@reads
def relation_page(visit: Browsing, relation: str, after: str | None = None) -> Response:
    found = detail.relation(visit.me, relation, limit=_OF_EACH_LIST, after=after)
    return page(visit, "claims/relation.html", frame=frame_of(visit, found.around.debate), found=found)


@router.get("/subtopic/{dispute}")
@reads
def subtopic(visit: Browsing, dispute: str) -> Response:
    suggestion = disputes.suggest_subtopic(visit.me, dispute, objections=_OF_EACH_LIST)
    return page(
        visit, "debates/subtopic.html", frame=frame_of(visit, suggestion.debate), suggestion=suggestion
    )


def _differences(
    visit: Visit, claim: str, pairs: list[tuple[str, str]]
) -> dict[tuple[str, str], history.Difference]:
    found = {}
    for pair in pairs:
        # A concealed or erased wording cannot be compared.
        with suppress(WrongState):
            found[pair] = history.diff(visit.me, claim, *pair)
    return found
