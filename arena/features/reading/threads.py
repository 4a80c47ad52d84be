"""Posts with the first few replies to each, a few levels deep: what the map draws."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import ClaimCard, order_for, prefetch, replies_under
from arena.core.cards.posts import Post, post_of, posts_holding
from arena.core.cards.relation_cards import RelationCard, relation_cards
from arena.core.cards.responses import left_out_of_lists
from arena.core.context import ReadContext, view
from arena.core.links import active, answer_of, answered_by
from arena.core.vocabulary import Thing
from arena.features.reading.posts import answered_by_posts

_LEVELS = 2
_REPLIES, _LINKS = 4, 3


@dataclass(frozen=True)
class Threads:
    """By post: its first `replies`, and the `links` that people made from it to posts elsewhere.

    Those that are `cut` have more replies, and some have `more_links`.
    `named` has what any of them answers or is linked to.
    """

    replies: dict[str, list[Post]]
    links: dict[str, list[RelationCard]]
    cut: set[str]
    more_links: set[str]
    named: dict[str, ClaimCard | RelationCard]


@view
def threads(ctx: ReadContext, debate: str, roots: list[Post]) -> Threads:
    """Every post has the same room for replies, so no number of answers can crowd out the objections."""
    tx, order, left_out = ctx.tx, order_for(ctx), left_out_of_lists(ctx.tx, debate)
    drawn, cut, shown, level = dict[str, list[str]](), set[str](), list(roots), roots
    holding: dict[str, Post] = {}
    for depth in range(_LEVELS + 1):
        under = replies_under(tx, [piece.id for post in level for piece in post.pieces])
        for post in level:
            replies = [each for piece in post.pieces for each in under[piece.id] if each.id not in left_out]
            one_each = {post_of(reply): reply for reply in reversed(replies)}.values()
            drawn[post.id] = order.claims(post.holder, one_each)[: _REPLIES if depth < _LEVELS else 0]
            if len(drawn[post.id]) != len(one_each):
                cut.add(post.id)
        ids = [id_ for post in level for id_ in drawn[post.id]]
        holding |= posts_holding(ctx, ids)
        # A search may find a reply as well as what it answers. It keeps the room that it got first.
        shown += (level := [holding[id_] for id_ in ids if holding[id_].id not in drawn])

    links = _links_elsewhere(ctx, shown, left_out)
    more_links = {post for post, found in links.items() if found[_LINKS:]}
    links = {post: found[:_LINKS] for post, found in links.items()}
    ends = {end for found in links.values() for link in found for end in (link.from_, link.to)}
    named = {piece.id: piece for post in posts_holding(ctx, ends).values() for piece in post.pieces}
    return Threads(
        {post: [holding[id_] for id_ in ids] for post, ids in drawn.items()},
        links,
        cut,
        more_links,
        {**named, **answered_by_posts(ctx, shown)},
    )


def _links_elsewhere(
    ctx: ReadContext, posts: list[Post], left_out: set[str]
) -> dict[str, list[RelationCard]]:
    tx, holders = ctx.tx, {piece.id: post for post in posts for piece in post.pieces}
    prefetch(tx, holders)
    made = [each.id for each in tx.members(Thing.RELATION, parents=holders) if each.agent]
    edges = [
        edge
        for edge in active(tx, tx.edges(ids=made))
        if (other := answered_by(edge)) not in left_out
        and other != (post := holders[answer_of(edge)]).lead.reply_to
        and holders.get(other) is not post
    ]
    found: dict[str, dict[object, RelationCard]] = {}
    for link in relation_cards(ctx, [edge.id for edge in edges]):
        found.setdefault(holders[link.shown_on].id, {}).setdefault((link.kind, link.from_, link.to), link)
    return {post: list(links.values()) for post, links in found.items()}
