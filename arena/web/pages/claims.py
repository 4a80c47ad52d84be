"""One claim or relation: its page, and the ways on from it."""

from functools import partial

from fastapi import APIRouter, Response

from arena.features.findings import views as findings
from arena.features.notes.views import current_notes
from arena.features.reactions import views as reactions
from arena.features.reading import claim_page as in_depth
from arena.features.reading import detail, outline
from arena.features.reading.bookmarks import is_unread, mark_opened
from arena.features.reading.posts import post_with, replies_to
from arena.features.themes.views import placement
from arena.web.pages.endpoints import Noted, reads, reads_then_notes, scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


# Of the objections, links, checks and notices that stand below the replies.
_OF_EACH_LIST = 10


@router.get("/c/{claim}")
@reads_then_notes
def claim_page(visit: Browsing, claim: str, reply: bool = False, after: str | None = None) -> Noted:
    me = visit.me
    if visit.wants_fragment:
        debate, card = in_depth.claim_card(me, claim)
        listed, frame = replies_to(me, debate, claim), frame_of(visit, debate)
        response = page(
            visit,
            "fragments/panel.html",
            frame=frame,
            claim=card,
            listed=listed,
            reply=reply,
            placed=placement(me, debate, claim)
            if frame.standing.is_host or (visit.identity and visit.identity.person == card.author_id)
            else None,
            here=f"/c/{claim}",
            steps=reactions.steps(me),
            yours={each.id: reactions.own_reaction(me, debate, each.id) for each in card.wordings},
        )
    else:
        found = in_depth.claim_in_depth(me, claim, _OF_EACH_LIST, after)
        debate, suggested = found.around.debate, findings.findings_about(me, claim)
        response = page(
            visit,
            "claims/claim.html",
            found=found,
            frame=(frame := frame_of(visit, debate)),
            placed=placement(me, debate, claim),
            notes=current_notes(me, debate) if frame.standing.is_host else [],
            suggested=suggested,
            posts=findings.posts_compared(me, [each for one in suggested.values() for each in one.findings]),
            reactions=reactions.reactions(me, claim),
            steps=reactions.steps(me),
        )
    return response, partial(mark_opened, debate=debate, claim=claim) if is_unread(
        me, debate, claim
    ) else None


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
    (post,) = post_with(visit.me, debate, claim).posts
    return page(
        visit, "claims/link.html", frame=frame_of(visit, debate), found=found, post=post, listed=listed, q=q
    )


@router.get("/r/{relation}")
@reads
def relation_page(visit: Browsing, relation: str, after: str | None = None) -> Response:
    found = in_depth.relation_in_depth(visit.me, relation, _OF_EACH_LIST, after)
    return page(visit, "claims/relation.html", frame=frame_of(visit, found.around.debate), found=found)
