"""The hosts' desk, and printed invitations."""

from typing import Any

from fastapi import APIRouter, Response

from arena.core.access import circle_of
from arena.core.context import ReadContext, view
from arena.core.paging import PAGE_SIZE
from arena.core.words import read_latest_words
from arena.features.debates.closing import own_closing_time
from arena.features.groups.views import groups
from arena.features.hosting import views as hosting
from arena.features.hosting.mailing import mail_states
from arena.features.hosting.settings import own_post_cap
from arena.features.mail.settings import mail_is_on
from arena.features.moderation.reports import reports
from arena.web.pages.endpoints import reads, scans
from arena.web.pages.frame import frame_of
from arena.web.pages.projector import is_loopback
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)

# A whole class fits on one page, to be read or printed.
_PEOPLE, _SLIPS = 100, 48


@router.get("/d/{debate}/host")
@scans
def desk(visit: Browsing, debate: str, people: str | None = None, after: str | None = None) -> Response:
    frame, me = frame_of(visit, debate), visit.me
    visit.require_name()
    # Whoever opened a subtopic hosts its question, but has no say over who takes part.
    if frame.standing.is_host and not frame.standing.is_head_host:
        return page(visit, "hosting/host.html", frame=frame)
    return page(
        visit,
        "hosting/host.html",
        frame=frame,
        **people_and_invitations(visit, debate, people),
        reports=reports(me, debate, limit=PAGE_SIZE, after=after),
        hosted_groups=[group for group in groups(me).groups if group.is_host],
        own_closing_time=own_closing_time(me, debate),
        own_post_cap=own_post_cap(me, debate),
    )


@router.get("/d/{debate}/invitations")
@scans
def slips(visit: Browsing, debate: str, after: str | None = None) -> Response:
    frame_of(visit, debate)
    return slips_page(visit, debate, after)


@router.get("/slip/{invitation}")
@reads
def slip(visit: Browsing, invitation: str) -> Response:
    return _slips(visit, *hosting.one_invitation(visit.me, invitation))


def people_and_invitations(visit: Visit, debate: str, after: str | None) -> dict[str, Any]:
    return {
        "invitations": hosting.invitations(visit.me, debate, limit=1),
        "attendance": hosting.attendance(visit.me, debate, limit=_PEOPLE, after=after),
        "only_here": is_loopback(visit),
    }


def slips_page(visit: Visit, debate: str, after: str | None) -> Response:
    visit.require_name()
    return _slips(visit, debate, hosting.invitations(visit.me, debate, limit=_SLIPS, after=after))


def _slips(visit: Visit, debate: str, invitations: hosting.Invitations) -> Response:
    return page(
        visit,
        "hosting/invitations.html",
        circle=debate,
        titles=_titles(visit.me, debate),
        invitations=invitations,
        mail_states=mail_states(visit.me, [card.id for card in invitations.unused]) if mail_is_on() else {},
        only_here=is_loopback(visit),
    )


@view
def _titles(ctx: ReadContext, debate: str) -> list[str]:
    """The group's name, the debate's question, or both."""
    ids = list(dict.fromkeys([circle_of(ctx.tx, debate), debate]))
    words = read_latest_words(ctx.tx, ids)
    return [words[id_].text for id_ in ids]
