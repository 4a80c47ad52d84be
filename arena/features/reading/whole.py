"""A whole debate at once."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for
from arena.core.cards.relation_cards import ACTIVE, RelationCard, relation_cards
from arena.core.context import ReadContext, view
from arena.core.json_values import INLINE
from arena.core.lookup import find
from arena.core.operations import Command, Group, operation
from arena.core.paging import Pager
from arena.core.vocabulary import Thing
from arena.features.debates.views import Heading, heading_of
from arena.features.disputes.views import Dispute, contested_in_order, dispute_cards
from arena.features.findings.views import FindingPage, finding_page
from arena.features.quantities.views import Quantities, quantities_of
from arena.messages import N_
from arena.scaffold import Member


@dataclass(frozen=True)
class WholeDebate:
    heading: Heading = field(metadata=INLINE)
    claims: list[ClaimCard]
    relations: list[RelationCard]
    overruled_relations: list[RelationCard]
    quantities: Quantities = field(metadata=INLINE)
    disputes: list[Dispute]
    suggested: FindingPage


@operation(Command("view", Group.READING, N_("Show a whole debate.")), slow=True)
@view
def whole_debate(ctx: ReadContext, debate: str) -> WholeDebate:
    """Everything at once: all claims in outline order, the relations, the four quantities, the disputes."""
    found = find(ctx, debate, Thing.DEBATE)
    links = ctx.tx.members(Thing.RELATION, scope=debate)
    depths = outline_depths(ctx, debate, links)
    relations = relation_cards(ctx, [link.id for link in links])
    return WholeDebate(
        heading_of(ctx, found, Pager(ctx)),
        [replace(card, depth=depths[card.id]) for card in claim_cards(ctx, list(depths))],
        [relation for relation in relations if relation.state == ACTIVE],
        [relation for relation in relations if relation.state != ACTIVE],
        quantities_of(ctx, debate, Pager(ctx)),
        dispute_cards(ctx, contested_in_order(ctx, ctx.tx, debate), Pager(ctx)),
        finding_page(ctx, debate),
    )


def outline_depths(ctx: ReadContext, debate: str, links: list[Member]) -> dict[str, int]:
    """Each claim with its depth, followed by its replies. Replies form a tree, whatever the relations do."""
    shown_on = {link.id: link.parent for link in links}
    replies = defaultdict(list)
    for claim in ctx.tx.members(Thing.CLAIM, scope=debate):
        replies[shown_on.get(str(claim.parent), claim.parent)].append(claim)

    order, depths, waiting = order_for(ctx), {}, [(debate, -1)]
    while waiting:
        holder, depth = waiting.pop()
        depths[holder] = depth
        waiting += ((reply, depth + 1) for reply in reversed(order.claims(holder, replies[holder])))
    del depths[debate]
    return depths
