"""A claim as it appears in any list. Every claim gets the same fields, whatever its side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from arena.core.cards.contests import contests_of, contradicting
from arena.core.cards.found_pairs import same_as
from arena.core.cards.responses import kinds_of, unanswered, without_evidence
from arena.core.cards.sides import side_ids
from arena.core.context import ReadContext, WriteContext
from arena.core.fair_order import FairOrder
from arena.core.links import filings
from arena.core.lookup import current_heads, is_earlier
from arena.core.names import read_makers
from arena.core.vocabulary import FINDINGS, YES, Aspect, Kind, Thing
from arena.core.words import read_words
from arena.scaffold import Artifact, Member, Reader, Revision

_CHILDREN = (
    *(Thing.CLAIM, Thing.RELATION, Thing.PROPOSAL, Thing.EXAMINATION),
    *(Thing.DEBATE, Thing.NOTICE),
)


@dataclass(frozen=True)
class Wording:
    """When `withheld` is "concealed" or "erased", `text` is a marker that says so."""

    id: str
    text: str
    withheld: str | None


@dataclass(frozen=True)
class ClaimCard:
    """With branches, `wordings` has each of them and `text` holds them all, a line apart.

    `same_as` is the machine's suggestion. `imported` names the file that a claim came from. One piece of a
    post has its `side`. A reply that is `on_earlier_wording` has the wordings that it `answered`.
    A host's note has a `note_kind`.
    """

    id: str
    text: str
    author: str
    author_id: str
    wordings: list[Wording]
    kind: str
    kind_by_machine: bool
    position: bool
    no_longer_held: bool
    utterance: str
    span: tuple[int, int]
    reply_to: str | None
    on_earlier_wording: bool
    filed_as: list[str]
    has_replies: bool
    disputed: bool
    hints: list[str]
    same_as: list[str]
    imported: str | None
    side: str | None
    answered: list[Wording]
    note_kind: str | None
    depth: int = 0


class _Responses(NamedTuple):
    """The part of a card that depends on other claims. It is the same for every reader."""

    on_earlier_wording: bool
    filed_as: list[str]
    has_replies: bool
    disputed: bool
    hints: list[str]


def order_for(ctx: ReadContext) -> FairOrder:
    return FairOrder(ctx.session.name)


def wordings_of(tx: Reader, revisions: Collection[Revision]) -> dict[str, Wording]:
    words = read_words(tx, {revision.text for revision in revisions})
    return {revision.id: Wording(revision.id, *words[revision.text]) for revision in revisions}


def current_wordings(ctx: ReadContext, claims: Collection[str]) -> dict[str, list[Wording]]:
    found = current_heads(ctx.tx, claims)
    wordings = wordings_of(ctx.tx, [head for branches in found.values() for head in branches])
    order = order_for(ctx)
    return {
        claim: [wordings[id_] for id_ in order.ids(claim, [head.id for head in branches])]
        for claim, branches in found.items()
    }


def together(wordings: Sequence[Wording]) -> str:
    return "\n".join(wording.text for wording in wordings)


def claim_cards(ctx: ReadContext, ids: Sequence[str]) -> list[ClaimCard]:
    """In the order given, from a number of queries that does not grow with the list."""
    # A page asks for some cards more than once. What an action has read may change.
    known = {} if isinstance(ctx, WriteContext) else ctx.tx.local.setdefault(("cards", ctx.session.name), {})
    if missing := [id_ for id_ in ids if id_ not in known]:
        known.update(zip(missing, _built(ctx, missing), strict=True))
    return [known[id_] for id_ in ids]


def _built(ctx: ReadContext, ids: Sequence[str]) -> list[ClaimCard]:
    tx, order = ctx.tx, order_for(ctx)
    prefetch(tx, ids, with_findings=ctx.session.reads_likenesses)
    claims, responses = tx.artifacts(ids), tx.memoized("responses", ids, partial(_responses, tx))
    alike = tx.memoized("same as", ids, partial(same_as, tx)) if ctx.session.reads_likenesses else {}
    wordings = current_wordings(ctx, ids)
    marks = {(mark.subject, mark.aspect): mark for mark in tx.marks(ids)}
    names = read_makers(tx, claims.values())

    def flag(claim: str, aspect: Aspect) -> bool:
        return (claim, aspect) in marks and marks[claim, aspect].value == YES

    def side(claim: Artifact) -> str | None:
        mark = marks.get((claim.id, Aspect.SIDE))
        return mark.value if mark and mark.value in side_ids(tx, claim.scope) else None

    def answered(reply: Artifact) -> list[Wording]:
        history = tx.revisions([str(reply.parent)])[str(reply.parent)]
        seen = wordings_of(tx, [revision for revision in history if revision.id in reply.data["seen"]])
        return [seen[id_] for id_ in order.ids(reply.id, seen)]

    def card(id_: str) -> ClaimCard:
        claim, kind, withdrawn = claims[id_], marks[id_, Aspect.KIND], flag(id_, Aspect.WITHDRAWN)
        readable, facts = any(wording.withheld is None for wording in wordings[id_]), responses[id_]
        return ClaimCard(
            id=id_,
            text=together(wordings[id_]),
            author=names[claim.id],
            author_id=str(claim.agent),
            wordings=wordings[id_],
            kind=kind.value,
            kind_by_machine=kind.machine is not None,
            position=flag(id_, Aspect.POSITION),
            no_longer_held=withdrawn,
            utterance=claim.origin or id_,
            span=tuple(claim.data["span"]),
            reply_to=None if claim.parent == claim.scope else claim.parent,
            on_earlier_wording=facts.on_earlier_wording,
            filed_as=list(facts.filed_as),
            has_replies=facts.has_replies,
            disputed=facts.disputed,
            hints=list(facts.hints) if readable and not withdrawn else [],
            same_as=order.ids(f"same as {id_}", alike[id_]) if alike else [],
            imported=claim.data.get("imported"),
            side=side(claim),
            answered=answered(claim) if facts.on_earlier_wording else [],
            note_kind=claim.data.get(Aspect.NOTE),
        )

    return [card(id_) for id_ in ids]


def prefetch(tx: Reader, things: Collection[str], *, with_findings: bool = False) -> None:
    """All that these claims or relations have of their own, and the lists of what bears on them."""
    tx.prefetch(things, around=things, children=_CHILDREN, derived=FINDINGS if with_findings else ())


def prefetch_cards(tx: Reader, things: Collection[str]) -> None:
    """All that the cards of these need, and of the relations shown on them, in two queries."""
    prefetch(tx, things)
    tx.memoized(
        "responses", [each.id for each in tx.members(Thing.CLAIM, ids=things)], partial(_responses, tx)
    )


def _responses(tx: Reader, ids: list[str]) -> dict[str, _Responses]:
    claims, edges = tx.artifacts(ids), tx.edges(sources=ids, targets=ids)
    members = tx.members(Thing.CLAIM, ids=ids)
    replies = [member for member in members if member.parent != claims[member.id].scope]
    answered = {str(reply.parent) for reply in replies}
    shown_on = [relation.id for relation in tx.members(Thing.RELATION, parents=ids)]
    neighbours = {reply.id for reply in tx.members(Thing.CLAIM, parents=ids)}
    neighbours.update(id_ for edge in edges for id_ in (edge.id, edge.source, edge.target))
    tx.prefetch({*shown_on, *answered}, marked=neighbours, around=shown_on, children=_CHILDREN)

    answered_now, filed = current_heads(tx, answered), filings(tx, replies)
    contested = {*contests_of(tx, ids), *contradicting(tx, tx.edges(sources=ids))}
    under, kinds = replies_under(tx, ids), kinds_of(tx, ids)
    hinted = {
        "no_evidence_yet": without_evidence(tx, ids),
        "unanswered_question": unanswered(tx, [m for m in members if kinds[m.id] == Kind.QUESTION]),
        "not_filed": {reply.id for reply in replies} - set(filed),
    }
    return {
        id_: _Responses(
            is_earlier(claim.data["seen"], answered_now.get(str(claim.parent), [])),
            filed.get(id_, []),
            bool(under[id_]),
            id_ in contested,
            [hint for hint, holders in hinted.items() if id_ in holders],
        )
        for id_, claim in claims.items()
    }


def replies_under(tx: Reader, things: Collection[str]) -> dict[str, list[Member]]:
    """The replies to each thing, and to the relations that are shown on it."""
    holder = {thing: thing for thing in things}
    holder |= {relation.id: str(relation.parent) for relation in tx.members(Thing.RELATION, parents=things)}
    found: dict[str, list[Member]] = {thing: [] for thing in things}
    for reply in tx.members(Thing.CLAIM, parents=holder):
        found[holder[str(reply.parent)]].append(reply)
    return found
