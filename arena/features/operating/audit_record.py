"""The last audit result that the operator chose to keep, for the web app to show. It is working state."""

from arena.core import permissions
from arena.core.context import ReadContext, WriteContext, action, view
from arena.scaffold import Data

_WHERE = ("", "audit", "last")


@action
def record_audit(ctx: WriteContext, summary: Data) -> None:
    permissions.require_operator(ctx)
    holder, topic, key = _WHERE
    ctx.tx.keep_scratch(holder, topic, [key], {**summary, "at": ctx.tx.now})


@view
def recorded_audit(ctx: ReadContext) -> Data | None:
    return ctx.tx.scratch(*_WHERE)
