"""The preview of a pasted list of people. It is posted, since a list is too long for an address."""

from functools import partial

from fastapi import APIRouter, Response

from arena.errors import InvalidInput
from arena.features.hosting.roster import roster
from arena.web.operations.fields import Posted
from arena.web.rendering import page
from arena.web.visit import Browsing, Visit

router = APIRouter(include_in_schema=False)


@router.post("/do/roster")
async def preview(fields: Posted, visit: Browsing) -> Response:
    form = dict(fields)
    return await visit.scan(partial(_preview, visit, form.get("debate", ""), form.get("text", "")))


def _preview(visit: Visit, circle: str, text: str) -> Response:
    visit.require_name()
    show = partial(page, visit, "hosting/roster.html", circle=circle, pasted=text)
    try:
        return show(found=roster(visit.me, circle, text))
    except InvalidInput as refusal:
        return show(422, found=None, problem=refusal.plain)
