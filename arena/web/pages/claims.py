"""One claim or relation: its page, and the ways on from it."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, Response

from arena.errors import ArenaError
from arena.features.findings import views as findings
from arena.features.reading import claim_page as in_depth
from arena.features.reading import detail, outline
from arena.features.reading.bookmarks import is_unread, mark_opened
from arena.features.reading.posts import replies_to
from arena.web.pages.endpoints import reads, scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)


# Of the objections, links, checks and notices that stand below the replies.
_OF_EACH_LIST = 10
_SECONDS_TO_MARK = 0.25


@router.get("/c/{claim}")
async def claim_page(visit: Browsing, claim: str, reply: bool = False, after: str | None = None) -> Response:
    response, unread_in = await visit.site.reads.run(
        visit.on_one_snapshot, partial(_claim_page, visit, claim, reply, after)
    )
    if unread_in:
        # A reader does not wait long for a busy store. The mark is written when its turn comes.
        marking = asyncio.create_task(visit.site.writes.run(_mark_opened, visit, unread_in, claim))
        await asyncio.wait([marking], timeout=_SECONDS_TO_MARK)
    return response


def _claim_page(visit: Visit, claim: str, reply: bool, after: str | None) -> tuple[Response, str | None]:
    """The page, and its debate if this reader has yet to be marked as having read the claim."""
    me = visit.me
    if visit.wants_fragment:
        debate, card = in_depth.claim_card(me, claim)
        listed, frame = replies_to(me, debate, claim), frame_of(visit, debate)
        here = f"/c/{claim}"
        response = page(
            visit, "fragments/panel.html", frame=frame, claim=card, listed=listed, reply=reply, here=here
        )
    else:
        found = in_depth.claim_in_depth(me, claim, _OF_EACH_LIST, after)
        debate, suggested = found.around.debate, findings.findings_about(me, claim)
        response = page(
            visit, "claims/claim.html", found=found, frame=frame_of(visit, debate), suggested=suggested
        )
    return response, debate if is_unread(me, debate, claim) else None


def _mark_opened(visit: Visit, debate: str, claim: str) -> None:
    # A full disk is no reason to refuse a reader.
    with suppress(ArenaError):
        mark_opened(visit.me, debate, claim)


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
    found = in_depth.relation_in_depth(visit.me, relation, _OF_EACH_LIST, after)
    return page(visit, "claims/relation.html", frame=frame_of(visit, found.around.debate), found=found)
