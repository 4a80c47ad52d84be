"""What a digest holds. It is read as its own reader, at the sending, so it shows what a page would then."""

from dataclasses import dataclass

from arena.core.access import is_removed, own_roots, readable_roots, with_subtopics
from arena.core.cards.claim_cards import order_for
from arena.core.cards.posts import post_of
from arena.core.cards.responses import notes_in
from arena.core.context import ReadContext, view
from arena.core.lookup import current_heads, those_set
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import unreadable
from arena.features.digests.scheduling import active_since
from arena.features.inbox.items import InboxItem
from arena.features.inbox.views import posts_in_inbox, unmailed
from arena.features.mail.subscriptions import already_mailed, last_digest_at
from arena.features.people.posts import PlacedPost, placed_posts
from arena.features.reading.bookmarks import already_read
from arena.scaffold import Member

MOST_ITEMS, MOST_POSTS = 20, 5


@dataclass(frozen=True)
class Digest:
    """Both lists are cut in fair order. `more` says that the inbox has further items."""

    items: list[InboxItem]
    more: bool
    posts: list[PlacedPost]

    @property
    def ids(self) -> list[str]:
        return [*(item.id for item in self.items), *(each.post.id for each in self.posts)]


@view
def digest(ctx: ReadContext) -> Digest:
    """It repeats nothing that an earlier one held."""
    mailed = already_mailed(ctx.tx, str(ctx.me))
    # A fresh draw each time, or one author would lead every digest.
    draw = f"digest {len(mailed)}"
    items, more = unmailed(ctx, draw, mailed, MOST_ITEMS)
    return Digest(items, more, placed_posts(ctx, _unseen(ctx, draw, mailed | posts_in_inbox(ctx))))


def _unseen(ctx: ReadContext, draw: str, left_out: set[str]) -> list[str]:
    """One claim of each post. A debate that has gone quiet is not dealt out day after day."""
    tx, me = ctx.tx, str(ctx.me)
    roots = {root for root in readable_roots(ctx, own_roots(ctx, tx)) if not is_removed(ctx, root)}
    posts: dict[str, list[Member]] = {}
    reacted: set[str] = set()
    for debate in sorted(active_since(tx, with_subtopics(tx, roots), last_digest_at(tx, me))):
        claims, known = tx.members(Thing.CLAIM, scope=debate), already_read(tx, me, debate)
        known.update(notes_in(tx, debate), (str(claim.parent) for claim in claims if claim.agent == me))
        left_out |= {post_of(claim) for claim in claims if claim.id in known or claim.agent == me}
        reacted |= tx.wordings_voted_on(debate, me, 0)
        for claim in claims:
            if post_of(claim) not in left_out:
                posts.setdefault(post_of(claim), []).append(claim)

    chosen: list[str] = []
    firsts = {pieces[0].id: pieces for pieces in posts.values()}
    for first in order_for(ctx).claims(f"{draw} posts", (pieces[0] for pieces in firsts.values())):
        ids = [piece.id for piece in firsts[first]]
        wordings = {wording.id for heads in current_heads(tx, ids).values() for wording in heads}
        if not (wordings & reacted or unreadable(tx, ids) or those_set(tx, ids, Aspect.WITHDRAWN)):
            chosen.append(first)
            if len(chosen) == MOST_POSTS:
                break
    return chosen
