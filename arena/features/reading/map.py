"""A debate as a graph. Every node is alike: nothing here says how big, near or bright to draw one."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for, replies_under
from arena.core.cards.responses import edges_answering
from arena.core.context import ReadContext, view
from arena.core.links import answer_of, answered_by
from arena.core.lookup import find, find_in
from arena.core.operations import operation
from arena.core.paging import page_of
from arena.core.vocabulary import Thing
from arena.features.counts.projection import claim_counts
from arena.scaffold import Member, Reader

MOST_NODES = 120


@dataclass(frozen=True)
class Node:
    """`under` is the claim that it hangs from, or the debate. With `more`, some replies are left off."""

    claim: ClaimCard
    under: str
    more: bool


@dataclass(frozen=True)
class Arrow:
    """From a claim to what it answers."""

    id: str
    from_: str
    to: str
    kind: str


@dataclass(frozen=True)
class Map:
    """It holds `len(nodes)` of the debate's `claims`. `next` leads to more of its first level."""

    debate: str
    root: str
    nodes: list[Node]
    arrows: list[Arrow]
    claims: int
    next: str | None


@operation()
@view
def debate_map(ctx: ReadContext, debate: str, *, under: str | None = None, after: str | None = None) -> Map:
    """The claims nearest the question, or those `under` one claim, a level at a time in fair order."""
    find(ctx, debate, Thing.DEBATE)
    hangs_from = {find_in(ctx, debate, under, Thing.CLAIM).id: debate} if under else {}
    root = under or debate

    def first_level(then: Reader, _read: int) -> list[str]:
        return order_for(ctx).claims(root, replies_under(then, [root])[root])

    level, cursor = page_of(ctx, f"map {root}", first_level, MOST_NODES - len(hangs_from), after)
    hangs_from |= dict.fromkeys(level, root)
    cut_short = {root} if cursor else set()
    while level:
        replies = replies_under(ctx.tx, level)
        holders = {reply.id: holder for holder, found in replies.items() for reply in found}
        # One draw for the whole level, so that what is left off owes nothing to which side it is on.
        members: list[Member] = [reply for found in replies.values() for reply in found]
        drawn = order_for(ctx).claims(under or debate, members)
        room = MOST_NODES - len(hangs_from)
        level = drawn[:room]
        hangs_from |= {id_: holders[id_] for id_ in level}
        cut_short |= {holders[id_] for id_ in drawn[room:]}
    cards = claim_cards(ctx, list(hangs_from))
    arrows = [
        Arrow(edge.id, answer_of(edge), answered_by(edge), edge.kind)
        for edge in edges_answering(ctx.tx, hangs_from)
        if answer_of(edge) in hangs_from
    ]
    return Map(
        debate,
        under or debate,
        [Node(card, hangs_from[card.id], card.id in cut_short) for card in cards],
        order_for(ctx).arrange("arrows", arrows, lambda arrow: (None, arrow.id)),
        claim_counts(ctx.tx, debate).claims,
        cursor,
    )
