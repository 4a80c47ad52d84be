"""A round as one person sees it. Nobody is told whether, or how much, anyone else has written."""

from dataclasses import dataclass

from arena.core.context import ReadContext, view
from arena.core.lookup import find
from arena.core.nesting import endings_within
from arena.core.operations import Command, Group, operation
from arena.core.paging import Pager
from arena.core.rounds import Round, round_over
from arena.core.vocabulary import DraftState, Thing
from arena.core.words import read_latest_words
from arena.features.posting.draft_state import own_utterance, within_reach
from arena.messages import N_
from arena.scaffold import Reader


@dataclass(frozen=True)
class SealedPost:
    id: str
    debate: str
    text: str
    reply_to: str | None


@dataclass(frozen=True)
class SealedPosts:
    """`round` is the one that would seal a new post here."""

    round: Round | None
    posts: list[SealedPost]
    next: str | None


@operation(
    Command(
        "sealed", Group.DRAFTS, N_("Show a debate's round, and your sealed posts."), omits=["limit", "after"]
    )
)
@view
def sealed_posts(
    ctx: ReadContext, debate: str, *, limit: int | None = None, after: str | None = None
) -> SealedPosts:
    """The open round, if there is one, and your own sealed posts in the debate and its subtopics."""
    find(ctx, debate, Thing.DEBATE)

    def own(then: Reader) -> list[str]:
        endings = endings_within(then, debate, ctx.me)
        return within_reach(ctx, [id_ for id_, ending in endings.items() if ending == DraftState.SEALED])

    with Pager(ctx, limit, after) as pager:
        ids, cursor = pager.page(f"sealed {debate}", own)
    return SealedPosts(round_over(ctx, debate), _shown(ctx.tx, ids), cursor)


@view
def sealed_post(ctx: ReadContext, draft: str) -> SealedPost:
    return _shown(ctx.tx, [own_utterance(ctx, draft).id])[0]


def _shown(tx: Reader, ids: list[str]) -> list[SealedPost]:
    found, words = tx.artifacts(ids), read_latest_words(tx, ids)
    return [
        SealedPost(
            post.id, post.scope, words[post.id].text, None if post.parent == post.scope else post.parent
        )
        for post in map(found.__getitem__, ids)
    ]
