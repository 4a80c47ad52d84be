"""Replies, challenges and proposed revisions addressed to one person. An edit is not a new item."""

from dataclasses import dataclass

from arena.core.access import readable_roots
from arena.core.cards.claim_cards import current_wordings, order_for, together
from arena.core.cards.contests import contests_of
from arena.core.cards.responses import responses_to
from arena.core.context import ReadContext, view
from arena.core.operations import operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_names
from arena.features.inbox.actions import already_cleared
from arena.scaffold import Member, Reader


@dataclass(frozen=True)
class InboxItem:
    """`type` is "reply", "challenge" or "proposal". `to` is your claim, or a relation shown on it."""

    id: str
    type: str
    debate: str
    author: str
    text: str
    to: str
    your_text: str
    is_new: bool


@dataclass(frozen=True)
class Inbox:
    items: list[InboxItem]
    next: str | None


@operation()
@view
def inbox(ctx: ReadContext, *, seen: bool = False, limit: int = PAGE_SIZE, after: str | None = None) -> Inbox:
    """What is new for you, or with `seen` what you have cleared, in fair order."""

    def in_order(then: Reader, cleared_so_far: int) -> list[str]:
        cleared = already_cleared(ctx.tx, ctx.me, cleared_so_far)
        items = [item for _to, item in _addressed(ctx, then).values() if (item.id in cleared) == seen]
        return order_for(ctx).claims("inbox", items)

    ids, cursor = page_of(ctx, f"inbox {seen}", in_order, limit, after, len(already_cleared(ctx.tx, ctx.me)))
    addressed = _addressed(ctx, ctx.tx)
    answered = {id_: addressed[id_][0] for id_ in ids if id_ in addressed}
    things = ctx.tx.artifacts({*answered, *answered.values()})
    mine = {to: to if things[to].type == Thing.CLAIM else str(things[to].parent) for to in answered.values()}
    wordings = current_wordings(ctx, {*answered, *mine.values()})
    names = read_names(ctx.tx, (things[id_].agent for id_ in answered))
    contesting = {(to, c.claim) for to, contests in contests_of(ctx.tx, set(mine)).items() for c in contests}

    def item(id_: str, to: str) -> InboxItem:
        thing = things[id_]
        type_ = (
            "proposal"
            if thing.type == Thing.PROPOSAL
            else "challenge"
            if (to, id_) in contesting
            else "reply"
        )
        texts = together(wordings[id_]), together(wordings[mine[to]])
        return InboxItem(id_, type_, thing.scope, names[str(thing.agent)], texts[0], to, texts[1], not seen)

    return Inbox([item(id_, to) for id_, to in answered.items()], cursor)


@view
def has_news(ctx: ReadContext) -> bool:
    return bool(_addressed(ctx, ctx.tx).keys() - already_cleared(ctx.tx, ctx.me))


def _addressed(ctx: ReadContext, tx: Reader) -> dict[str, tuple[str, Member]]:
    if ctx.me is None:
        return {}
    roots = {
        d.id: d.data.get("root", d.id)
        for d in tx.artifacts(
            tx.scopes_of(Thing.CLAIM, ctx.me) | tx.scopes_of(Thing.RELATION, ctx.me)
        ).values()
    }
    readable = readable_roots(ctx, set(roots.values()))
    shut = [debate for debate, root in roots.items() if root not in readable]

    def mine(thing: Thing) -> set[str]:
        lost = {member.id for debate in shut for member in tx.members(thing, scope=debate, agent=ctx.me)}
        return {member.id for member in tx.members(thing, agent=ctx.me)} - lost

    claims = mine(Thing.CLAIM)
    links = {link.id for link in tx.members(Thing.RELATION, parents=claims) if link.agent is None}
    proposals = tx.members(Thing.PROPOSAL, parents=claims)
    decided = {mark.subject for mark in tx.marks([proposal.id for proposal in proposals], Aspect.DECISION)}
    found = [
        *responses_to(tx, claims | links | mine(Thing.RELATION)),
        *((str(proposal.parent), proposal) for proposal in proposals if proposal.id not in decided),
    ]
    return {item.id: (to, item) for to, item in found if item.agent != ctx.me}
