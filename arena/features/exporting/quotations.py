"""Drawing posts for a report to quote, by lot and whatever their length."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from arena.core.cards.claim_cards import order_for
from arena.core.cards.posts import Post, post_of, posts_holding
from arena.core.context import ReadContext
from arena.core.lookup import those_set
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import unreadable
from arena.features.reactions.divided import divided_claims, note_shown_as_divided
from arena.scaffold import Member, Reader

T = TypeVar("T")


class Capped(NamedTuple, Generic[T]):
    shown: list[T]
    left_out: int


class Quoted(NamedTuple):
    """A post, and the pieces for which it is quoted. A short quotation must reach the first."""

    post: Post
    claims: list[str]


def quotable(tx: Reader, claims: Sequence[Member]) -> list[Member]:
    ids = [claim.id for claim in claims]
    unfit = unreadable(tx, ids) | those_set(tx, ids, Aspect.WITHDRAWN)
    return [claim for claim in claims if claim.id not in unfit]


def drawn(ctx: ReadContext, name: str, claims: list[Member], most: int | None) -> Capped[Quoted]:
    """A post has one lot. Its lead comes first, so that a concession does not stand for it."""
    pieces = defaultdict(list)
    for claim in claims:
        pieces[post_of(claim)].append(claim)
    ids = order_for(ctx).claims(name, [each[0] for each in pieces.values()])[:most]
    posts, found = posts_holding(ctx, ids), []
    for post in map(posts.__getitem__, ids):
        wanted = {claim.id for claim in pieces[post.id]}
        in_order = dict.fromkeys(piece.id for piece in (post.lead, *post.pieces))
        found.append(Quoted(post, [id_ for id_ in in_order if id_ in wanted]))
    return Capped(found, len(pieces) - len(found))


def divided_posts(exporter: ReadContext, ctx: ReadContext, debate: str, most: int | None) -> Capped[Quoted]:
    claims = quotable(ctx.tx, ctx.tx.members(Thing.CLAIM, ids=divided_claims(ctx.tx, debate)))
    found = drawn(ctx, f"brief {debate} divided", claims, most)
    note_shown_as_divided(exporter, debate, [claim for each in found.shown for claim in each.claims])
    return found
