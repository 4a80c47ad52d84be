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

    Relations made on an earlier wording are left out, and `left_out` says how many.
    """

    id: str
    text: str
    claims: int
    with_material: int
    left_out: int
    in_words: str


@dataclass(frozen=True, eq=False)
class ArgumentSupport(Quantity):
    positions: list[PositionSupport]
    next: str | None


def argument_support(ctx: ReadContext, debate: str, pager: Pager) -> ArgumentSupport | CannotCompute:
    def in_order(then: Reader) -> list[str]:
        offered = positions_in(then, debate)
        then.prefetch(marked=offered)
        held = offered - those_set(then, offered, Aspect.WITHDRAWN)
        return order_for(ctx).claims(f"{debate} positions", then.members(Thing.CLAIM, ids=held))

    positions, cursor = pager.page(f"positions {debate}", in_order)
    if not positions:
        return CannotCompute(_("Nobody holds a position yet."))
    ctx.tx.prefetch(positions)
    counts = support_counts(COUNTS.rows(ctx.tx, debate), positions)
    wordings = current_wordings(ctx, positions)
    return ArgumentSupport([_support(id_, together(wordings[id_]), counts[id_]) for id_ in positions], cursor)


def _support(position: str, text: str, counts: SupportCounts) -> PositionSupport:
    in_words = ngettext(
        "Material exists for {some} of its {n} claim.",
        "Material exists for {some} of its {n} claims.",
        counts.claims,
        some=counts.with_material,
    )
    return PositionSupport(position, text, *counts, in_words)
