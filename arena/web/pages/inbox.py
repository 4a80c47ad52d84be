"""The inbox."""

from functools import partial

from fastapi import APIRouter

from arena.core.paging import PAGE_SIZE
from arena.features.inbox import views as inbox
from arena.features.inbox.actions import clear_inbox
from arena.features.mail.addresses import could_get_digests
from arena.features.posting import views as drafts
from arena.web.pages.endpoints import Noted, reads_then_notes
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/inbox")
@reads_then_notes
def inbox_page(
    visit: Browsing, seen: bool = False, after: str | None = None, drafts_after: str | None = None
) -> Noted:
    """What is new, then what was read before. So nothing is lost by a reload, or by Back."""
    visit.require_name()
    me = visit.me
    new = None if seen else inbox.inbox(me, after=after, everything=True, news=True)
    earlier = None if after and new else inbox.inbox(me, seen=True, after=after, everything=True, news=True)
    response = page(
        visit,
        "people/inbox.html",
        new=new,
        earlier=earlier,
        posts=inbox.own_posts(me, [item for each in (new, earlier) if each for item in each.items]),
        offers_mail=could_get_digests(me),
        has_news=bool(new and new.next),
        drafts=drafts.drafts(me, limit=PAGE_SIZE, after=drafts_after),
    )
    read = inbox.read_with(me, new) if new else []
    return response, partial(clear_inbox, items=read) if read else None
