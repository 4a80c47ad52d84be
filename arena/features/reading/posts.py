"""Lists of whole posts, for the pages. A post takes one place, however many pieces it has."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for, replies_under
from arena.core.cards.found_pairs import folded_under
from arena.core.cards.posts import Post, post_of, posts_holding
from arena.core.cards.relation_cards import RelationCard, cards_as_given
from arena.core.cards.responses import left_out_of_lists, notes_in
from arena.core.cards.sides import side_ids
from arena.core.cards.themes import checked_theme
from arena.core.context import ReadContext, view
from arena.core.lookup import find, find_in
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Aspect, Filter, Thing
from arena.features.reactions.divided import note_shown_as_divided
from arena.features.reading.bookmarks import already_read
from arena.features.reading.filters import Asking, narrowed, top_level
from arena.features.reading.outline import checked_filters
from arena.features.reading.search import claims_by, claims_with
from arena.scaffold import Member, Reader


@dataclass(frozen=True)
class PostPage:
    """`found` counts the whole list. `concealed` posts are left out of it, since nothing answers them.

    `matched` are the pieces that a search or filter found. `answered` has what the replies here answer.
    `folded` has, under a piece, the claims that this reader chose to read together with it.
    A search `skips_subtopics` if the debate has any.
    """

    debate: str
    posts: list[Post]
    next: str | None
    found: int
    concealed: int = 0
    matched: Collection[str] = ()
    answered: dict[str, ClaimCard | RelationCard] = field(default_factory=dict)
    folded: dict[str, list[ClaimCard]] = field(default_factory=dict)
    has_sideless: bool = False
    skips_subtopics: bool = False


@view
def prefetch_debate(ctx: ReadContext, debate: str) -> None:
    """The page that lists the posts lists the polls, themes and subtopics too."""
    ctx.tx.prefetch(around=[debate], children=(Thing.CLAIM, Thing.POLL, Thing.THEME), derived=(Thing.DEBATE,))


@view
def top_posts(
    ctx: ReadContext, debate: str, after: str | None = None, limit: int = PAGE_SIZE, theme: str | None = None
) -> PostPage:
    """The sides take turns, so that each has as much of every page as the others."""
    find(ctx, debate, Thing.DEBATE)
    prefetch_debate(ctx, debate)
    name, matched = f"{debate} {theme}" if checked_theme(ctx, debate, theme) else debate, set[str]()
    sides, columns = side_ids(ctx.tx, debate), dict[str | None, list[Member]]()

    def in_turns(then: Reader, claims: list[Member]) -> list[str]:
        order = order_for(ctx)
        if not sides:
            return order.claims(name, claims)
        chosen = {mark.subject: mark.value for mark in then.marks_in(debate, Aspect.SIDE, sides)}
        of_post = {post_of(claim): chosen[claim.id] for claim in then.members(Thing.CLAIM, ids=chosen)}
        columns.update((side, []) for side in order.ids(f"sides {debate}", sides))
        for post, claim in {post_of(claim): claim for claim in reversed(claims)}.items():
            columns.setdefault(of_post.get(post), []).append(claim)
        drawn = (order.claims(f"{name} {side}", column) for side, column in columns.items())
        return list(filter(None, chain.from_iterable(zip_longest(*drawn))))

    def listed(asking: Asking) -> list[Member]:
        notes = notes_in(asking.tx, debate)
        claims = [claim for claim in top_level(asking._replace(theme=theme)) if claim.id not in notes]
        matched.update(claim.id for claim in claims if theme)
        return claims

    page = _page(ctx, debate, name, listed, after, arrange=in_turns, limit=limit, matched=matched)
    return replace(page, has_sideless=None in columns)


@view
def replies_to(
    ctx: ReadContext, debate: str, under: str, after: str | None = None, beside: Collection[str] = ()
) -> PostPage:
    """To a claim, a relation, or any piece of a post. The posts of those `beside` are read with them."""
    found = find_in(ctx, debate, under, Thing.CLAIM, Thing.RELATION, Thing.UTTERANCE)

    def listed(asking: Asking) -> list[Member]:
        tx = asking.tx
        if found.type == Thing.UTTERANCE:
            holders = [piece.id for piece in tx.members(Thing.CLAIM, origins=[under])]
        else:
            # To doubt "A because B" is to answer A as much as B.
            links = tx.members(Thing.RELATION, ids=[edge.id for edge in tx.edges(targets=[under])])
            holders = [under, *(link.id for link in links if link.agent is None)]
        return list(dict.fromkeys(chain.from_iterable(replies_under(tx, holders).values())))

    return _page(ctx, debate, under, listed, after, beside=beside)


@view
def found_posts(
    ctx: ReadContext,
    debate: str,
    *,
    words: str = "",
    only: Sequence[str] = (),
    by: str = "",
    after: str | None = None,
    theme: str | None = None,
    limit: int = PAGE_SIZE,
) -> PostPage:
    """Posts at any depth with a piece that passes. `words` may be in a piece, or be its author's name."""
    find(ctx, debate, Thing.DEBATE)
    filters, matched, theme = checked_filters(only), set[str](), checked_theme(ctx, debate, theme)

    def listed(asking: Asking) -> list[Member]:
        within = {each.id for each in asking.tx.members(Thing.CLAIM, scope=debate, agent=by)} if by else None
        if words:
            found = claims_with(ctx.tx, asking.tx, debate, words) | claims_by(asking.tx, debate, words)
            within = found if within is None else within & found
        claims = narrowed(asking._replace(theme=theme), filters, within)
        matched.update(claim.id for claim in claims)
        return claims

    read_so_far = len(already_read(ctx.tx, ctx.me, debate)) if Filter.NEW in filters else 0
    name = f"found {debate} {filters} {words!a} {by!a} {theme}"
    page = _page(ctx, debate, name, listed, after, limit=limit, read_so_far=read_so_far, matched=matched)
    if Filter.DIVIDED in filters:
        note_shown_as_divided(ctx, debate, matched & {each.id for post in page.posts for each in post.pieces})
    return replace(page, skips_subtopics=bool(words and ctx.tx.members(Thing.DEBATE, origins=[debate])))


@view
def posts_among(ctx: ReadContext, debate: str, claims: Sequence[str]) -> PostPage:
    """The posts that hold these claims, in the order given."""
    holding = posts_holding(ctx, claims)
    posts = list({holding[claim].id: holding[claim] for claim in claims}.values())
    return PostPage(debate, posts, None, len(posts), answered=answered_by_posts(ctx, posts))


@view
def post_with(ctx: ReadContext, debate: str, claim: str) -> PostPage:
    return posts_among(ctx, debate, [find_in(ctx, debate, claim, Thing.CLAIM).id])


@view
def own_post(ctx: ReadContext, debate: str, claim: str) -> PostPage | None:
    """A reader's own post, after any that it answers. No link can put anyone else's first."""
    found = find_in(ctx, debate, claim, Thing.CLAIM)
    answered = [each.id for each in ctx.tx.members(Thing.CLAIM, ids=[str(found.parent)])]
    return posts_among(ctx, debate, [*answered, claim]) if ctx.made(found) else None


def answered_by_posts(ctx: ReadContext, posts: Collection[Post]) -> dict[str, ClaimCard | RelationCard]:
    ids = {post.lead.reply_to for post in posts if post.lead.reply_to}
    claims = [claim.id for claim in ctx.tx.members(Thing.CLAIM, ids=ids)]
    cards: list[ClaimCard | RelationCard] = [*claim_cards(ctx, claims)]
    cards += cards_as_given(ctx, list(ids.difference(claims)))
    return {card.id: card for card in cards}


def _page(
    ctx: ReadContext,
    debate: str,
    name: str,
    listed: Callable[[Asking], list[Member]],
    after: str | None,
    *,
    arrange: Callable[[Reader, list[Member]], list[str]] | None = None,
    limit: int = PAGE_SIZE,
    read_so_far: int = 0,
    matched: Collection[str] = (),
    beside: Collection[str] = (),
) -> PostPage:
    under: dict[str, str] = {}
    claims: dict[str, Member] = {}
    sizes: list[int] = []

    def in_order(then: Reader, read: int) -> list[str]:
        """One claim of each post."""
        claims.update((claim.id, claim) for claim in listed(Asking(then, debate, ctx.me, read)))
        left_out = left_out_of_lists(then, debate).intersection(claims) if claims else set()
        shown = [claim for id_, claim in claims.items() if id_ not in left_out]
        drawn = arrange(then, shown) if arrange else order_for(ctx).claims(name, shown)
        under.update(folded_under(ctx, then, debate, drawn))
        posts = {post_of(claims[id_]): id_ for id_ in drawn if id_ not in under}
        sizes[:] = len(posts), len({post_of(claims[id_]) for id_ in left_out} - posts.keys())
        return list(posts.values())

    ids, cursor = page_of(ctx, f"posts {name}", in_order, limit, after, read_so_far)
    parents = {str(claims[id_].parent) for id_ in ids} - {debate}
    holding = posts_holding(ctx, [*ids, *beside], parents)
    posts = [holding[id_] for id_ in ids]
    folded: dict[str, list[ClaimCard]] = {}
    for card in claim_cards(ctx, [id_ for id_, holder in under.items() if holder in holding]):
        folded.setdefault(under[card.id], []).append(card)
    found, concealed = sizes
    return PostPage(debate, posts, cursor, found, concealed, matched, answered_by_posts(ctx, posts), folded)
