"""Whether a debate has closed, and when it or a poll will.

A closing mark is yes, no, or a deadline. A deadline covers the debate's subtopics and polls. Closing by hand
covers only the debate itself, and its mark keeps the deadline that it replaced.
"""

from datetime import datetime

from arena.core.access import root_of
from arena.core.context import ReadContext
from arena.core.vocabulary import YES, Aspect
from arena.errors import InvalidInput
from arena.messages import _
from arena.scaffold import Reader

DEADLINE = "deadline"

_LAST_YEAR = 2999


def has_closed(closing: str | None, now: int) -> bool:
    """By this one mark's value."""
    return closing == YES or (closing is not None and closing.isdecimal() and int(closing) <= now)


def is_closed(ctx: ReadContext, debate: str) -> bool:
    if has_closed(ctx.tx.mark_value(debate, Aspect.CLOSED), ctx.session.store.clock()):
        return True
    return root_of(ctx, debate) != debate and has_passed(ctx, deadline_of(ctx.tx, debate))


def has_passed(ctx: ReadContext, deadline: int | None) -> bool:
    return deadline is not None and deadline <= ctx.session.store.clock()


def own_deadline(tx: Reader, thing: str) -> int | None:
    for mark in tx.marks([thing], Aspect.CLOSED):
        return int(mark.value) if mark.value.isdecimal() else mark.data.get(DEADLINE)
    return None


def deadline_of(tx: Reader, thing: str | None) -> int | None:
    """The earliest of a debate's or a poll's own, and those of the debates that it is in."""
    deadlines = []
    while thing and (found := tx.artifact(thing)):
        deadlines.append(own_deadline(tx, thing))
        thing = found.origin if found.scope == thing else found.scope
    return min(filter(None, deadlines), default=None)


def checked_deadline(at: str, now: int) -> int:
    """From ISO 8601 to Unix milliseconds."""
    try:
        moment = datetime.fromisoformat(at)
    except (ValueError, TypeError):
        moment = None
    if moment is None or moment.tzinfo is None or moment.year > _LAST_YEAR:
        raise InvalidInput(_("Give the time with its offset from UTC, such as 2030-05-01T17:00+08:00."))
    milliseconds = int(moment.timestamp() * 1000)
    if milliseconds <= now:
        raise InvalidInput(_("That time has passed. Choose a later one."))
    return milliseconds
