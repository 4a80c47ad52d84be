"""Argument Support: how many of a position's claims have material. Not whether it is any good."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import current_wordings, order_for, together
from arena.core.context import ReadContext
from arena.core.lookup import positions_in, those_set
from arena.core.paging import Pager
from arena.core.readings import CannotCompute
from arena.core.vocabulary import Aspect, Thing
from arena.features.counts.projection import COUNTS
from arena.features.counts.support import SupportCounts, support_counts
from arena.features.quantities.quantity import Quantity
from arena.messages import _, ngettext
from arena.scaffold import Reader


@dataclass(frozen=True)
class PositionSupport:
    """A position's claims are itself and whatever supports, explains or is assumed by one of them.

    `claims` counts its author's own, and `added` those of other people. Material is what its author called
    evidence, unless it is withheld. `left_out` counts the relations made on an earlier wording.
    """

    id: str
    text: str
    claims: int
    with_material: int
    left_out: int
    in_words: str
    added: int
    added_with_material: int


@dataclass(frozen=True, eq=False)
class ArgumentSupport(Quantity):
    positions: list[PositionSupport]
    next: str | None


def argument_support(ctx: ReadContext, debate: str, pager: Pager) -> ArgumentSupport | CannotCompute:
    positions, cursor = pager.page(f"positions {debate}", lambda then: positions_in_order(ctx, then, debate))
    if not positions:
        return CannotCompute(_("Nobody has given an answer yet."))
    ctx.tx.prefetch(positions)
    counts = support_counts(COUNTS.rows(ctx.tx, debate), positions)
    wordings = current_wordings(ctx, positions)
    return ArgumentSupport([_support(id_, together(wordings[id_]), counts[id_]) for id_ in positions], cursor)


def positions_in_order(ctx: ReadContext, tx: Reader, debate: str) -> list[str]:
    offered = positions_in(tx, debate)
    tx.prefetch(marked=offered)
    held = offered - those_set(tx, offered, Aspect.WITHDRAWN)
    return order_for(ctx).claims(f"{debate} positions", tx.members(Thing.CLAIM, ids=held))


def _support(position: str, text: str, counts: SupportCounts) -> PositionSupport:
    own, with_material = counts.own, counts.own_with_material
    in_words = ngettext(
        "Material exists for {some} of its {n} claim.",
        "Material exists for {some} of its {n} claims.",
        own,
        some=with_material,
    )
    return PositionSupport(
        position,
        text,
        own,
        with_material,
        counts.left_out,
        in_words,
        counts.added,
        counts.added_with_material,
    )
