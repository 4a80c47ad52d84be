"""A relation as readers see it: who made it, why, on which wording, and whether it stands."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from arena.core.cards.claim_cards import Wording, order_for, wordings_of
from arena.core.cards.contests import contests_of
from arena.core.context import ReadContext
from arena.core.links import quotations_among
from arena.core.lookup import heads, is_earlier
from arena.core.names import read_makers
from arena.core.provenance import source_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import Words, read_latest_words
from arena.scaffold import Artifact, Member, Reader

ACTIVE, QUOTES = "active", "quotes"


@dataclass(frozen=True)
class RelationCard:
    """`maker` is a name, or the secretary's version. `made_on` holds the wordings since replaced:
    those of its source, which are `from_then`, and those of its target, which are `to_then`.

    One that was `imported` names its source. Those with the same `jointly` are premises that work together.
    One that `quotes` joins a host's note to a claim in it.
    """

    id: str
    kind: str
    from_: str
    to: str
    by_machine: bool
    maker: str
    shown_on: str
    reason: str | None
    connectives: list[str]
    on_earlier_wording: bool
    made_on: list[Wording]
    state: str
    overruled_by: str | None
    replaced_by: str | None
    disputed: bool
    imported: str | None
    jointly: str | None
    from_then: list[Wording]
    to_then: list[Wording]
    quotes: bool

    @property
    def reads_as(self) -> str:
        return QUOTES if self.quotes else self.kind

    @property
    def wordings_then(self) -> dict[str, list[Wording]]:
        return {self.from_: self.from_then, self.to: self.to_then}


def in_fair_order(ctx: ReadContext, tx: Reader, list_name: str, things: Collection[Member]) -> list[str]:
    """A link by the secretary is of its author's words, so it takes that author's turn."""
    holders = tx.members(Thing.CLAIM, ids={str(thing.parent) for thing in things if thing.agent is None})
    authors = {holder.id: holder.agent for holder in holders}
    drawn = order_for(ctx).arrange(list_name, things, lambda m: (m.agent or authors[str(m.parent)], m.id))
    return [thing.id for thing in drawn]


def relation_cards(ctx: ReadContext, ids: Collection[str]) -> list[RelationCard]:
    """In fair order."""
    if not ids:
        return []
    return cards_as_given(
        ctx, in_fair_order(ctx, ctx.tx, "relations", ctx.tx.members(Thing.RELATION, ids=ids))
    )


def cards_as_given(ctx: ReadContext, ids: Sequence[str]) -> list[RelationCard]:
    if not ids:
        return []
    tx, order = ctx.tx, order_for(ctx)
    relations = tx.artifacts(ids)
    edges = {edge.id: edge for edge in tx.edges(ids=ids)}
    overruled = {mark.subject: mark for mark in tx.marks(ids, Aspect.OVERRULED)}
    names = read_makers(tx, relations.values())
    overrulers = read_makers(tx, (relations[id_]._replace(agent=m.agent) for id_, m in overruled.items()))
    reasons = read_latest_words(tx, ids)
    contested, quoting = contests_of(tx, ids), quotations_among(tx, edges.values())
    revisions = tx.revisions({end for edge in edges.values() for end in (edge.source, edge.target)})
    current = {end: heads(history) for end, history in revisions.items()}

    def replaced_wordings(id_: str) -> list[str]:
        data = relations[id_].data
        ends = (edges[id_].source, data["source_wordings"]), (edges[id_].target, data["target_wordings"])
        return [wording for end, seen in ends if is_earlier(seen, current.get(end, [])) for wording in seen]

    replaced = {id_: replaced_wordings(id_) for id_ in ids}
    wanted = {wording for wordings in replaced.values() for wording in wordings}
    old = wordings_of(tx, [r for history in revisions.values() for r in history if r.id in wanted])

    def card(relation: Artifact) -> RelationCard:
        edge, ended, reason = edges[relation.id], overruled.get(relation.id), reasons.get(relation.id)
        made_on = [old[wording] for wording in order.ids(relation.id, replaced[relation.id])]
        return RelationCard(
            id=relation.id,
            kind=edge.kind,
            from_=edge.source,
            to=edge.target,
            by_machine=relation.machine is not None,
            maker=relation.machine or names[relation.id],
            shown_on=str(relation.parent),
            reason=reason.text if reason else None,
            connectives=_connectives(relation, reason),
            on_earlier_wording=bool(replaced[relation.id]),
            made_on=made_on,
            state=ended.value if ended else ACTIVE,
            overruled_by=overrulers.get(relation.id),
            replaced_by=ended.data.get("successor") if ended else None,
            disputed=relation.id in contested,
            imported=source_of(relation),
            jointly=relation.data.get("jointly"),
            from_then=[each for each in made_on if each.id in relation.data["source_wordings"]],
            to_then=[each for each in made_on if each.id in relation.data["target_wordings"]],
            quotes=edge in quoting,
        )

    return [card(relations[id_]) for id_ in ids]


def relations_shown_on(ctx: ReadContext, claims: Collection[str]) -> list[RelationCard]:
    return relation_cards(ctx, [relation.id for relation in ctx.tx.members(Thing.RELATION, parents=claims)])


def _connectives(relation: Artifact, reason: Words | None) -> list[str]:
    if reason is None or reason.withheld or "cues" not in relation.data:
        return []
    origin = relation.data["span"][0]
    return [reason.text[start - origin : end - origin] for start, end in relation.data["cues"]]
