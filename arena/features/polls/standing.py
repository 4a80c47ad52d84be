"""Where one reader stands in one poll, for its page."""

from dataclasses import dataclass

from arena.core import permissions
from arena.core.closing import own_deadline
from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.lookup import find
from arena.core.vocabulary import Thing
from arena.core.words import read_latest_words, unreadable
from arena.features.polls.actions import options_of
from arena.features.polls.named import standing_ballots
from arena.features.polls.views import has_voted


@dataclass(frozen=True)
class PollStanding:
    """`chosen` and `reason` are this reader's own, and only in a named poll.

    `withheld` has the poll and those of its options that cannot be read, and so take no ballots.
    """

    has_voted: bool
    may_run: bool
    own_closing_time: str | None
    withheld: set[str]
    chosen: str | None
    reason: str | None


@view
def poll_standing(ctx: ReadContext, poll: str) -> PollStanding:
    found, tx = find(ctx, poll, Thing.POLL), ctx.tx
    options = {option.id for option in options_of(tx, poll, str(tx.latest_revision(poll)))}
    voted, deadline = has_voted(ctx, poll), own_deadline(tx, poll)
    cast = standing_ballots(tx, poll, options) if voted and found.data.get("named") else []
    own = next((ballot for ballot in cast if ballot.agent == ctx.me), None)
    reason = read_latest_words(tx, [own.id]).get(own.id) if own else None
    return PollStanding(
        voted,
        ctx.made(found) or permissions.is_host(ctx, found.scope),
        timestamp(deadline) if deadline else None,
        unreadable(tx, [poll, *options]),
        own.origin if own else None,
        reason.text if reason else None,
    )
