"""Debates: the list of them, one's heading, and the whole of one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from arena.discussion.access import known_debates
from arena.discussion.lookup import find, has_closed, hosts_of
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Aspect, Thing
from arena.discussion.words import read_names, read_sole_words, read_words
from arena.scaffold import Artifact, Member, Reader
from arena.views.claim_cards import ClaimCard, claim_cards, order_for
from arena.views.disputes import Dispute, contested_in_order, dispute_cards
from arena.views.findings import FindingPage, finding_page
from arena.views.paging import PAGE_SIZE, page_of
from arena.views.plain import INLINE
from arena.views.quantities import Quantities, quantities_of
from arena.views.relation_cards import ACTIVE, RelationCard, relation_cards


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
class Heading:
    """`ancestors` runs from the outermost debate to the parent."""

    card: DebateCard = field(metadata=INLINE)
    revision: str
    reworded: bool
    briefing: str | None
    hosts: list[str]
    ancestors: list[DebateCard]
    subtopics: list[DebateCard]


@dataclass(frozen=True)
class WholeDebate:
    heading: Heading = field(metadata=INLINE)
    claims: list[ClaimCard]
    relations: list[RelationCard]
    overruled_relations: list[RelationCard]
    quantities: Quantities = field(metadata=INLINE)
    disputes: list[Dispute]
    suggested: FindingPage


@view
def debates(look: Look, *, limit: int = PAGE_SIZE, after: str | None = None) -> DebatePage:
    """Every debate, subtopics too, in fair order. A web visitor gets the listed ones and their own."""

    def in_order(then: Reader, _read: int) -> list[str]:
        return order_for(look).things(
            "debates",
            then.members(
                Thing.DEBATE, ids=None if look.session.sees_everything else known_debates(look, then)
            ),
        )

    ids, cursor = page_of(look, "debates", in_order, limit, after)
    return DebatePage(debate_cards(look, ids), cursor)


@view
def debate(look: Look, debate: str) -> Heading:
    """A debate's question, briefing and hosts, and the debates above and below it."""
    return _heading(look, find(look, debate, Thing.DEBATE))


@view
def whole_debate(look: Look, debate: str) -> WholeDebate:
    """Everything at once: all claims in outline order, the relations, the four quantities, the disputes."""
    found = find(look, debate, Thing.DEBATE)
    links = look.tx.members(Thing.RELATION, scope=debate)
    depths = outline_depths(look, debate, links)
    relations = relation_cards(look, [link.id for link in links])
    return WholeDebate(
        _heading(look, found),
        [replace(card, depth=depths[card.id]) for card in claim_cards(look, list(depths))],
        [relation for relation in relations if relation.state == ACTIVE],
        [relation for relation in relations if relation.state != ACTIVE],
        quantities_of(look, debate),
        dispute_cards(look, contested_in_order(look, look.tx, debate)),
        finding_page(look, debate),
    )


def outline_depths(look: Look, debate: str, links: list[Member]) -> dict[str, int]:
    """Each claim with its depth, followed by its replies. Replies form a tree, whatever the relations do."""
    shown_on = {link.id: link.parent for link in links}
    replies = defaultdict(list)
    for claim in look.tx.members(Thing.CLAIM, scope=debate):
        replies[shown_on.get(str(claim.parent), claim.parent)].append(claim)

    order, depths, waiting = order_for(look), {}, [(debate, -1)]
    while waiting:
        holder, depth = waiting.pop()
        depths[holder] = depth
        waiting += ((reply, depth + 1) for reply in reversed(order.claims(holder, replies[holder])))
    del depths[debate]
    return depths


def _heading(look: Look, debate: Artifact) -> Heading:
    tx, order = look.tx, order_for(look)
    revisions = tx.revisions([debate.id])[debate.id]
    briefing = tx.mark_value(debate.id, Aspect.BRIEFING)
    hosts = order.ids(f"hosts {debate.id}", hosts_of(tx, debate.id))
    names = read_names(tx, hosts)
    ancestors, inner = [], debate
    while inner.origin:
        inner = tx.artifacts([inner.origin])[inner.origin]
        ancestors.append(inner.id)
    return Heading(
        debate_cards(look, [debate.id])[0],
        revisions[-1].id,
        bool(revisions[-1].parents),
        read_words(tx, [briefing])[briefing].text if briefing else None,
        [names[host] for host in hosts],
        debate_cards(look, ancestors[::-1]),
        debate_cards(
            look, order.things(f"subtopics {debate.id}", tx.members(Thing.DEBATE, origins=[debate.id]))
        ),
    )


def debate_cards(look: Look, ids: Sequence[str]) -> list[DebateCard]:
    found, questions = look.tx.artifacts(ids), read_sole_words(look.tx, ids)
    names = read_names(look.tx, (debate.agent for debate in found.values()))
    now = look.session.store.clock()
    closed = {mark.subject for mark in look.tx.marks(ids, Aspect.CLOSED) if has_closed(mark.value, now)}
    return [
        DebateCard(
            id_,
            questions[id_].text,
            names[str(found[id_].agent)],
            id_ in closed,
            found[id_].origin,
            found[id_].parent,
        )
        for id_ in ids
    ]
