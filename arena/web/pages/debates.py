"""Finding a debate, and finding one's way in it."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from arena.core.context import view
from arena.core.paging import PAGE_SIZE
from arena.features.debates import views as debates
from arena.features.findings import views as findings
from arena.features.groups.views import groups
from arena.features.live.arrivals import arrivals
from arena.features.mail.addresses import could_get_digests
from arena.features.moderation import notices
from arena.features.notes.views import current_notes
from arena.features.operating.policy import require_may_ask
from arena.features.polls.listing import open_polls
from arena.features.reading import posts
from arena.features.rounds.views import sealed_posts
from arena.web.pages.endpoints import reads, scans
from arena.web.pages.frame import frame_of, frame_with_themes
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)

_OPEN_POLLS = 2


@router.get("/")
@reads
def home(visit: Browsing, after: str | None = None) -> Response:
    me = visit.me
    return page(visit, "debates/home.html", listed=debates.debates(me, after=after), groups=groups(me).groups)


@router.get("/new")
@reads
def new(visit: Browsing) -> Response:
    visit.require_name()
    view(require_may_ask)(visit.me)
    return page(visit, "debates/new.html")


@router.get("/d/{debate}")
@reads
def discussion(
    visit: Browsing, debate: str, after: str | None = None, at: str | None = None, theme: str | None = None
) -> Response:
    me, frame = visit.me, frame_with_themes(visit, debate, theme)
    return page(
        visit,
        "debates/debate.html",
        frame=frame,
        listed=posts.top_posts(me, debate, theme=frame.theme),
        notes=[] if frame.theme else current_notes(me, debate),
        about=debates.debate(me, debate, limit=PAGE_SIZE, after=after),
        own=posts.own_post(me, debate, at) if at else None,
        offers_mail=bool(at) and could_get_digests(me),
        sealed=sealed_posts(me, debate) if frame.round else None,
        polls=open_polls(me, debate, _OPEN_POLLS),
    )


@router.get("/d/{debate}/claims")
async def claims(
    visit: Browsing,
    debate: str,
    only: Annotated[list[str], Query(default_factory=list)],
    q: str = "",
    by: Annotated[str, Query(pattern=r"^\w*$")] = "",
    under: str | None = None,
    after: str | None = None,
    theme: str | None = None,
) -> Response:
    run = scans if only or q else reads
    return await run(_claims)(
        visit, debate=debate, only=only, q=q.strip(), by=by, under=under, after=after, theme=theme
    )


def _claims(
    visit: Visit,
    debate: str,
    only: list[str],
    q: str,
    by: str,
    under: str | None,
    after: str | None,
    theme: str | None,
) -> Response:
    frame = frame_of(visit, debate) if under else frame_with_themes(visit, debate, theme)
    if under:
        listed = posts.replies_to(visit.me, debate, under, after)
    elif only or q or by:
        listed = posts.found_posts(
            visit.me, debate, words=q, only=only, by=by, after=after, theme=frame.theme
        )
    else:
        listed = posts.top_posts(visit.me, debate, after, theme=frame.theme)
    template = "fragments/claims.html" if visit.wants_fragment else "debates/claims.html"
    return page(visit, template, frame=frame, listed=listed, only=only, q=q, by=by, under=under, after=after)


@router.get("/d/{debate}/arrivals")
@reads
def arrived(visit: Browsing, debate: str, since: str) -> Response:
    new = [claim.id for claim in arrivals(visit.me, debate, since).claims]
    suggested = findings.conflicts_since(visit.me, debate, since)
    return page(
        visit,
        "fragments/arrivals.html",
        frame=frame_of(visit, debate),
        listed=posts.posts_among(visit.me, debate, new),
        suggested=suggested,
        posts=findings.posts_compared(visit.me, suggested),
    )


@router.get("/d/{debate}/log")
@reads
def log(visit: Browsing, debate: str, after: str | None = None) -> Response:
    listed = notices.notices(visit.me, debate, limit=PAGE_SIZE, after=after)
    in_force = notices.still_concealed(visit.me, listed.notices)
    return page(visit, "hosting/log.html", frame=frame_of(visit, debate), listed=listed, in_force=in_force)
