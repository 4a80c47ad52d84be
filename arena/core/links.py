"""What relations mean, and the steps that several actions use to write them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from arena.core.context import WriteContext
from arena.core.lookup import find_revision, heads_of, ids_of, those_set
from arena.core.vocabulary import UNRELATED, YES, Aspect, Link, Thing
from arena.errors import InvalidInput
from arena.messages import _
from arena.scaffold import Artifact, Data, Edge, Maker, Member, Reader

T = TypeVar("T")

# "A assumes B" and "A challenged_by B" are things that B's author says about A.
_ANSWER_IS_TARGET = (Link.ASSUMES, Link.CHALLENGED_BY)


class End(NamedTuple):
    """One end of a relation, with the wordings that the relation's maker saw."""

    thing: Artifact
    wordings: list[str]


@dataclass(frozen=True)
class MadeRelation:
    id: str
    kind: str
    from_: str
    to: str
    by_machine: bool


def oriented(first: T, kind: str, second: T) -> tuple[T, T]:
    """Turn (source, target) into (answer, what it answers), or back."""
    return (second, first) if kind in _ANSWER_IS_TARGET else (first, second)


def answer_of(edge: Edge) -> str:
    return oriented(edge.source, edge.kind, edge.target)[0]


def answered_by(edge: Edge) -> str:
    return oriented(edge.source, edge.kind, edge.target)[1]


def wordings_seen(tx: Reader, thing: Artifact, named: str | None) -> list[str]:
    """The revision that someone named, or else every branch that is on show."""
    if named is not None:
        return [find_revision(tx, thing, named).id]
    return ids_of(heads_of(tx, thing.id)) if thing.type == Thing.CLAIM else []


def wordings_kept(ctx: WriteContext, thing: Artifact, seen_before: list[str]) -> list[str]:
    """For restating a relation. One has read one's own rewordings, but perhaps not someone else's."""
    return wordings_seen(ctx.tx, thing, None) if ctx.made(thing) else seen_before


def active(tx: Reader, edges: Iterable[Edge]) -> list[Edge]:
    """Those that nobody has rejected or changed."""
    edges = list(edges)
    overruled = {mark.subject for mark in tx.marks([edge.id for edge in edges], Aspect.OVERRULED)}
    return [edge for edge in edges if edge.id not in overruled]


def quotations_among(tx: Reader, edges: Iterable[Edge]) -> list[Edge]:
    """Anyone can link a note to a claim, but only its author quotes. A quotation answers nothing."""
    edges = [edge for edge in edges if edge.kind == Link.DERIVED_FROM]
    made = tx.artifacts({id_ for edge in edges for id_ in (edge.id, edge.source, edge.target)})
    return [
        edge
        for edge in edges
        if Aspect.NOTE in made[edge.source].data
        and made[edge.id].agent == made[edge.source].agent
        and made[edge.target].type == Thing.CLAIM
    ]


def filing_edges(
    tx: Reader, replies: Collection[Member], *, even_if_overruled: bool = False
) -> dict[str, list[Edge]]:
    """For each reply, its author's own relations between it and what it replies to."""
    by_id = {reply.id: reply for reply in replies}
    edges = [
        edge
        for edge in tx.edges(sources=by_id, targets=by_id)
        if answer_of(edge) in by_id and by_id[answer_of(edge)].parent == answered_by(edge)
    ]
    makers = {
        member.id: member.agent for member in tx.members(Thing.RELATION, ids=[edge.id for edge in edges])
    }
    found = defaultdict(list)
    for edge in edges if even_if_overruled else active(tx, edges):
        if makers[edge.id] == by_id[answer_of(edge)].agent:
            found[answer_of(edge)].append(edge)
    return found


def filings(tx: Reader, replies: Collection[Member]) -> dict[str, list[str]]:
    """How each reply's author filed it. A reply that they have not filed is absent."""
    found = {reply: [UNRELATED] for reply in those_set(tx, [reply.id for reply in replies], Aspect.UNRELATED)}
    for reply, edges in filing_edges(tx, replies).items():
        found[reply] = sorted({edge.kind for edge in edges})
    return found


def write_relation(
    ctx: WriteContext,
    source: End,
    kind: str,
    target: End,
    *,
    maker: Maker | None = None,
    origin: str | None = None,
    data: Data | None = None,
) -> tuple[Artifact, MadeRelation]:
    if source.thing.id == target.thing.id:
        raise InvalidInput(_("A connection needs two different ends."), source.thing.id)
    answer = oriented(source, kind, target)[0].thing
    if answer.type != Thing.CLAIM:
        raise InvalidInput(_("With that kind, this end must be a point, not a connection."), answer.id)
    relation = ctx.tx.add_artifact(
        ctx.new_id(Thing.RELATION),
        Thing.RELATION,
        answer.scope,
        parent=answer.id,
        origin=origin,
        maker=maker,
        data={"source_wordings": source.wordings, "target_wordings": target.wordings, **(data or {})},
    )
    ctx.tx.add_edge(relation, source.thing.id, kind, target.thing.id)
    made = MadeRelation(
        relation.id, str(kind), source.thing.id, target.thing.id, relation.machine is not None
    )
    return relation, made


def replace_relation(
    ctx: WriteContext, relation: Artifact, answer: End, kind: str, answered: End
) -> MadeRelation:
    """Put the actor's own relation in its place. Some kinds are written from the other end."""
    source, target = oriented(answer, kind, answered)
    made = write_relation(ctx, source, kind, target, origin=relation.id)[1]
    ctx.tx.add_mark(relation, Aspect.OVERRULED, "changed", data={"successor": made.id})
    return made


def reject_relation(ctx: WriteContext, relation: Artifact) -> None:
    ctx.tx.add_mark(relation, Aspect.OVERRULED, "rejected")


def file_under(ctx: WriteContext, reply: End, filing: str, answered: End) -> MadeRelation | None:
    if filing == UNRELATED:
        ctx.tx.add_mark(reply.thing, Aspect.UNRELATED, YES)
        return None
    source, target = oriented(reply, filing, answered)
    return write_relation(ctx, source, filing, target)[1]
