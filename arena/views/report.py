"""A debate and its subtopics for those who were not there: as a reader sees it who has cast no ballot."""

from dataclasses import dataclass, replace

from arena.discussion.importing.provenance import source_of
from arena.discussion.lookup import find
from arena.discussion.session import Look, Visitor, view
from arena.discussion.vocabulary import Aspect, Kind, Thing
from arena.discussion.words import read_words
from arena.views.claim_cards import ClaimCard, claim_cards, order_for
from arena.views.debates import DebateCard, debate_cards, outline_depths
from arena.views.disputes import Dispute, contested_in_order, dispute_cards
from arena.views.evidence import Evidence, evidence_of
from arena.views.quantities import Quantities, quantities_of
from arena.views.record import EXPORT_READER
from arena.views.relation_cards import ACTIVE, RelationCard, relation_cards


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
def chapters(exporter: Look, debate: str) -> list[Chapter]:
    """The debate first, and each subtopic after the debate that it came from."""
    find(exporter, debate, Thing.DEBATE)
    session = exporter.session
    look = Look(Visitor(session.store, EXPORT_READER, session.language), exporter.tx)
    found, waiting = [], [debate]
    while waiting:
        id_ = waiting.pop()
        found.append(_chapter(look, id_))
        children = look.tx.members(Thing.DEBATE, origins=[id_])
        waiting += reversed(order_for(look).things(f"subtopics {id_}", children))
    return found


def _chapter(look: Look, debate: str) -> Chapter:
    tx = look.tx
    links = tx.members(Thing.RELATION, scope=debate)
    depths = outline_depths(look, debate, links)
    claims = [replace(card, depth=depths[card.id]) for card in claim_cards(look, list(depths))]
    relations = relation_cards(look, [link.id for link in links])
    examined = {made.parent for made in tx.members(Thing.EXAMINATION, scope=debate)}
    briefing = tx.mark_value(debate, Aspect.BRIEFING)
    return Chapter(
        debate_cards(look, [debate])[0],
        source_of(tx.artifacts([debate])[debate]),
        read_words(tx, [briefing])[briefing].text if briefing else None,
        claims,
        [relation for relation in relations if relation.state == ACTIVE],
        dispute_cards(look, contested_in_order(look, tx, debate)),
        {c.id: evidence_of(look, c.id) for c in claims if c.kind == Kind.EVIDENCE or c.id in examined},
        quantities_of(look, debate),
    )
