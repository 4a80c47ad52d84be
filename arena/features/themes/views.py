"""A debate's themes, in fair order. A theme's size is a plain number, and orders nothing."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from arena.core.cards.claim_cards import ClaimCard, claim_cards, order_for
from arena.core.cards.responses import left_out_of_lists
from arena.core.cards.themes import given_names, names_of, standing_theme, themes_in
from arena.core.context import ReadContext, view
from arena.core.lookup import find, is_set
from arena.core.operations import Command, Group, operation
from arena.core.paging import page_of
from arena.core.vocabulary import Aspect, Thing
from arena.messages import N_, _
from arena.scaffold import Reader
from arena.secretary import grouping


@dataclass(frozen=True)
class Theme:
    """`claims` counts its top-level claims. It is `by_machine` until a person names it."""

    id: str
    name: str
    by_machine: bool
    claims: int


@dataclass(frozen=True)
class ThemeList:
    """`note` says why the secretary has suggested none, or that fresh ones are awaited."""

    debate: str
    themes: list[Theme]
    without_theme: int
    note: str | None

    @property
    def is_large(self) -> bool:
        """Enough for the secretary to suggest some."""
        return self.without_theme >= grouping.FEWEST_TEXTS


class Placement(NamedTuple):
    """A claim's theme, and the `names` of all to which it could be moved."""

    theme: str | None
    by_machine: bool
    names: dict[str, str]


@operation(Command("themes", Group.THEMES, N_("List a debate's themes.")))
@view
def themes(ctx: ReadContext, debate: str) -> ThemeList:
    """The themes, each with the number of its top-level claims. Concealed claims are not counted."""
    find(ctx, debate, Thing.DEBATE)
    tx, found = ctx.tx, themes_in(ctx.tx, debate)
    left_out = left_out_of_lists(tx, debate) if found.claims else set()
    sizes = Counter(found.of(claim.id) for claim in found.claims if claim.id not in left_out)
    names, given = names_of(tx, debate), given_names(tx, found.standing)
    drawn = order_for(ctx).ids(f"themes {debate}", found.standing)
    listed = [Theme(id_, names[id_], id_ not in given, sizes[id_]) for id_ in drawn]
    return ThemeList(debate, listed, sizes[None], _note(tx, debate, listed))


@view
def placement(ctx: ReadContext, debate: str, claim: str) -> Placement | None:
    """None for a claim that cannot be filed, or in a debate without themes."""
    tx = ctx.tx
    found = tx.artifacts([claim])[claim]
    if found.parent != debate or Aspect.NOTE in found.data or not tx.members(Thing.THEME, parents=[debate]):
        return None
    filing, names = themes_in(tx, debate).filings.get(claim), names_of(tx, debate)
    drawn = {id_: names[id_] for id_ in order_for(ctx).ids(f"themes {debate}", names)}
    return (
        Placement(filing.theme if filing else None, bool(filing and filing.machine), drawn) if names else None
    )


@view
def claims_to_split(
    ctx: ReadContext, debate: str, theme: str, limit: int, after: str | None
) -> tuple[list[ClaimCard], str | None]:
    standing_theme(ctx, debate, theme)

    def in_order(then: Reader, _read: int) -> list[str]:
        left_out = left_out_of_lists(then, debate)
        members = [claim for claim in themes_in(then, debate).members(theme) if claim.id not in left_out]
        return order_for(ctx).claims(theme, members)

    ids, cursor = page_of(ctx, f"split {theme}", in_order, limit, after)
    return claim_cards(ctx, ids), cursor


def _note(tx: Reader, debate: str, listed: list[Theme]) -> str | None:
    has_suggested = any(theme.by_machine for theme in listed)
    if not (has_suggested or grouping.is_installed()):
        return _("No themes are suggested here, because the libraries for that are not installed.")
    if is_set(tx, debate, Aspect.FRESH_THEMES):
        return _("A host has asked for fresh suggestions. The machine has not made them yet.")
    if has_suggested:
        return None
    return _(
        "The machine has no theme to suggest so far. It needs {fewest} different points that have none.",
        fewest=grouping.FEWEST_TEXTS,
    )
