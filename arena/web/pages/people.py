"""Coming in, and a person's own pages."""

import json
from functools import partial

from fastapi import APIRouter, Response

from arena.api import to_json
from arena.core.paging import PAGE_SIZE
from arena.features.accounts import views as account
from arena.features.accounts.actions import Secret, require_working_link
from arena.features.inbox import views as inbox
from arena.features.inbox.actions import clear_inbox
from arena.features.posting import views as drafts
from arena.web.operations import entrances
from arena.web.operations.fields import local_path
from arena.web.pages.endpoints import Noted, reads, reads_then_notes
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/sign-in")
@reads
def sign_in(visit: Browsing, back: str = "/") -> Response:
    return page(visit, "people/sign_in.html", back=local_path(back))


@router.get("/sign-up")
@reads
def sign_up(visit: Browsing, back: str = "/") -> Response:
    return page(visit, "people/sign_up.html", back=local_path(back))


@router.get("/join")
def join(visit: Browsing, code: str = "") -> Response:
    """Opening an invitation does not use it up: chat apps open links to preview them."""
    if not code.strip():
        return page(visit, "people/join.html", back="/")
    welcome = entrances.welcome(visit, code)
    form = {"code": code, "name": welcome.name or ""}
    return page(visit, "people/join.html", back="/", form=form, question=welcome.question)


@router.get("/reset/{secret}")
def reset(visit: Browsing, secret: str) -> Response:
    require_working_link(visit.me, Secret.RESET, secret)
    return page(visit, "people/reset.html", back="/", form={"secret": secret})


@router.get("/operator/{secret}")
def become_operator(visit: Browsing, secret: str) -> Response:
    require_working_link(visit.me, Secret.OPERATOR_LINK, secret)
    return page(visit, "people/become_operator.html", back="/", form={"secret": secret})


@router.get("/inbox")
@reads_then_notes
def inbox_page(
    visit: Browsing, seen: bool = False, after: str | None = None, drafts_after: str | None = None
) -> Noted:
    """What is new, then what was read before. So nothing is lost by a reload, or by Back."""
    visit.require_name()
    me = visit.me
    new = None if seen else inbox.inbox(me, after=after, everything=True)
    earlier = None if after and new else inbox.inbox(me, seen=True, after=after, everything=True)
    response = page(
        visit,
        "people/inbox.html",
        new=new,
        earlier=earlier,
        posts=inbox.own_posts(me, [item for each in (new, earlier) if each for item in each.items]),
        has_news=bool(new and new.next),
        drafts=drafts.drafts(me, limit=PAGE_SIZE, after=drafts_after),
    )
    read = inbox.read_with(me, new) if new else []
    return response, partial(clear_inbox, items=read) if read else None


@router.get("/account")
@reads
def account_page(visit: Browsing) -> Response:
    return page(visit, "people/account.html", account=account.account(visit.me))


@router.get("/account/data")
async def download(visit: Browsing) -> Response:
    mine = await visit.site.background.run(account.my_data, await visit.session())
    text = json.dumps(to_json(mine), ensure_ascii=False, indent=2)
    attachment = {"Content-Disposition": 'attachment; filename="my-arena-data.json"'}
    return Response(text, media_type="application/json", headers=attachment)
