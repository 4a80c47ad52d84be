"""What has been published in a debate since a reader's page was made."""

from arena.core.cards.claim_cards import claim_cards, order_for
from arena.core.context import ReadContext, view
from arena.core.lookup import find, looks_like_id
from arena.core.operations import operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Thing
from arena.errors import InvalidInput
from arena.features.reading.outline import ClaimPage
from arena.messages import _

_MOST_EVENTS = 1_000


@operation()
@view
def arrivals(ctx: ReadContext, debate: str, since: str) -> ClaimPage:
    """One page of other people's claims since a feed cursor. In fair order, like any other list."""
    find(ctx, debate, Thing.DEBATE)
    events = ctx.tx.events(debate, since, _MOST_EVENTS) if looks_like_id(since) else None
    if events is None:
        raise InvalidInput(_("That cursor is not from this feed. Start again without it."))
    said = [
        event.subject for event in events if event.action == "utterance_confirmed" and event.agent != ctx.me
    ]
    drawn = order_for(ctx).claims(f"arrivals {debate}", ctx.tx.members(Thing.CLAIM, origins=said))
    ids, _next = page_of(ctx, f"arrivals {debate}", lambda _then, _read: drawn, PAGE_SIZE, None)
    return ClaimPage(debate, claim_cards(ctx, ids), [], None)
