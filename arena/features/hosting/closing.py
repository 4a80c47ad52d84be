"""When a debate closes."""

from datetime import datetime

from arena.core import permissions
from arena.core.context import WriteContext, action
from arena.core.lookup import find
from arena.core.operations import operation
from arena.core.vocabulary import NO, Aspect, Thing
from arena.errors import InvalidInput
from arena.messages import _

_LAST_YEAR = 2999


@operation()
@action
def set_closing_time(ctx: WriteContext, debate: str, at: str | None = None) -> str:
    """Host: close the debate by itself at an ISO 8601 time with its offset. Without one, never."""
    found = find(ctx, debate, Thing.DEBATE)
    permissions.require_head_host(ctx, debate)
    permissions.require_open(ctx, debate)
    closing = NO if at is None else str(_future_milliseconds(at, ctx.tx.now))
    permissions.exclude_posts(ctx, debate)
    ctx.log_on("closing_time_set", found)
    ctx.tx.add_mark(found, Aspect.CLOSED, closing)
    return debate


def _future_milliseconds(at: str, now: int) -> int:
    try:
        moment = datetime.fromisoformat(at)
    except (ValueError, TypeError):
        moment = None
    if moment is None or moment.tzinfo is None or moment.year > _LAST_YEAR:
        raise InvalidInput(_("Give the time with its offset from UTC, such as 2030-05-01T17:00+08:00."))
    milliseconds = int(moment.timestamp() * 1000)
    if milliseconds <= now:
        raise InvalidInput(_("That time has passed. To close the debate now, close it."))
    return milliseconds
