"""Replies, challenges and proposed revisions addressed to one person. An edit is not a new item."""

from dataclasses import dataclass

from arena.core.access import may_read, readable_roots
from arena.core.cards.claim_cards import current_wordings, order_for, prefetch, together
from arena.core.cards.contests import contests_of
from arena.core.context import ReadContext, view
from arena.core.operations import operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_names
from arena.features.inbox.actions import INBOX_TOPIC, already_cleared
from arena.scaffold import Member, Reader
from arena.scaffold.responses import Responses

_RESPONSES = Responses(
    to=(Thing.CLAIM, Thing.RELATION),
    children=(Thing.CLAIM, Thing.PROPOSAL),
    relation=Thing.RELATION,
    ended_by=(Aspect.OVERRULED, Aspect.DECISION),
)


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

    addressed = _addressed(ctx, ctx.tx)

    def in_order(then: Reader, cleared_so_far: int) -> list[str]:
        cleared = already_cleared(ctx.tx, ctx.me, cleared_so_far)
        then_addressed = addressed if then is ctx.tx else _addressed(ctx, then)
        items = [item for _to, item in then_addressed.values() if (item.id in cleared) == seen]
        return order_for(ctx).claims("inbox", items)

    ids, cursor = page_of(ctx, f"inbox {seen}", in_order, limit, after, len(already_cleared(ctx.tx, ctx.me)))
    answered = {id_: addressed[id_][0] for id_ in ids if id_ in addressed}
    prefetch(ctx.tx, {*answered, *answered.values()})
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
    unreadable: list[str] = []
    while ctx.me and (debate := _RESPONSES.find_unmarked(ctx.tx, ctx.me, INBOX_TOPIC, unreadable)):
        if may_read(ctx, debate):
            return True
        unreadable.append(debate)
    return False


def _addressed(ctx: ReadContext, tx: Reader) -> dict[str, tuple[str, Member]]:
    found = _RESPONSES.to(tx, ctx.me) if ctx.me else []
    debates = tx.artifacts({debate for debate, _to, _item in found})
    roots = {id_: debate.data.get("root", id_) for id_, debate in debates.items()}
    readable = readable_roots(ctx, set(roots.values()))
    return {item.id: (to, item) for debate, to, item in found if roots[debate] in readable}
