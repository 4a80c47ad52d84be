"""One claim or relation, with everything that bears on it."""

from dataclasses import dataclass, field

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for, prefetch_cards
from arena.core.cards.contests import contested_by
from arena.core.cards.relation_cards import RelationCard, cards_as_given, in_fair_order
from arena.core.context import ReadContext, view
from arena.core.json_values import INLINE
from arena.core.lookup import find
from arena.core.operations import operation
from arena.core.paging import PAGE_SIZE, Pager
from arena.core.vocabulary import Kind, Thing
from arena.core.words import read_latest_words
from arena.features.claims.history import History, history_of
from arena.features.disputes.views import Dispute, dispute_cards, objections_to
from arena.features.evidence.views import Evidence, evidence_of
from arena.features.moderation.notices import Notice, notices_about
from arena.features.reading.outline import ClaimPage, outline_page
from arena.features.reading.provenance import Provenance, provenance_of
from arena.scaffold import Artifact, Member, Reader


@dataclass(frozen=True)
class Source:
    """All that the author typed. The claim's `span` counts into it, unless it is withheld."""

    id: str
    text: str
    withheld: str | None
    secretary: str


@dataclass(frozen=True)
class Surroundings:
    """`relations` includes rejected ones; `related` holds the claims at their other ends.

    With a `limit`, each list that is cut has a cursor for more: its own `next`, or one of the two here.
    """

    debate: str
    relations: list[RelationCard]
    related: list[ClaimCard]
    replies: ClaimPage
    dispute: Dispute | None
    subtopic: str | None
    notices: list[Notice]
    next_relations: str | None
    next_notices: str | None


@dataclass(frozen=True)
class ClaimInContext:
    """An imported claim has a `provenance`, and a `source` only if its post came with it."""

    claim: ClaimCard = field(metadata=INLINE)
    source: Source | None
    provenance: Provenance | None
    evidence: Evidence | None
    around: Surroundings = field(metadata=INLINE)


@dataclass(frozen=True)
class ClaimDetail(ClaimInContext):
    """`contests` are the disputes in which it is on the other side."""

    history: History
    contests: list[str]


@dataclass(frozen=True)
class RelationDetail:
    relation: RelationCard = field(metadata=INLINE)
    around: Surroundings = field(metadata=INLINE)


@operation()
@view
def claim(ctx: ReadContext, claim: str, *, limit: int | None = None, after: str | None = None) -> ClaimDetail:
    """A claim with its source, history, evidence, relations and first replies. A `limit` pages each list."""
    with Pager(ctx, limit, after) as pager:
        return ClaimDetail(
            **vars(_in_context(ctx, claim, pager)),
            history=history_of(ctx, claim, pager),
            contests=order_for(ctx).ids(f"contests {claim}", contested_by(ctx.tx, claim)),
        )


@operation()
@view
def relation(
    ctx: ReadContext, relation: str, *, limit: int | None = None, after: str | None = None
) -> RelationDetail:
    """A relation with its ends, its reason and what has been said about it."""
    found = find(ctx, relation, Thing.RELATION)
    prefetch_cards(ctx.tx, [relation, str(found.parent)])
    (card,) = cards_as_given(ctx, [relation])
    with Pager(ctx, limit, after) as pager:
        return RelationDetail(card, _around(ctx, pager, found, [card.from_, card.to], [relation]))


def _in_context(ctx: ReadContext, claim: str, pager: Pager) -> ClaimInContext:
    found = find(ctx, claim, Thing.CLAIM)
    noticed = [claim, found.origin or claim]
    prefetch_cards(ctx.tx, {*noticed, str(found.parent)} - {found.scope})
    (card,) = claim_cards(ctx, [claim])
    # Changing its kind must not hide what examiners said of it.
    is_evidence = card.kind == Kind.EVIDENCE or ctx.tx.members(Thing.EXAMINATION, parents=[claim])
    return ClaimInContext(
        card,
        _source(ctx, found.origin) if found.origin else None,
        provenance_of(ctx, found),
        evidence_of(ctx, claim, pager) if is_evidence else None,
        _around(ctx, pager, found, [str(found.parent)], noticed),
    )


def _source(ctx: ReadContext, utterance: str) -> Source:
    secretary = ctx.tx.artifacts([utterance])[utterance].data["secretary"]
    return Source(utterance, *read_latest_words(ctx.tx, [utterance])[utterance], secretary)


def _around(
    ctx: ReadContext, pager: Pager, found: Artifact, neighbours: list[str], noticed: list[str]
) -> Surroundings:
    tx, thing = ctx.tx, found.id
    links, next_relations = pager.page(
        f"relations {thing}", lambda then: in_fair_order(ctx, then, "relations", relations_of(then, thing))
    )
    ends = {*neighbours, *(end for edge in tx.edges(ids=links) for end in (edge.source, edge.target))} - {
        thing
    }
    related = order_for(ctx).claims(f"related {thing}", tx.members(Thing.CLAIM, ids=ends))
    objections, _cursor = objections_to(ctx, [thing], pager).get(thing, ([], None))
    beside = [*related, *(each.claim for each in objections)]
    replies, notices = (
        outline_page(ctx, found.scope, thing, (), PAGE_SIZE, None, beside),
        notices_about(ctx, noticed, pager),
    )
    return Surroundings(
        found.scope,
        cards_as_given(ctx, links),
        claim_cards(ctx, related),
        replies,
        next(iter(dispute_cards(ctx, [thing], pager)), None) if objections else None,
        next((child.id for child in tx.members(Thing.DEBATE, parents=[thing])), None),
        notices.notices,
        next_relations,
        notices.next,
    )


def relations_of(tx: Reader, thing: str) -> list[Member]:
    def find_them(_things: list[str]) -> dict[str, list[Member]]:
        edges = tx.edges(sources=[thing], targets=[thing])
        return {thing: tx.members(Thing.RELATION, ids=[edge.id for edge in edges])}

    return tx.memoized("relations of", [thing], find_them)[thing]
