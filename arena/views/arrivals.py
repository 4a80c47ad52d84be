"""What has been published in a debate since a reader's page was made."""

from arena.discussion.lookup import find, looks_like_id
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Thing
from arena.errors import InvalidInput
from arena.messages import _
from arena.views.claim_cards import claim_cards, order_for
from arena.views.outline import ClaimPage
from arena.views.paging import PAGE_SIZE, page_of

_MOST_EVENTS = 1_000


@view
def arrivals(look: Look, debate: str, since: str) -> ClaimPage:
    """One page of other people's claims since a feed cursor. In fair order, like any other list."""
    find(look, debate, Thing.DEBATE)
    events = look.tx.events(debate, since, _MOST_EVENTS) if looks_like_id(since) else None
    if events is None:
        raise InvalidInput(_("That cursor is not from this feed. Start again without it."))
    said = [
        event.subject for event in events if event.action == "utterance_confirmed" and event.agent != look.me
    ]
    drawn = order_for(look).claims(f"arrivals {debate}", look.tx.members(Thing.CLAIM, origins=said))
    ids, _next = page_of(look, f"arrivals {debate}", lambda _then, _read: drawn, PAGE_SIZE, None)
    return ClaimPage(debate, claim_cards(look, ids), [], None)
