"""One person's posts and feedback, and the table of who posted what. Both are for hosts."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from arena.features.hosting.views import attendee
from arena.features.people.views import person_page
from arena.web.operations import files
from arena.web.pages.endpoints import scans
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/people/{circle}/posts.csv")
async def posts_table(visit: Browsing, circle: str) -> Response:
    await run_in_threadpool(visit.require_name)
    return await files.download_posts(visit, circle)


@router.get("/people/{circle}/{person}")
@scans
def person(visit: Browsing, circle: str, person: str, after: str | None = None) -> Response:
    visit.require_name()
    shown = person_page(visit.me, circle, person, after)
    found, unused = attendee(visit.me, circle, person)
    return page(
        visit,
        "people/person.html",
        shown=shown,
        circle=circle,
        person_id=person,
        attendee=found,
        unused=unused,
    )
