"""Debates: the list of them, one's heading, and the whole of one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from arena.core.access import known_debates
from arena.core.cards.claim_cards import order_for
from arena.core.cards.sides import DebateSide, sides_of
from arena.core.closing import is_closed
from arena.core.context import ReadContext, view
from arena.core.json_values import INLINE
from arena.core.lookup import find, hosts_of
from arena.core.names import read_makers, read_names
from arena.core.operations import Command, Group, operation
from arena.core.paging import PAGE_SIZE, Pager, page_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_latest_words, read_words
from arena.messages import N_
from arena.scaffold import Artifact, Reader


@dataclass(frozen=True)
class DebateCard:
    """A subtopic names its `parent` debate, and the `parent_dispute` there from which it was opened."""

    id: str
    question: str
    asked_by: str
    closed: bool
    parent: str | None
    parent_dispute: str | None


@dataclass(frozen=True)
class DebatePage:
    debates: list[DebateCard]
    next: str | None


@dataclass(frozen=True)
class Title:
    """`ancestors` runs from the outermost debate to the parent."""

    card: DebateCard = field(metadata=INLINE)
    revision: str
    reworded: bool
    briefing: str | None
    ancestors: list[DebateCard]
    sides: list[DebateSide]


@dataclass(frozen=True)
class Heading(Title):
    """`ancestors` runs from the outermost debate to the parent. `next` leads to more `subtopics`."""

    hosts: list[str]
    subtopics: list[DebateCard]
    next: str | None


@operation(Command("debates", Group.READING, N_("List the debates.")))
@view
def debates(ctx: ReadContext, *, limit: int = PAGE_SIZE, after: str | None = None) -> DebatePage:
    """Every debate, subtopics too, in fair order. A web visitor gets the listed ones and their own."""

    def in_order(then: Reader, _read: int) -> list[str]:
        return order_for(ctx).things(
            "debates",
            then.members(Thing.DEBATE, ids=None if ctx.session.sees_everything else known_debates(ctx, then)),
        )

    ids, cursor = page_of(ctx, "debates", in_order, limit, after)
    return DebatePage(debate_cards(ctx, ids), cursor)


@operation()
@view
def debate(ctx: ReadContext, debate: str, *, limit: int | None = None, after: str | None = None) -> Heading:
    """A debate's question, briefing and hosts, and the debates above and below it."""
    with Pager(ctx, limit, after) as pager:
        return heading_of(ctx, find(ctx, debate, Thing.DEBATE), pager)


def heading_of(ctx: ReadContext, debate: Artifact, pager: Pager) -> Heading:
    order, name = order_for(ctx), f"subtopics {debate.id}"
    hosts = order.ids(f"hosts {debate.id}", hosts_of(ctx.tx, debate.id))
    names = read_names(ctx.tx, hosts, debate.id)
    subtopics, cursor = pager.page(
        name, lambda then: order.things(name, then.members(Thing.DEBATE, origins=[debate.id]))
    )
    return Heading(
        **vars(title_of(ctx, debate)),
        hosts=[names[host] for host in hosts],
        subtopics=debate_cards(ctx, subtopics),
        next=cursor,
    )


def title_of(ctx: ReadContext, debate: Artifact) -> Title:
    tx = ctx.tx
    latest, briefing = tx.revisions([debate.id])[debate.id][-1], tx.mark_value(debate.id, Aspect.BRIEFING)
    lineage, inner = [debate.id], debate
    while inner.origin:
        inner = tx.artifacts([inner.origin])[inner.origin]
        lineage.append(inner.id)
    *ancestors, card = debate_cards(ctx, lineage[::-1])
    words = read_words(tx, [briefing])[briefing].text if briefing else None
    sides = sides_of(tx, debate.id)
    drawn = [sides[id_] for id_ in order_for(ctx).ids(f"sides {debate.id}", sides)]
    return Title(card, latest.id, bool(latest.parents), words, ancestors, drawn)


def debate_cards(ctx: ReadContext, ids: Sequence[str]) -> list[DebateCard]:
    ctx.tx.prefetch(ids)
    found, questions = ctx.tx.artifacts(ids), read_latest_words(ctx.tx, ids)
    names = read_makers(ctx.tx, found.values())
    return [
        DebateCard(
            id_,
            questions[id_].text,
            names[id_],
            is_closed(ctx, id_),
            found[id_].origin,
            found[id_].parent,
        )
        for id_ in ids
    ]
