"""Argument Support: how many of a position's claims have material. Not whether it is any good."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import current_wordings, order_for, together
from arena.core.context import ReadContext
from arena.core.lookup import those_set
from arena.core.readings import CannotCompute
from arena.core.vocabulary import YES, Aspect, Thing
from arena.features.counts.support import SupportCounts, support_counts
from arena.features.quantities.quantity import Quantity
from arena.messages import _, ngettext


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


def argument_support(ctx: ReadContext, debate: str) -> ArgumentSupport | CannotCompute:
    offered = {mark.subject for mark in ctx.tx.marks_in(debate, Aspect.POSITION, [YES])}
    held = offered - those_set(ctx.tx, offered, Aspect.WITHDRAWN)
    if not held:
        return CannotCompute(_("Nobody holds a position yet."))
    counts, wordings = support_counts(ctx.tx, debate, held), current_wordings(ctx, held)
    positions = order_for(ctx).claims(f"{debate} positions", ctx.tx.members(Thing.CLAIM, ids=held))
    return ArgumentSupport([_support(id_, together(wordings[id_]), counts[id_]) for id_ in positions])


def _support(position: str, text: str, counts: SupportCounts) -> PositionSupport:
    in_words = ngettext(
        "Material exists for {some} of its {n} claim.",
        "Material exists for {some} of its {n} claims.",
        counts.claims,
        some=counts.with_material,
    )
    return PositionSupport(position, text, *counts, in_words)
