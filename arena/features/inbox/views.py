"""What others have addressed to one person. An edit is not a new item."""

from collections.abc import Callable
from dataclasses import dataclass

from arena.core.access import may_read
from arena.core.cards.claim_cards import order_for, prefetch_cards
from arena.core.cards.posts import Post, post_of, posts_holding
from arena.core.context import ReadContext, view
from arena.core.links import filings
from arena.core.lookup import those_set
from arena.core.operations import operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import unreadable
from arena.features.inbox.actions import already_cleared
from arena.features.inbox.items import InboxItem, items_of
from arena.features.inbox.news import ANNOUNCEMENTS, News, news_among, readable_scopes, within_reach
from arena.features.inbox.news_items import news_items
from arena.features.reading.bookmarks import INBOX_TOPIC
from arena.scaffold import Member, Reader
from arena.scaffold.announcements import Announcement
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
    news: bool = False,
) -> Inbox:
    """What is new for you, or with `seen` what you have cleared, in fair order.

    `everything` adds checks of your evidence and your proposals that were taken. It has each post once, and
    leaves out what is concealed. `news` adds polls, deadlines, revealed rounds, notes, mentions, feedback,
    your groups' new debates and, for hosts, reports of abuse.
    """
    announced: dict[str, News] = {}

    def in_order(then: Reader, cleared_so_far: int) -> list[str]:
        cleared = already_cleared(ctx.tx, ctx.me, cleared_so_far)
        announced.update(_news(ctx, then) if news else {})
        items = _members(ctx, then, announced, lambda id_: (id_ in cleared) == seen, everything)
        return order_for(ctx).claims("inbox", items)

    name, cleared = f"inbox {seen} {everything}{' news' * news}", len(already_cleared(ctx.tx, ctx.me))
    ids, cursor = page_of(ctx, name, in_order, limit, after, cleared)
    return Inbox(_items(ctx, ids, announced, is_new=not seen), cursor)


def unmailed(ctx: ReadContext, draw: str, mailed: set[str], most: int) -> tuple[list[InboxItem], bool]:
    """For a digest: the `most` that win this draw among the new items, and whether there are more."""
    cleared, announced = already_cleared(ctx.tx, ctx.me), _news(ctx, ctx.tx)
    waiting = _members(ctx, ctx.tx, announced, lambda id_: id_ not in cleared, True)
    # Only now, or another piece of a reply would stand in for the one that was mailed.
    claims = [each.id for each in ctx.tx.members(Thing.CLAIM, ids={each.id for each in waiting} - mailed)]
    left_out = mailed | unreadable(ctx.tx, claims) | those_set(ctx.tx, claims, Aspect.WITHDRAWN)
    ids = order_for(ctx).claims(draw, (each for each in waiting if each.id not in left_out))
    return _items(ctx, ids[:most], announced, is_new=True), bool(ids[most:])


def posts_in_inbox(ctx: ReadContext) -> set[str]:
    responses = (item for _to, item in _addressed(ctx, ctx.tx).values())
    return set(map(post_of, (*responses, *map(_member, _news(ctx, ctx.tx).values()))))


def _members(
    ctx: ReadContext, tx: Reader, announced: dict[str, News], wanted: Callable[[str], bool], everything: bool
) -> list[Member]:
    items = _listed(ctx, tx, [pair for id_, pair in _addressed(ctx, tx).items() if wanted(id_)], everything)
    return [*items, *(_member(each) for each in announced.values() if wanted(each.id))]


def _items(ctx: ReadContext, ids: list[str], announced: dict[str, News], *, is_new: bool) -> list[InboxItem]:
    addressed = _addressed(ctx, ctx.tx)
    answered = {id_: addressed[id_][0] for id_ in ids if id_ in addressed and id_ not in announced}
    prefetch_cards(ctx.tx, {*answered, *answered.values()})
    items = items_of(ctx, answered, is_new=is_new)
    items += news_items(ctx, [announced[id_] for id_ in ids if id_ in announced], is_new=is_new)
    return sorted(items, key=lambda item: ids.index(item.id))


@view
def has_news(ctx: ReadContext) -> bool:
    """It is asked for every page, and takes one query where nothing is waiting."""
    shut: list[str] = []
    while ctx.me:
        found, debate = ANNOUNCEMENTS.unmarked(ctx.tx, ctx.me, INBOX_TOPIC, _RESPONSES, shut)
        if debate is None:
            return bool(news_among(ctx, ctx.tx, found))
        if may_read(ctx, debate):
            return True
        shut.append(debate)
    return False


@view
def own_posts(ctx: ReadContext, items: list[InboxItem]) -> dict[str, Post]:
    return posts_holding(ctx, {item.to for item in items if item.your_text})


@view
def read_with(ctx: ReadContext, shown: Inbox) -> list[str]:
    """What a reader of this page has dealt with: its items' posts, and whatever no page would list."""
    addressed = list(_addressed(ctx, ctx.tx).values())
    listed, items = (
        {post_of(each) for each in _listed(ctx, ctx.tx, addressed, True)},
        {i.id for i in shown.items},
    )
    waiting = listed - {post_of(item) for _to, item in addressed if item.id in items}
    not_yet = {item.id for _to, item in addressed if post_of(item) in waiting} | (
        _news(ctx, ctx.tx).keys() - items
    )
    found = {item.id for _to, item in addressed} | {each.id for each in _announced(ctx, ctx.tx)}
    return sorted(found - not_yet - already_cleared(ctx.tx, ctx.me))


def _addressed(ctx: ReadContext, tx: Reader) -> dict[str, tuple[str, Member]]:
    if (key := ("responses to", ctx.me)) not in tx.local:
        found = _RESPONSES.to(tx, ctx.me) if ctx.me else []
        readable = readable_scopes(ctx, {debate for debate, _to, _item in found})
        tx.local[key] = {item.id: (to, item) for debate, to, item in found if debate in readable}
    addressed: dict[str, tuple[str, Member]] = tx.local[key]
    return addressed


def _announced(ctx: ReadContext, tx: Reader) -> list[Announcement]:
    if (key := ("announced to", ctx.me)) not in tx.local:
        tx.local[key] = within_reach(ctx, ANNOUNCEMENTS.to(tx, ctx.me)) if ctx.me else []
    announced: list[Announcement] = tx.local[key]
    return announced


def _news(ctx: ReadContext, tx: Reader) -> dict[str, News]:
    """A reply that also mentions them, or a note that quotes them, is listed once: as that response."""
    responses = {post_of(item) for _to, item in _addressed(ctx, tx).values()}
    news = news_among(ctx, tx, _announced(ctx, tx))
    return {id_: each for id_, each in news.items() if post_of(_member(each)) not in responses}


def _member(news: News) -> Member:
    return Member(news.id, news.agent, news.about.origin if news.type == "mention" else None, None)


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
