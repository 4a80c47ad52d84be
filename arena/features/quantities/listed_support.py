"""Argument Support as pages and reports give it: the claims themselves, and no fraction."""

from dataclasses import dataclass
from typing import NamedTuple

from arena.core.cards.claim_cards import ClaimCard, order_for
from arena.core.cards.posts import Post, post_of, posts_holding
from arena.core.context import ReadContext
from arena.core.lookup import those_set
from arena.core.paging import Pager
from arena.core.vocabulary import Aspect, Thing
from arena.features.counts.projection import COUNTS, claim_counts
from arena.features.counts.support import claims_under, support_counts
from arena.features.quantities.argument_support import positions_in_order
from arena.scaffold import Reader

# To draw a few of an answer's claims fairly, all must be read.
_LARGEST_DEBATE = 5_000


class Backing(NamedTuple):
    claim: ClaimCard
    has_material: bool


@dataclass(frozen=True)
class AnswerSupport:
    """The claims under one post's positions: its author's `own`, and those that others `added`."""

    post: Post
    own: list[Backing]
    added: list[Backing]
    left_out: int
    next: str | None


@dataclass(frozen=True)
class ListedSupport:
    """A page of a very large debate has `only_own` claims, under every answer alike."""

    answers: list[AnswerSupport]
    next: str | None
    only_own: bool


def listed_support(ctx: ReadContext, debate: str, pager: Pager) -> ListedSupport:
    tx, of_post = ctx.tx, dict[str, list[str]]()

    def in_order(then: Reader) -> list[str]:
        drawn = positions_in_order(ctx, then, debate)
        concealed = those_set(then, drawn, Aspect.CONCEALED)
        posts = {claim.id: post_of(claim) for claim in then.members(Thing.CLAIM, ids=drawn)}
        for position in drawn:
            if position not in concealed:
                of_post.setdefault(posts[position], []).append(position)
        return list(of_post)

    posts, cursor = pager.page(f"answers {debate}", in_order)
    positions, derived = [id_ for post in posts for id_ in of_post[post]], COUNTS.rows(tx, debate)
    counts = support_counts(derived, positions)
    only_own = pager.is_limited and claim_counts(tx, debate).claims > _LARGEST_DEBATE
    under = claims_under(derived, positions, only_own=only_own)
    standing = {post: {c: s for id_ in of_post[post] for c, s in under[id_].items()} for post in posts}
    tx.prefetch(marked=[claim for claims in standing.values() for claim in claims])

    def page_of_claims(post: str) -> tuple[list[str], str | None]:
        def own_first(then: Reader) -> list[str]:
            drawn = order_for(ctx).claims(f"under {post}", then.members(Thing.CLAIM, ids=standing[post]))
            return [id_ for added in (False, True) for id_ in drawn if standing[post][id_].is_added == added]

        return pager.page(f"under {post}", own_first)

    pages = {post: page_of_claims(post) for post in posts}
    holding = posts_holding(ctx, {*positions, *(id_ for ids, _cursor in pages.values() for id_ in ids)})
    cards = {card.id: card for post in holding.values() for card in post.pieces}

    def backings(post: str, added: bool) -> list[Backing]:
        shown = [(id_, standing[post][id_]) for id_ in pages[post][0]]
        return [Backing(cards[id_], each.has_material) for id_, each in shown if each.is_added == added]

    answers = [
        AnswerSupport(
            holding[of_post[post][0]],
            backings(post, False),
            backings(post, True),
            sum(counts[id_].left_out for id_ in of_post[post]),
            pages[post][1],
        )
        for post in posts
    ]
    return ListedSupport(answers, cursor, only_own)
