"""One claim or relation, with everything that bears on it."""

from dataclasses import dataclass, field

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for
from arena.core.cards.relation_cards import RelationCard, relation_cards
from arena.core.context import ReadContext, view
from arena.core.json_values import INLINE
from arena.core.lookup import find
from arena.core.operations import operation
from arena.core.paging import PAGE_SIZE
from arena.core.vocabulary import Kind, Thing
from arena.core.words import read_latest_words
from arena.features.claims.history import History, history_of
from arena.features.disputes.views import Dispute, dispute_cards
from arena.features.evidence.views import Evidence, evidence_of
from arena.features.moderation.notices import Notice, notices_about
from arena.features.reading.outline import ClaimPage, outline_page
from arena.features.reading.provenance import Provenance, provenance_of


@dataclass(frozen=True)
class Source:
    """All that the author typed. The claim's `span` counts into it, unless it is withheld."""

    id: str
    text: str
    withheld: str | None
    secretary: str


@dataclass(frozen=True)
class Surroundings:
    """`relations` includes rejected ones; `related` holds the claims at their other ends."""

    debate: str
    relations: list[RelationCard]
    related: list[ClaimCard]
    replies: ClaimPage
    dispute: Dispute | None
    subtopic: str | None
    notices: list[Notice]


@dataclass(frozen=True)
class ClaimDetail:
    """An imported claim has a `provenance`, and a `source` only if its post came with it."""

    claim: ClaimCard = field(metadata=INLINE)
    source: Source | None
    provenance: Provenance | None
    history: History
    evidence: Evidence | None
    around: Surroundings = field(metadata=INLINE)


@dataclass(frozen=True)
class RelationDetail:
    relation: RelationCard = field(metadata=INLINE)
    around: Surroundings = field(metadata=INLINE)


@operation()
@view
def claim(ctx: ReadContext, claim: str) -> ClaimDetail:
    """A claim with its source, history, evidence, relations and first replies."""
    found = find(ctx, claim, Thing.CLAIM)
    (card,) = claim_cards(ctx, [claim])
    # Changing its kind must not hide what examiners said of it.
    is_evidence = card.kind == Kind.EVIDENCE or ctx.tx.members(Thing.EXAMINATION, parents=[claim])
    return ClaimDetail(
        card,
        _source(ctx, found.origin) if found.origin else None,
        provenance_of(ctx, found),
        history_of(ctx, claim),
        evidence_of(ctx, claim) if is_evidence else None,
        _around(ctx, found.scope, claim, [str(found.parent)], [claim, found.origin or claim]),
    )


@operation()
@view
def relation(ctx: ReadContext, relation: str) -> RelationDetail:
    """A relation with its ends, its reason and what has been said about it."""
    found = find(ctx, relation, Thing.RELATION)
    (card,) = relation_cards(ctx, [relation])
    return RelationDetail(card, _around(ctx, found.scope, relation, [card.from_, card.to], [relation]))


def _source(ctx: ReadContext, utterance: str) -> Source:
    secretary = ctx.tx.artifacts([utterance])[utterance].data["secretary"]
    return Source(utterance, *read_latest_words(ctx.tx, [utterance])[utterance], secretary)


def _around(
    ctx: ReadContext, debate: str, thing: str, neighbours: list[str], noticed: list[str]
) -> Surroundings:
    edges = ctx.tx.edges(sources=[thing], targets=[thing])
    ends = {*neighbours, *(end for edge in edges for end in (edge.source, edge.target))} - {thing}
    related = order_for(ctx).claims(f"related {thing}", ctx.tx.members(Thing.CLAIM, ids=ends))
    return Surroundings(
        debate,
        relation_cards(ctx, [edge.id for edge in edges]),
        claim_cards(ctx, related),
        outline_page(ctx, debate, thing, (), PAGE_SIZE, None),
        next(iter(dispute_cards(ctx, [thing])), None),
        next((child.id for child in ctx.tx.members(Thing.DEBATE, parents=[thing])), None),
        notices_about(ctx, noticed),
    )
