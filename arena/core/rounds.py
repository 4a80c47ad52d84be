"""Whether posts in a debate are being sealed.

A debate's round mark names its latest round. A round itself is marked once, when it is revealed.
"""

from dataclasses import dataclass

from arena.core.context import ReadContext
from arena.core.json_values import timestamp
from arena.core.nesting import enclosing
from arena.core.vocabulary import Aspect, RoundState
from arena.scaffold import Mark, Reader


@dataclass(frozen=True)
class Round:
    """Posts in `debate` and its subtopics stay sealed until `reveals_at`, or until a host reveals them."""

    id: str
    debate: str
    reveals_at: str | None


def unrevealed(tx: Reader, debate: str) -> Mark | None:
    """The mark of the debate's own round, even if its time has come."""
    return next((m for m in tx.marks([debate], Aspect.ROUND) if m.value != RoundState.REVEALED), None)


def is_due(mark: Mark, now: int) -> bool:
    return mark.value == RoundState.TIMED and mark.data["at"] <= now


def round_in(ctx: ReadContext, debate: str) -> Round | None:
    """The debate's own round. One whose time has come is over, though its reveal may be a moment away."""
    mark = unrevealed(ctx.tx, debate)
    if mark is None or is_due(mark, ctx.session.store.clock()):
        return None
    return Round(mark.data["round"], debate, mark.data["at"] and timestamp(mark.data["at"]))


def round_over(ctx: ReadContext, debate: str) -> Round | None:
    """The round that would seal a post here: the debate's own, or else the nearest around it."""
    return next(filter(None, (round_in(ctx, each) for each in enclosing(ctx, debate))), None)
