"""The outline, a page at a time: one level of it, what passes some filters, or what a search finds."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from arena.core import limits
from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for, prefetch_cards, replies_under
from arena.core.cards.found_pairs import folded_under
from arena.core.cards.relation_cards import ACTIVE, RelationCard, relations_shown_on
from arena.core.cards.themes import checked_theme
from arena.core.context import ReadContext, view
from arena.core.lookup import find, find_in
from arena.core.operations import Command, Group, Parameter, operation
from arena.core.paging import PAGE_SIZE, page_of
from arena.core.vocabulary import Filter, Thing
from arena.errors import InvalidInput
from arena.features.reactions.divided import note_shown_as_divided
from arena.features.reading.bookmarks import already_read
from arena.features.reading.filters import Asking, narrowed, top_level
from arena.features.reading.matching import phrases_of
from arena.features.reading.search import claims_with
from arena.messages import N_, _
from arena.scaffold import Member, Reader


@dataclass(frozen=True)
class Folded:
    """A claim that this reader chose to read together with another."""

    under: str
    claim: ClaimCard


@dataclass(frozen=True)
class ClaimPage:
    """`next` is the cursor for the following page, or None on the last."""

    debate: str
    claims: list[ClaimCard]
    relations: list[RelationCard]
    next: str | None
    folded: list[Folded] = field(default_factory=list)


@operation(
    Command(
        "outline",
        Group.READING,
        N_("Show a page of claims, with filters."),
        flags=["mark_read"],
        theme=Parameter(N_("only in this theme, or none for those without one"), metavar="THEME"),
        under=Parameter(N_("show the replies to this claim or relation"), metavar="ID"),
    )
)
@view
def outline(
    ctx: ReadContext,
    debate: str,
    *,
    under: str | None = None,
    only: Sequence[str] = (),
    limit: int = PAGE_SIZE,
    after: str | None = None,
    theme: str | None = None,
) -> ClaimPage:
    """The top-level claims, or the replies `under` one. With `only`, claims at any depth that pass."""
    find(ctx, debate, Thing.DEBATE)
    if under is not None:
        find_in(ctx, debate, under, Thing.CLAIM, Thing.RELATION)
    return outline_page(
        ctx, debate, under, checked_filters(only), limit, after, theme=checked_theme(ctx, debate, theme)
    )


@operation(
    Command(
        "search",
        Group.READING,
        N_("Find the claims that hold some words, but not in subtopics."),
        flags=["mark_read"],
        words=N_("all of these must occur"),
    )
)
@view
def search(
    ctx: ReadContext,
    debate: str,
    words: str,
    *,
    only: Sequence[str] = (),
    limit: int = PAGE_SIZE,
    after: str | None = None,
) -> ClaimPage:
    """The claims whose present wording holds all the words. A set, in fair order: none matches better.

    Case, accents, punctuation and the Chinese script make no difference. Subtopics are not searched.
    """
    find(ctx, debate, Thing.DEBATE)
    if not (phrases := phrases_of(limits.checked_text(words, _("The search"), limits.QUESTION))):
        raise InvalidInput(_("Search for at least one word or character."))
    filters, sought = checked_filters(only), [phrase.forms[0] for phrase in phrases]

    def matching(asking: Asking) -> list[Member]:
        return narrowed(asking, filters, claims_with(ctx.tx, asking.tx, debate, words))

    return _page(ctx, debate, f"search {debate} {filters} {sought!a}", filters, matching, limit, after)


def outline_page(
    ctx: ReadContext,
    debate: str,
    under: str | None,
    filters: Sequence[str],
    limit: int,
    after: str | None,
    beside: Collection[str] = (),
    theme: str | None = None,
) -> ClaimPage:
    """The cards of claims that will be shown `beside` it are read in the same queries."""
    holder = under or debate

    def listed(asking: Asking) -> list[Member]:
        if under is None:
            asking = asking._replace(theme=theme)
            return narrowed(asking, filters, None) if filters else top_level(asking)
        replies = replies_under(asking.tx, [holder])[holder]
        return narrowed(asking, filters, {reply.id for reply in replies}) if filters else replies

    return _page(
        ctx, debate, " ".join(filter(None, [holder, theme, *filters])), filters, listed, limit, after, beside
    )


def _page(
    ctx: ReadContext,
    debate: str,
    list_name: str,
    filters: Sequence[str],
    listed: Callable[[Asking], list[Member]],
    limit: int,
    after: str | None,
    beside: Collection[str] = (),
) -> ClaimPage:
    under: dict[str, str] = {}

    def in_order(then: Reader, read_so_far: int) -> list[str]:
        drawn = order_for(ctx).claims(list_name, listed(Asking(then, debate, ctx.me, read_so_far)))
        under.update(folded_under(ctx, then, debate, drawn))
        return [id_ for id_ in drawn if id_ not in under] if under else drawn

    read_so_far = len(already_read(ctx.tx, ctx.me, debate)) if Filter.NEW in filters else 0
    ids, cursor = page_of(ctx, list_name, in_order, limit, after, read_so_far)
    prefetch_cards(ctx.tx, [*ids, *beside])
    if Filter.DIVIDED in filters:
        note_shown_as_divided(ctx, debate, [*ids, *(id_ for id_ in under if under[id_] in ids)])
    if not ids:
        return ClaimPage(debate, [], [], None)
    relations = [relation for relation in relations_shown_on(ctx, ids) if relation.state == ACTIVE]
    cards = claim_cards(ctx, [*ids, *(id_ for id_ in under if under[id_] in ids)])
    tucked = [Folded(under[card.id], card) for card in cards[len(ids) :]]
    return ClaimPage(debate, cards[: len(ids)], relations, cursor, tucked)


def checked_filters(only: Sequence[str]) -> list[str]:
    names = [only] if isinstance(only, str) else limits.checked_list(only)
    chosen = {limits.one_of(name, Filter) for name in names}
    return [str(name) for name in Filter if name in chosen]
