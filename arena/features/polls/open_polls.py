"""The polls that a reader can still vote in, as the discussion mentions them."""

from typing import NamedTuple

from arena.core.cards.claim_cards import order_for
from arena.core.context import ReadContext, view
from arena.core.lookup import find, those_set
from arena.core.permissions import is_closed
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_latest_words


class OpenPoll(NamedTuple):
    id: str
    question: str
    has_voted: bool


@view
def open_polls(ctx: ReadContext, debate: str, limit: int) -> list[OpenPoll]:
    """The first few, in fair order. The page of polls has the rest."""
    find(ctx, debate, Thing.DEBATE)
    tx = ctx.tx
    polls = [poll for poll in tx.members(Thing.POLL, parents=[debate]) if not poll.origin]
    closed = those_set(tx, [poll.id for poll in polls], Aspect.CLOSED)
    still_open = [] if is_closed(ctx, debate) else [poll for poll in polls if poll.id not in closed]
    ids = order_for(ctx).things(f"open polls {debate}", still_open)[:limit]
    tx.prefetch(ids)
    questions = read_latest_words(tx, ids)
    return [
        OpenPoll(
            id_,
            questions[id_].text,
            bool(ctx.me) and tx.latest_revision(id_) in tx.wordings_voted_on(id_, str(ctx.me)),
        )
        for id_ in ids
    ]
