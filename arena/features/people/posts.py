"""One person's published posts, wherever they stand in a circle."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from arena.core.cards.claim_cards import ClaimCard
from arena.core.cards.posts import Post, post_of, posts_holding
from arena.core.cards.relation_cards import RelationCard
from arena.core.cards.sides import sides_of
from arena.core.context import ReadContext
from arena.core.vocabulary import Thing
from arena.core.words import read_latest_words
from arena.features.reading.posts import answered_by_posts
from arena.scaffold import Member, Reader

_STOPS = tuple(".!?。！？")


@dataclass(frozen=True)
class PlacedPost:
    """A post with what a reader needs away from its debate's page. `side` is a name."""

    post: Post
    debate: str
    question: str
    side: str | None
    answered: ClaimCard | RelationCard | None


def first_pieces(tx: Reader, debates: Collection[str], person: str | None = None) -> list[Member]:
    """One claim of each post, by one person or by all."""
    firsts: dict[str, Member] = {}
    for debate in sorted(tx.scopes_of(Thing.CLAIM, person).intersection(debates) if person else debates):
        for claim in tx.members(Thing.CLAIM, scope=debate, agent=person):
            firsts.setdefault(post_of(claim), claim)
    return list(firsts.values())


def placed_posts(ctx: ReadContext, claims: Sequence[str]) -> list[PlacedPost]:
    holding = posts_holding(ctx, claims)
    scopes = {id_: claim.scope for id_, claim in ctx.tx.artifacts(claims).items()}
    ctx.tx.prefetch(debates := set(scopes.values()))
    questions, answered = read_latest_words(ctx.tx, debates), answered_by_posts(ctx, holding.values())
    sides = {id_: side.name for debate in debates for id_, side in sides_of(ctx.tx, debate).items()}
    return [
        PlacedPost(
            post := holding[claim],
            scopes[claim],
            questions[scopes[claim]].text,
            sides.get(post.side or ""),
            answered.get(post.lead.reply_to or ""),
        )
        for claim in claims
    ]


def present_text(post: Post) -> str:
    """The whole post, with each piece as it reads today."""
    now = {piece.id: piece.text for piece in post.apart}
    text = ""
    for each in post.stretches:
        # A piece leaves out its full stop, and a rewording may bring its own.
        stop = text[-1] if text.endswith(_STOPS) else ""
        text += now.get(each.claim, each.text) if each.claim else each.text.removeprefix(stop)
    return text or "\n".join(now.values())
