"""The projector: one thing at a time, large."""

from typing import Literal
from urllib.parse import urlsplit

from fastapi import APIRouter, Response

from arena.features.disputes.in_posts import disagreement_page
from arena.features.hosting.views import invitations
from arena.features.polls import views as polls
from arena.features.polls.listing import poll_page
from arena.features.reading.posts import top_posts
from arena.web.pages.endpoints import scans
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)

_OBJECTIONS = 2


@router.get("/d/{debate}/projector")
@scans
def projector(
    visit: Browsing,
    debate: str,
    show: Literal["join", "post", "dispute", "poll"] = "join",
    after: str | None = None,
) -> Response:
    frame, me = frame_of(visit, debate), visit.me
    visit.require_name()
    join_code, results = invitations(me, debate, limit=1).join_code, None
    listed: object = None
    if show == "post":
        listed = top_posts(me, debate, after, limit=1)
    elif show == "dispute":
        listed = disagreement_page(me, debate, 1, after, _OBJECTIONS)
    elif show == "poll":
        listed = one = poll_page(me, debate, 1, after)
        # The host may have voted, but the room has not.
        results = next(
            (polls.results(me, poll.id, limit=1) for poll, _voted in one.polls if poll.closed), None
        )
    return page(
        visit,
        "hosting/projector.html",
        frame=frame,
        show=show,
        listed=listed,
        results=results,
        join_code=join_code,
        only_here=is_loopback(visit),
    )


def is_loopback(visit: Visit) -> bool:
    """A phone that scans such an address would look for the server on itself."""
    return urlsplit(visit.absolute("/")).netloc.startswith(("127.", "localhost", "[::1]"))
