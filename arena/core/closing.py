"""Whether a debate has closed."""

from arena.core.context import ReadContext
from arena.core.vocabulary import YES, Aspect


def has_closed(closing: str | None, now: int) -> bool:
    """A debate's closing mark is yes, no, or the time at which it closes by itself."""
    return closing == YES or (closing is not None and closing.isdecimal() and int(closing) <= now)


def is_closed(ctx: ReadContext, debate: str) -> bool:
    return has_closed(ctx.tx.mark_value(debate, Aspect.CLOSED), ctx.session.store.clock())
