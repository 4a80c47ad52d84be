"""Dealing out, one at a time, the claims that a reader has not seen."""

from dataclasses import dataclass

from arena.core import limits
from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for
from arena.core.cards.responses import notes_in
from arena.core.cards.themes import checked_theme
from arena.core.context import ReadContext, view
from arena.core.lookup import current_heads, find, those_set
from arena.core.operations import operation
from arena.core.vocabulary import Aspect, Filter, Thing
from arena.core.words import unreadable
from arena.errors import InvalidInput
from arena.features.reading.bookmarks import already_read
from arena.features.reading.filters import Asking, narrowed
from arena.features.reading.outline import ClaimPage
from arena.features.reading.posts import PostPage, posts_among
from arena.messages import _

_AT_ONCE = 32


@dataclass(frozen=True)
class Deal:
    """`claim` is None when none is left. `done` is how many this reader has reacted to."""

    claim: ClaimCard | None
    post: PostPage
    done: int


@operation()
@view
def unseen(ctx: ReadContext, debate: str, *, skip: int = 0, theme: str | None = None) -> ClaimPage:
    """One claim that you have neither read nor reacted to, drawn in fair order.

    It is never your own, a note, withheld, or no longer held. `skip` is for a reader who has no name.
    """
    find(ctx, debate, Thing.DEBATE)
    if not limits.is_whole_number(skip) or skip < 0:
        raise InvalidInput(_("“{field}” has the wrong kind of value.", field="skip"))
    tx, reacted = ctx.tx, _reacted_to(ctx, debate)
    read = len(already_read(tx, ctx.me, debate))
    asking, notes = Asking(tx, debate, ctx.me, read, checked_theme(ctx, debate, theme)), notes_in(tx, debate)
    unread = [claim for claim in narrowed(asking, [Filter.NEW], None) if claim.id not in notes]
    # A fresh draw each time, or one author would keep the lead until all their claims were read.
    drawn = order_for(ctx).claims(f"unseen {debate} {read + len(reacted)}", unread)
    fit: list[str] = []
    for start in range(0, len(drawn), _AT_ONCE):
        tx.prefetch(some := drawn[start : start + _AT_ONCE])
        unfit = unreadable(tx, some) | those_set(tx, some, Aspect.WITHDRAWN)
        wordings = current_heads(tx, some)
        fit += (id_ for id_ in some if id_ not in unfit and reacted.isdisjoint(w.id for w in wordings[id_]))
        if fit[skip:]:
            break
    return ClaimPage(debate, claim_cards(ctx, fit[skip : skip + 1]), [], None)


@view
def deal(ctx: ReadContext, debate: str, skip: int, theme: str | None) -> Deal:
    claims = unseen(ctx, debate, skip=skip, theme=theme).claims
    post = posts_among(ctx, debate, [claim.id for claim in claims])
    return Deal(next(iter(claims), None), post, len(_reacted_to(ctx, debate)))


def _reacted_to(ctx: ReadContext, debate: str) -> set[str]:
    return ctx.tx.wordings_voted_on(debate, ctx.me, ctx.session.since) if ctx.me else set()
