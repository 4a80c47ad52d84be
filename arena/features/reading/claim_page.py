"""A claim or relation as its own page shows it, among whole posts."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import ClaimCard, claim_cards, prefetch_cards
from arena.core.cards.posts import Post, posts_holding
from arena.core.cards.relation_cards import RelationCard, cards_as_given, in_fair_order
from arena.core.context import ReadContext, view
from arena.core.lookup import find
from arena.core.paging import Pager
from arena.core.vocabulary import Kind, Thing
from arena.features.disputes.views import Dispute, dispute_cards, objections_to
from arena.features.evidence.views import Evidence, evidence_of
from arena.features.moderation.notices import Notices, notices_about
from arena.features.reading.detail import relations_of
from arena.features.reading.posts import PostPage, replies_to
from arena.features.reading.provenance import Provenance, provenance_of
from arena.scaffold import Artifact, Reader


@dataclass(frozen=True)
class Around:
    """`posts` has the post of every claim named here. `relations` leaves out how replies are filed."""

    debate: str
    posts: dict[str, Post]
    replies: PostPage
    relations: list[RelationCard]
    next_relations: str | None
    dispute: Dispute | None
    subtopic: str | None
    notices: Notices


@dataclass(frozen=True)
class ClaimInDepth:
    claim: ClaimCard
    provenance: Provenance | None
    evidence: Evidence | None
    has_history: bool
    around: Around


@dataclass(frozen=True)
class RelationInDepth:
    relation: RelationCard
    around: Around


@view
def claim_card(ctx: ReadContext, claim: str) -> tuple[str, ClaimCard]:
    """With its debate."""
    return find(ctx, claim, Thing.CLAIM).scope, claim_cards(ctx, [claim])[0]


@view
def claim_in_depth(ctx: ReadContext, claim: str, limit: int, after: str | None) -> ClaimInDepth:
    found, tx = find(ctx, claim, Thing.CLAIM), ctx.tx
    with Pager(ctx, limit, after) as pager:
        around = _around(ctx, pager, found, [claim, str(found.parent)], [claim, found.origin or claim])
        (card,) = claim_cards(ctx, [claim])
        # Changing its kind must not hide what examiners said of it.
        is_evidence = card.kind == Kind.EVIDENCE or tx.members(Thing.EXAMINATION, parents=[claim])
        return ClaimInDepth(
            card,
            provenance_of(ctx, found),
            evidence_of(ctx, claim, pager) if is_evidence else None,
            bool(tx.revisions([claim])[claim][1:] or tx.members(Thing.PROPOSAL, parents=[claim])),
            around,
        )


@view
def relation_in_depth(ctx: ReadContext, relation: str, limit: int, after: str | None) -> RelationInDepth:
    found = find(ctx, relation, Thing.RELATION)
    (card,) = cards_as_given(ctx, [relation])
    with Pager(ctx, limit, after) as pager:
        return RelationInDepth(card, _around(ctx, pager, found, [card.from_, card.to], [relation]))


def _around(ctx: ReadContext, pager: Pager, found: Artifact, shown: list[str], noticed: list[str]) -> Around:
    tx, thing = ctx.tx, found.id
    prefetch_cards(tx, {*shown, *noticed} - {found.scope})

    def connections(then: Reader) -> list[str]:
        replies = then.members(Thing.CLAIM, parents=[thing])
        filings = {(reply.id, reply.agent) for reply in replies}
        others = [each for each in relations_of(then, thing) if (each.parent, each.agent) not in filings]
        return in_fair_order(ctx, then, "relations", others)

    links, next_relations = pager.page(f"relations {thing}", connections)
    objections, _cursor = objections_to(ctx, [thing], pager).get(thing, ([], None))
    ends = (end for edge in tx.edges(ids=links) for end in (edge.source, edge.target))
    named = {*shown, *ends, *(each.claim for each in objections)}
    replies = replies_to(ctx, found.scope, thing, beside=named)
    return Around(
        found.scope,
        posts_holding(ctx, named),
        replies,
        cards_as_given(ctx, links),
        next_relations,
        next(iter(dispute_cards(ctx, [thing], pager)), None) if objections else None,
        next((child.id for child in tx.members(Thing.DEBATE, parents=[thing])), None),
        notices_about(ctx, noticed, pager),
    )
