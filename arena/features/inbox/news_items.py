"""News as items of an inbox."""

from collections.abc import Collection

from arena.core.cards.claim_cards import current_wordings, together
from arena.core.cards.posts import posts_holding
from arena.core.context import ReadContext
from arena.core.json_values import timestamp
from arena.core.names import read_makers
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_latest_words
from arena.features.inbox.items import InboxItem
from arena.features.inbox.news import News, deadline_ahead
from arena.features.people.posts import present_text
from arena.features.polls.closing import has_ended


def news_items(ctx: ReadContext, news: Collection[News], *, is_new: bool) -> list[InboxItem]:
    if not news:
        return []
    tx = ctx.tx
    own_posts = {str(each.about.parent) for each in news if each.type == "feedback"}
    posts = posts_holding(ctx, own_posts | {each.about.id for each in news})
    wordings = current_wordings(ctx, {each.about.id for each in news})
    questions = read_latest_words(tx, {each.about.scope for each in news})
    names = read_makers(tx, (each.about._replace(id=each.id, agent=each.agent) for each in news))

    def item(each: News) -> InboxItem:
        about = each.about
        to = str(about.parent) if each.type in ("feedback", "report", "round") else about.id
        if about.id in posts:
            text = present_text(posts[about.id])
        else:
            text = "" if about.type == Thing.DEBATE else together(wordings.get(about.id, []))
        yours = present_text(posts[to]) if each.type == "feedback" and to in posts else ""
        how = "closed" if each.type == "poll" and has_ended(ctx, about.id) else about.data.get(Aspect.NOTE)
        closes_at = deadline_ahead(ctx, about) if each.type in ("poll", "deadline", "debate") else None
        return InboxItem(
            *(each.id, each.type, about.scope, names[each.id], text, to, yours, is_new),
            *(questions[about.scope].text, text, yours, how, None),
            stated_by=[],
            closes_at=timestamp(closes_at) if closes_at else None,
        )

    return [item(each) for each in news]
