"""One claim or relation, with everything that bears on it."""

from dataclasses import dataclass, field

from arena.discussion.lookup import find
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Kind, Thing
from arena.discussion.words import read_sole_words
from arena.views.claim_cards import ClaimCard, claim_cards, order_for
from arena.views.disputes import Dispute, dispute_cards
from arena.views.evidence import Evidence, evidence_of
from arena.views.history import History, history_of
from arena.views.notices import Notice, notices_about
from arena.views.outline import ClaimPage, outline_page
from arena.views.paging import PAGE_SIZE
from arena.views.plain import INLINE
from arena.views.provenance import Provenance, provenance_of
from arena.views.relation_cards import RelationCard, relation_cards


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


@view
def claim(look: Look, claim: str) -> ClaimDetail:
    """A claim with its source, history, evidence, relations and first replies."""
    found = find(look, claim, Thing.CLAIM)
    (card,) = claim_cards(look, [claim])
    # Changing its kind must not hide what examiners said of it.
    is_evidence = card.kind == Kind.EVIDENCE or look.tx.members(Thing.EXAMINATION, parents=[claim])
    return ClaimDetail(
        card,
        _source(look, found.origin) if found.origin else None,
        provenance_of(look, found),
        history_of(look, claim),
        evidence_of(look, claim) if is_evidence else None,
        _around(look, found.scope, claim, [str(found.parent)], [claim, found.origin or claim]),
    )


@view
def relation(look: Look, relation: str) -> RelationDetail:
    """A relation with its ends, its reason and what has been said about it."""
    found = find(look, relation, Thing.RELATION)
    (card,) = relation_cards(look, [relation])
    return RelationDetail(card, _around(look, found.scope, relation, [card.from_, card.to], [relation]))


def _source(look: Look, utterance: str) -> Source:
    secretary = look.tx.artifacts([utterance])[utterance].data["secretary"]
    return Source(utterance, *read_sole_words(look.tx, [utterance])[utterance], secretary)


def _around(look: Look, debate: str, thing: str, neighbours: list[str], noticed: list[str]) -> Surroundings:
    edges = look.tx.edges(sources=[thing], targets=[thing])
    ends = {*neighbours, *(end for edge in edges for end in (edge.source, edge.target))} - {thing}
    related = order_for(look).claims(f"related {thing}", look.tx.members(Thing.CLAIM, ids=ends))
    return Surroundings(
        debate,
        relation_cards(look, [edge.id for edge in edges]),
        claim_cards(look, related),
        outline_page(look, debate, thing, (), PAGE_SIZE, None),
        next(iter(dispute_cards(look, [thing])), None),
        next((child.id for child in look.tx.members(Thing.DEBATE, parents=[thing])), None),
        notices_about(look, noticed),
    )
