"""Open disputes: what is contested, by what, where it sits, and the subtopic that it suggests."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for
from arena.core.cards.contests import contests_in, contests_of
from arena.core.cards.relation_cards import RelationCard, relation_cards, speakers
from arena.core.context import ReadContext, view
from arena.core.links import active
from arena.core.lookup import current_heads, find
from arena.core.operations import Command, Group, operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Kind, Link, Thing
from arena.core.words import Words, read_words
from arena.features.counts.claims import claim_counts
from arena.features.disputes.subtopics import REASONS_TO_NEST, nestable, suggested_question
from arena.features.findings.views import FindingPage, finding_page
from arena.messages import N_, _
from arena.scaffold import Reader


@dataclass(frozen=True)
class Objection:
    """A claim that contests, and the relation that says so. A reply can contest by its kind alone."""

    claim: ClaimCard
    relation: RelationCard | None
    on_earlier_wording: bool


@dataclass(frozen=True)
class Dispute:
    """It has the id of what is contested: one claim, or a `relation` between the `claims`.

    `sits_on` is "claim", "assumption", "evidence", "causal_link" or "relation".
    """

    id: str
    sits_on: str
    claims: list[ClaimCard]
    relation: RelationCard | None
    contested_by: list[Objection]
    suggested_subtopic: str | None
    subtopic: str | None


@dataclass(frozen=True)
class DisputePage:
    """The first page also has the first of the conflicts that the machine has `suggested`."""

    debate: str
    disputes: list[Dispute]
    claims_examined: int
    suggested: FindingPage | None
    next: str | None


@dataclass(frozen=True)
class SubtopicSuggestion:
    dispute: Dispute
    reasons_to_nest: list[str]
    debate: str
    wording: str | None


@operation(Command("disputes", Group.READING, N_("List the open disputes and their suggested subtopics.")))
@view
def disputes(
    ctx: ReadContext, debate: str, *, limit: int = PAGE_SIZE, after: str | None = None
) -> DisputePage:
    """The open disputes, in fair order. None is the main one."""
    find(ctx, debate, Thing.DEBATE)
    ids, cursor = page_of(
        ctx, f"disputes {debate}", lambda then, _read: contested_in_order(ctx, then, debate), limit, after
    )
    suggested = None if after else finding_page(ctx, debate, limit=limit)
    return DisputePage(
        debate, dispute_cards(ctx, ids), claim_counts(ctx.tx, debate).claims, suggested, cursor
    )


@operation()
@view
def suggest_subtopic(ctx: ReadContext, dispute: str) -> SubtopicSuggestion:
    """What to show someone before they open a subtopic: the dispute, and the four reasons to nest."""
    debate = nestable(ctx, dispute).scope
    (card,) = dispute_cards(ctx, [dispute])
    wording = ctx.tx.latest_revision(dispute) if card.suggested_subtopic else None
    return SubtopicSuggestion(card, [_(reason) for reason in REASONS_TO_NEST], debate, wording)


def contested_in_order(ctx: ReadContext, tx: Reader, debate: str) -> list[str]:
    speaker = speakers(tx, list(tx.artifacts(contests_in(tx, debate)).values()))
    return order_for(ctx).arrange(f"disputes {debate}", speaker, lambda id_: (speaker[id_], id_))


def dispute_cards(ctx: ReadContext, ids: Sequence[str]) -> list[Dispute]:
    """In the order given, without any that are not contested now."""
    tx = ctx.tx
    contests = contests_of(tx, ids)
    raised = [contest for found in contests.values() for contest in found]
    ends = {edge.id: [edge.source, edge.target] for edge in tx.edges(ids=contests)}
    involved = {*contests, *(end for pair in ends.values() for end in pair), *(c.claim for c in raised)}
    claim_ids = [member.id for member in tx.members(Thing.CLAIM, ids=involved)]
    claims = {card.id: card for card in claim_cards(ctx, claim_ids)}
    relation_ids = {*ends, *(contest.relation for contest in raised if contest.relation)}
    relations = {card.id: card for card in relation_cards(ctx, relation_ids)}
    assumed = {edge.target for edge in active(tx, tx.edges(targets=contests)) if edge.kind == Link.ASSUMES}
    children = {child.parent: child.id for child in tx.members(Thing.DEBATE, parents=contests)}
    wordings = _own_words(tx, list(contests))

    def site(id_: str) -> str:
        if id_ in relations:
            return "causal_link" if relations[id_].kind == Link.EXPLAINS else "relation"
        if claims[id_].kind == Kind.EVIDENCE:
            return "evidence"
        return "assumption" if claims[id_].kind == Kind.ASSUMPTION or id_ in assumed else "claim"

    def objections(id_: str) -> list[Objection]:
        found = []
        for contest in contests[id_]:
            claim, relation = claims[contest.claim], relations.get(contest.relation or "")
            found.append(Objection(claim, relation, (relation or claim).on_earlier_wording))
        # Text order first, since the pieces of one utterance stay as they are given.
        found.sort(key=lambda each: (each.claim.span, each.relation.id if each.relation else ""))
        return order_for(ctx).arrange(id_, found, lambda each: (each.claim.author_id, each.claim.utterance))

    return [
        Dispute(
            id=id_,
            sits_on=site(id_),
            claims=[claims[claim] for claim in ends.get(id_, [id_]) if claim in claims],
            relation=relations.get(id_),
            contested_by=objections(id_),
            suggested_subtopic=suggested_question(wordings.get(id_, [])),
            subtopic=children.get(id_),
        )
        for id_ in ids
        if id_ in contests
    ]


def _own_words(tx: Reader, things: list[str]) -> dict[str, list[Words]]:
    found = current_heads(tx, things)
    words = read_words(tx, {head.text for branches in found.values() for head in branches})
    return {thing: [words[head.text] for head in branches] for thing, branches in found.items()}
