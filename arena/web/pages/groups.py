"""A group's page: its debates for its members, and its people for its hosts."""

from fastapi import APIRouter, Response

from arena.core import permissions
from arena.core.context import view
from arena.features.groups import views as groups
from arena.web.pages.endpoints import reads, scans
from arena.web.pages.hosting import people_and_invitations, slips_page
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/g/{group}")
@scans
def group_page(visit: Browsing, group: str, after: str | None = None, people: str | None = None) -> Response:
    shown = groups.group(visit.me, group, after=after)
    desk = people_and_invitations(visit, group, people) if shown.card.is_host else {}
    return page(visit, "groups/group.html", group=shown, your_name=shown.card.your_name, **desk)


@router.get("/g/{group}/new")
@reads
def new_debate(visit: Browsing, group: str) -> Response:
    name = groups.group(visit.me, group, limit=1).card.name
    view(permissions.require_host)(visit.me, group)
    return page(visit, "debates/new.html", form={"group": group}, group_name=name)


@router.get("/g/{group}/invitations")
@scans
def slips(visit: Browsing, group: str, after: str | None = None) -> Response:
    groups.group(visit.me, group, limit=1)
    return slips_page(visit, group, after)
