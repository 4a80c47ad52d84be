"""A claim or relation as its own page shows it, among whole posts."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for, prefetch, prefetch_cards
from arena.core.cards.contests import contested_by, contests_of
from arena.core.cards.posts import Post, posts_holding
from arena.core.cards.relation_cards import RelationCard, cards_as_given, in_fair_order
from arena.core.context import ReadContext, view
from arena.core.links import filing_edges
from arena.core.lookup import find
from arena.core.paging import Pager
from arena.core.vocabulary import Kind, Thing
from arena.features.disputes.in_posts import Disagreement, in_posts
from arena.features.disputes.views import dispute_cards, objections_to
from arena.features.evidence.views import Evidence, evidence_of
from arena.features.moderation.notices import Notices, notices_about
from arena.features.reading.detail import relations_of
from arena.features.reading.posts import PostPage, replies_to
from arena.features.reading.provenance import Provenance, provenance_of
from arena.scaffold import Artifact, Member, Reader


@dataclass(frozen=True)
class Around:
    """`posts` has the post of every claim named here. `relations` leaves out how replies are filed."""

    debate: str
    posts: dict[str, Post]
    replies: PostPage
    relations: list[RelationCard]
    next_relations: str | None
    disputes: list[Disagreement]
    next_disputes: str | None
    subtopic: str | None
    notices: Notices


@dataclass(frozen=True)
class ClaimInDepth:
    claim: ClaimCard
    provenance: Provenance | None
    evidence: Evidence | None
    has_history: bool
    answered: RelationCard | None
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
            next(iter(cards_as_given(ctx, [edge.id for edge in tx.edges(ids=[str(found.parent)])])), None),
            around,
        )


@view
def relation_in_depth(ctx: ReadContext, relation: str, limit: int, after: str | None) -> RelationInDepth:
    found = find(ctx, relation, Thing.RELATION)
    (card,) = cards_as_given(ctx, [relation])
    with Pager(ctx, limit, after) as pager:
        return RelationInDepth(card, _around(ctx, pager, found, [card.from_, card.to], [relation]))


def _connections(tx: Reader, found: Artifact) -> list[Member]:
    """Without how a reply is filed, which its own byline says."""

    def find_them(_things: list[str]) -> dict[str, list[Member]]:
        filings = {(reply.id, reply.agent) for reply in tx.members(Thing.CLAIM, parents=[found.id])}
        itself = [each for each in tx.members(Thing.CLAIM, ids=[found.id]) if each.parent != found.scope]
        own = {edge.id for edge in filing_edges(tx, itself).get(found.id, ())}
        every = relations_of(tx, found.id)
        return {found.id: [m for m in every if (m.parent, m.agent) not in filings and m.id not in own]}

    return tx.memoized("connections", [found.id], find_them)[found.id]


def _disputes_nearby(ctx: ReadContext, found: Artifact, pager: Pager) -> tuple[list[str], str | None]:
    """Those over the secretary's links at this claim, and those that someone's link has put it in."""

    def in_order(then: Reader) -> list[str]:
        by_machine = [link.id for link in _connections(then, found) if not link.agent]
        # A reply stands under what it contests already.
        near = {*contests_of(then, by_machine), *contested_by(then, found.id)} - {str(found.parent)}
        return order_for(ctx).ids(f"disputes near {found.id}", near)

    return pager.page(f"disputes near {found.id}", in_order)


def _around(ctx: ReadContext, pager: Pager, found: Artifact, shown: list[str], noticed: list[str]) -> Around:
    tx, thing = ctx.tx, found.id
    prefetch(tx, own := {*shown, *noticed} - {found.scope}, with_findings=True)
    prefetch_cards(tx, own)

    def connections(then: Reader) -> list[str]:
        return in_fair_order(ctx, then, "relations", _connections(then, found))

    links, next_relations = pager.page(f"relations {thing}", connections)
    nearby, next_disputes = _disputes_nearby(ctx, found, pager)
    contested = [*contests_of(tx, [thing]), *nearby]
    objections = [
        each.claim for page, _next in objections_to(ctx, contested, pager).values() for each in page
    ]
    ends = (end for edge in tx.edges(ids=links) for end in (edge.source, edge.target))
    named = {*shown, *ends, *objections, *contested}
    replies = replies_to(ctx, found.scope, thing, beside=named)
    return Around(
        found.scope,
        posts_holding(ctx, named),
        replies,
        cards_as_given(ctx, links),
        next_relations,
        in_posts(ctx, found.scope, dispute_cards(ctx, contested, pager)) if contested else [],
        next_disputes,
        next((child.id for child in tx.members(Thing.DEBATE, parents=[thing])), None),
        notices_about(ctx, noticed, pager),
    )
