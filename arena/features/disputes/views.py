"""Open disputes: what is contested, by what, where it sits, and the subtopic that it suggests."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from arena.core.cards.claim_cards import ClaimCard, Wording, claim_cards, order_for, prefetch_cards
from arena.core.cards.contests import Contest, contests_in, contests_of
from arena.core.cards.relation_cards import (
    RelationCard,
    cards_as_given,
    in_fair_order,
)
from arena.core.cards.themes import with_replies
from arena.core.context import ReadContext, view
from arena.core.limits import PAGE
from arena.core.links import active
from arena.core.lookup import current_heads, find
from arena.core.operations import Command, Group, operation
from arena.core.paging import PAGE_SIZE, Pager, page_of
from arena.core.vocabulary import Kind, Link, Thing
from arena.core.words import Words, read_words
from arena.features.counts.projection import claim_counts
from arena.features.disputes.subtopics import REASONS_TO_NEST, nestable, suggested_question
from arena.features.findings.views import FindingPage, finding_page
from arena.messages import N_, _
from arena.scaffold import Reader

_Turn = tuple[tuple[str | None, str], Contest]


@dataclass(frozen=True)
class Objection:
    """A claim that contests, and the relation that says so. A reply can contest by its kind alone.

    It is `stated_by` whoever made such a relation, who need not be its author. Where either has been reworded
    since, `said` has this claim's wordings at the time, and `answered` those of what it contests.
    """

    claim: ClaimCard
    relation: RelationCard | None
    on_earlier_wording: bool
    stated_by: list[str]
    said: list[Wording]
    answered: list[Wording]


@dataclass(frozen=True)
class Dispute:
    """It has the id of what is contested: one claim, or a `relation` between the `claims`.

    `sits_on` is "claim", "assumption", "evidence", "causal_link" or "relation". `next` is a cursor for more
    of what it is `contested_by`, to be given to `claim` or `relation`.
    """

    id: str
    sits_on: str
    claims: list[ClaimCard]
    relation: RelationCard | None
    contested_by: list[Objection]
    suggested_subtopic: str | None
    subtopic: str | None
    next: str | None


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


@operation(
    Command(
        "disputes",
        Group.READING,
        N_("List the open disputes and their suggested subtopics."),
        omits=["objections"],
    )
)
@view
def disputes(
    ctx: ReadContext,
    debate: str,
    *,
    limit: int = PAGE_SIZE,
    after: str | None = None,
    objections: int | None = None,
) -> DisputePage:
    """The open disputes, in fair order. None is the main one. Each may be cut to so many `objections`."""
    find(ctx, debate, Thing.DEBATE)
    ids, cursor = page_of(
        ctx, f"disputes {debate}", lambda then, _read: contested_in_order(ctx, then, debate), limit, after
    )
    suggested = None if after else finding_page(ctx, debate, limit=limit)
    return DisputePage(
        debate,
        disputes_among(ctx, debate, ids, objections),
        claim_counts(ctx.tx, debate).claims,
        suggested,
        cursor,
    )


@operation()
@view
def suggest_subtopic(ctx: ReadContext, dispute: str, *, objections: int | None = None) -> SubtopicSuggestion:
    """What to show someone before they open a subtopic: the dispute, and the four reasons to nest."""
    debate = nestable(ctx, dispute).scope
    (card,) = dispute_cards(ctx, [dispute], Pager(ctx, objections))
    wording = ctx.tx.latest_revision(dispute) if card.suggested_subtopic else None
    return SubtopicSuggestion(card, [_(reason) for reason in REASONS_TO_NEST], debate, wording)


@view
def disputes_among(
    ctx: ReadContext, debate: str, ids: Sequence[str], objections: int | None
) -> list[Dispute]:
    pager, contests = Pager(ctx, objections), contests_in(ctx.tx, debate)
    raised = [each.claim for id_ in ids for each in contests.get(id_, [])]
    # Most disputes are short, and then one round trip fetches them all.
    prefetch_cards(ctx.tx, [*ids, *raised] if len(raised) <= PAGE else ids)
    return dispute_cards(ctx, ids, pager)


def contested_in_order(ctx: ReadContext, tx: Reader, debate: str, theme: str | None = None) -> list[str]:
    """A dispute is in the theme of what is contested, and in that of whatever contests it."""
    contested = contests_in(tx, debate)
    claims, links = (tx.members(thing, ids=contested) for thing in (Thing.CLAIM, Thing.RELATION))
    things = [*claims, *links]
    if theme:
        within = with_replies(tx, debate, theme)
        within = within | {link.id for link in links if link.parent in within}
        things = [t for t in things if t.id in within or any(c.claim in within for c in contested[t.id])]
    return in_fair_order(ctx, tx, f"disputes {debate}", things)


def objections_to(
    ctx: ReadContext, ids: Collection[str], pager: Pager
) -> dict[str, tuple[list[Contest], str | None]]:
    """For those that are contested now, a page of what contests each, and the cursor for more."""
    now = _objections(ctx.tx, ids)

    def page(id_: str) -> tuple[list[Contest], str | None]:
        def in_order(then: Reader) -> list[str]:
            found = now[id_] if then is ctx.tx else _objections(then, [id_])[id_]
            return order_for(ctx).arrange(id_, found, lambda key: found[key][0])

        keys, cursor = pager.page(f"objections {id_}", in_order)
        return [now[id_][key][1] for key in keys if key in now[id_]], cursor

    return {id_: page(id_) for id_ in ids if now[id_]}


def _objections(tx: Reader, things: Collection[str]) -> Mapping[str, dict[str, _Turn]]:
    """Each contest under a key of its own, with its author and post. A post's pieces are in text order."""

    def find(some: list[str]) -> dict[str, dict[str, _Turn]]:
        contests = contests_of(tx, some)
        raised = defaultdict(list)
        for id_, each in ((id_, each) for id_, found in contests.items() for each in found):
            raised[each.claim].append((id_, each))
        keyed: dict[str, dict[str, _Turn]] = {id_: {} for id_ in some}
        for claim in tx.members(Thing.CLAIM, ids=raised):
            for id_, each in raised[claim.id]:
                keyed[id_][each.relation or each.claim] = (claim.agent, claim.origin or claim.id), each
        return keyed

    return tx.memoized("objections", things, find)


def dispute_cards(ctx: ReadContext, ids: Sequence[str], pager: Pager) -> list[Dispute]:
    """In the order given, without any that are not contested now."""
    tx = ctx.tx
    prefetch_cards(tx, ids)
    pages = objections_to(ctx, ids, pager)
    if not pages:
        return []
    contests = {id_: found for id_, (found, _cursor) in pages.items()}
    raised = [contest for found in contests.values() for contest in found]
    ends = {edge.id: [edge.source, edge.target] for edge in tx.edges(ids=contests)}
    involved = {*contests, *(end for pair in ends.values() for end in pair), *(c.claim for c in raised)}
    claim_ids = [member.id for member in tx.members(Thing.CLAIM, ids=involved)]
    claims = {card.id: card for card in claim_cards(ctx, claim_ids)}
    relation_ids = {*ends, *(each for contest in raised for each in contest.statements)}
    relations = {card.id: card for card in cards_as_given(ctx, list(relation_ids))}
    assumed = {
        e.target for e in active(tx, (e for e in tx.edges(targets=contests) if e.kind == Link.ASSUMES))
    }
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
            makers = {relations[each].maker for each in contest.statements} or {claim.author}
            then = relation.wordings_then if relation else {id_: claim.answered}
            found.append(
                Objection(
                    claim,
                    relation,
                    (relation or claim).on_earlier_wording,
                    order_for(ctx).ids(claim.id, makers),
                    then.get(claim.id, []),
                    then.get(id_, []),
                )
            )
        return found

    return [
        Dispute(
            id=id_,
            sits_on=site(id_),
            claims=[claims[claim] for claim in ends.get(id_, [id_]) if claim in claims],
            relation=relations.get(id_),
            contested_by=objections(id_),
            suggested_subtopic=suggested_question(wordings.get(id_, [])),
            subtopic=children.get(id_),
            next=pages[id_][1],
        )
        for id_ in ids
        if id_ in contests
    ]


def _own_words(tx: Reader, things: list[str]) -> dict[str, list[Words]]:
    found = current_heads(tx, things)
    words = read_words(tx, {head.text for branches in found.values() for head in branches})
    return {thing: [words[head.text] for head in branches] for thing, branches in found.items()}
