"""A claim as it appears in any list. Every claim gets the same fields, whatever its side."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from arena.core.cards.contests import contests_of, contradicting
from arena.core.cards.found_pairs import same_as
from arena.core.cards.responses import unanswered, without_evidence
from arena.core.context import ReadContext
from arena.core.fair_order import FairOrder
from arena.core.links import filings
from arena.core.lookup import current_heads, is_earlier
from arena.core.vocabulary import YES, Aspect, Kind, Thing
from arena.core.words import read_names, read_words
from arena.scaffold import Member, Reader, Revision


@dataclass(frozen=True)
class Wording:
    """When `withheld` is "concealed" or "erased", `text` is a marker that says so."""

    id: str
    text: str
    withheld: str | None


@dataclass(frozen=True)
class ClaimCard:
    """With branches, `wordings` has each of them and `text` holds them all, a line apart.

    `same_as` is the machine's suggestion. `imported` names the file that a claim came from.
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
    depth: int = 0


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
    tx = ctx.tx
    claims = tx.artifacts(ids)
    members = tx.members(Thing.CLAIM, ids=ids)
    replies = [member for member in members if member.parent != claims[member.id].scope]
    wordings = current_wordings(ctx, ids)
    answered_now = current_heads(tx, {str(reply.parent) for reply in replies})
    marks = {(mark.subject, mark.aspect): mark for mark in tx.marks(ids)}
    names = read_names(tx, (claim.agent for claim in claims.values()))
    filed = filings(tx, replies)
    contested = {*contests_of(tx, ids), *contradicting(tx, tx.edges(sources=ids))}
    with_replies = {holder for holder, found in replies_under(tx, ids).items() if found}
    order, alike = order_for(ctx), same_as(tx, ids)
    questions = [member for member in members if marks[member.id, Aspect.KIND].value == Kind.QUESTION]
    hinted = {
        "no_evidence_yet": without_evidence(tx, ids),
        "unanswered_question": unanswered(tx, questions),
        "not_filed": {reply.id for reply in replies} - set(filed),
    }

    def flag(claim: str, aspect: Aspect) -> bool:
        return (claim, aspect) in marks and marks[claim, aspect].value == YES

    def card(id_: str) -> ClaimCard:
        claim, kind, withdrawn = claims[id_], marks[id_, Aspect.KIND], flag(id_, Aspect.WITHDRAWN)
        readable = any(wording.withheld is None for wording in wordings[id_])
        return ClaimCard(
            id=id_,
            text=together(wordings[id_]),
            author=names[str(claim.agent)],
            author_id=str(claim.agent),
            wordings=wordings[id_],
            kind=kind.value,
            kind_by_machine=kind.machine is not None,
            position=flag(id_, Aspect.POSITION),
            no_longer_held=withdrawn,
            utterance=claim.origin or id_,
            span=tuple(claim.data["span"]),
            reply_to=None if claim.parent == claim.scope else claim.parent,
            on_earlier_wording=is_earlier(claim.data["seen"], answered_now.get(str(claim.parent), [])),
            filed_as=filed.get(id_, []),
            has_replies=id_ in with_replies,
            disputed=id_ in contested,
            hints=[hint for hint, holders in hinted.items() if id_ in holders and readable and not withdrawn],
            same_as=order.ids(f"same as {id_}", alike[id_]) if alike[id_] else [],
            imported=claim.data.get("imported"),
        )

    return [card(id_) for id_ in ids]


def replies_under(tx: Reader, things: Collection[str]) -> dict[str, list[Member]]:
    """The replies to each thing, and to the relations that are shown on it."""
    holder = {thing: thing for thing in things}
    holder |= {relation.id: str(relation.parent) for relation in tx.members(Thing.RELATION, parents=things)}
    found: dict[str, list[Member]] = {thing: [] for thing in things}
    for reply in tx.members(Thing.CLAIM, parents=holder):
        found[holder[str(reply.parent)]].append(reply)
    return found
