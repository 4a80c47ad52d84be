"""A debate and its subtopics for those who were not there: as a reader sees it who has cast no ballot."""

from dataclasses import dataclass, replace

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for
from arena.core.cards.relation_cards import ACTIVE, RelationCard, relation_cards
from arena.core.context import ReadContext, Visitor, view
from arena.core.lookup import find
from arena.core.paging import Pager
from arena.core.provenance import source_of
from arena.core.vocabulary import Aspect, Kind, Thing
from arena.core.words import read_words
from arena.features.debates.views import DebateCard, debate_cards
from arena.features.disputes.views import Dispute, contested_in_order, dispute_cards
from arena.features.evidence.views import Evidence, evidence_of
from arena.features.exporting.record import EXPORT_READER
from arena.features.quantities.views import Quantities, quantities_of
from arena.features.reading.whole import outline_depths


@dataclass(frozen=True)
class Chapter:
    """`claims` are in outline order. `relations` are those that stand."""

    card: DebateCard
    imported: str | None
    briefing: str | None
    claims: list[ClaimCard]
    relations: list[RelationCard]
    disputes: list[Dispute]
    evidence: dict[str, Evidence]
    quantities: Quantities


@view
def chapters(exporter: ReadContext, debate: str) -> list[Chapter]:
    """The debate first, and each subtopic after the debate that it came from."""
    find(exporter, debate, Thing.DEBATE)
    session = exporter.session
    ctx = ReadContext(Visitor(session.store, EXPORT_READER, session.language), exporter.tx)
    found, waiting = [], [debate]
    while waiting:
        id_ = waiting.pop()
        found.append(_chapter(ctx, id_))
        children = ctx.tx.members(Thing.DEBATE, origins=[id_])
        waiting += reversed(order_for(ctx).things(f"subtopics {id_}", children))
    return found


def _chapter(ctx: ReadContext, debate: str) -> Chapter:
    tx = ctx.tx
    links = tx.members(Thing.RELATION, scope=debate)
    depths = outline_depths(ctx, debate, links)
    claims = [replace(card, depth=depths[card.id]) for card in claim_cards(ctx, list(depths))]
    relations = relation_cards(ctx, [link.id for link in links])
    examined = {made.parent for made in tx.members(Thing.EXAMINATION, scope=debate)}
    briefing = tx.mark_value(debate, Aspect.BRIEFING)
    return Chapter(
        debate_cards(ctx, [debate])[0],
        source_of(tx.artifacts([debate])[debate]),
        read_words(tx, [briefing])[briefing].text if briefing else None,
        claims,
        [relation for relation in relations if relation.state == ACTIVE],
        dispute_cards(ctx, contested_in_order(ctx, ctx.tx, debate), Pager(ctx)),
        {
            c.id: evidence_of(ctx, c.id, Pager(ctx))
            for c in claims
            if c.kind == Kind.EVIDENCE or c.id in examined
        },
        quantities_of(ctx, debate, Pager(ctx)),
    )
