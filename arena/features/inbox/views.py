"""What others have addressed to one person. An edit is not a new item."""

from dataclasses import dataclass

from arena.core.access import may_read, readable_roots
from arena.core.cards.claim_cards import order_for, prefetch_cards
from arena.core.cards.posts import Post, post_of, posts_holding
from arena.core.context import ReadContext, view
from arena.core.links import filings
from arena.core.lookup import those_set
from arena.core.operations import operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Aspect, Thing
from arena.features.inbox.actions import already_cleared
from arena.features.inbox.items import InboxItem, items_of
from arena.features.reading.bookmarks import INBOX_TOPIC
from arena.scaffold import Member, Reader
from arena.scaffold.responses import Responses

_RESPONSES = Responses(
    to=(Thing.CLAIM, Thing.RELATION),
    children=(Thing.CLAIM, Thing.PROPOSAL, Thing.EXAMINATION),
    relation=Thing.RELATION,
    ended_by=(Aspect.OVERRULED, Aspect.DECISION),
    accepted=(Thing.PROPOSAL, Aspect.DECISION, "taken"),
)


@dataclass(frozen=True)
class Inbox:
    items: list[InboxItem]
    next: str | None


@operation()
@view
def inbox(
    ctx: ReadContext,
    *,
    seen: bool = False,
    limit: int = PAGE_SIZE,
    after: str | None = None,
    everything: bool = False,
) -> Inbox:
    """What is new for you, or with `seen` what you have cleared, in fair order.

    `everything` adds checks of your evidence and your proposals that were taken. It has each post once, and
    leaves out what is concealed.
    """
    addressed = _addressed(ctx, ctx.tx)

    def in_order(then: Reader, cleared_so_far: int) -> list[str]:
        cleared = already_cleared(ctx.tx, ctx.me, cleared_so_far)
        then_addressed = addressed if then is ctx.tx else _addressed(ctx, then)
        items = [pair for pair in then_addressed.values() if (pair[1].id in cleared) == seen]
        return order_for(ctx).claims("inbox", _listed(ctx, then, items, everything))

    name, cleared = f"inbox {seen} {everything}", len(already_cleared(ctx.tx, ctx.me))
    ids, cursor = page_of(ctx, name, in_order, limit, after, cleared)
    answered = {id_: addressed[id_][0] for id_ in ids if id_ in addressed}
    prefetch_cards(ctx.tx, {*answered, *answered.values()})
    return Inbox(items_of(ctx, answered, is_new=not seen), cursor)


@view
def has_news(ctx: ReadContext) -> bool:
    unreadable: list[str] = []
    while ctx.me and (debate := _RESPONSES.find_unmarked(ctx.tx, ctx.me, INBOX_TOPIC, unreadable)):
        if may_read(ctx, debate):
            return True
        unreadable.append(debate)
    return False


@view
def own_posts(ctx: ReadContext, items: list[InboxItem]) -> dict[str, Post]:
    return posts_holding(ctx, {item.to for item in items})


@view
def read_with(ctx: ReadContext, shown: Inbox) -> list[str]:
    """What a reader of this page has dealt with: its items' posts, and whatever no page would list."""
    addressed = list(_addressed(ctx, ctx.tx).values())
    listed, items = (
        {post_of(each) for each in _listed(ctx, ctx.tx, addressed, True)},
        {i.id for i in shown.items},
    )
    waiting = listed - {post_of(item) for _to, item in addressed if item.id in items}
    cleared = already_cleared(ctx.tx, ctx.me)
    return [item.id for _to, item in addressed if post_of(item) not in waiting and item.id not in cleared]


def _addressed(ctx: ReadContext, tx: Reader) -> dict[str, tuple[str, Member]]:
    found = _RESPONSES.to(tx, ctx.me) if ctx.me else []
    debates = tx.artifacts({debate for debate, _to, _item in found})
    roots = {id_: debate.data.get("root", id_) for id_, debate in debates.items()}
    readable = readable_roots(ctx, set(roots.values()))
    return {item.id: (to, item) for debate, to, item in found if roots[debate] in readable}


def _listed(ctx: ReadContext, tx: Reader, items: list[tuple[str, Member]], everything: bool) -> list[Member]:
    """A reply is one item: its lead piece. Those confirmed under release 0.1.0 keep one for each piece."""
    ids, posts = [item.id for _to, item in items], {item.origin for _to, item in items if item.origin}
    tx.prefetch(marked=[*ids, *posts])
    if everything:
        left_out = those_set(tx, ids, Aspect.CONCEALED)
    else:
        left_out = {each.id for each in tx.members(Thing.EXAMINATION, ids=ids)}
        posts = {mark.subject for mark in tx.marks(posts, Aspect.ENDING) if "way" in mark.data}
        left_out |= {item.id for _to, item in items if item.agent == ctx.me}
    replies = [item for to, item in items if item.origin in posts and item.parent == to]
    filed = filings(tx, replies)
    leads = {item.origin: item.id for item in (*reversed(replies), *(r for r in replies if r.id in filed))}
    left_out |= {item.id for item in replies if item.id != leads[item.origin]}
    return [item for _to, item in items if item.id not in left_out]
