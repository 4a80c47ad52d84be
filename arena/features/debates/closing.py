"""When a debate closes, and what reopening it undoes."""

from arena.core import permissions
from arena.core.access import with_subtopics
from arena.core.closing import DEADLINE, checked_deadline, deadline_of, has_passed, own_deadline
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.json_values import timestamp
from arena.core.lookup import find
from arena.core.operations import operation
from arena.core.vocabulary import NO, YES, Aspect, Thing
from arena.errors import WrongState
from arena.features.polls.closing import close_overdue
from arena.messages import _
from arena.scaffold import Artifact


@operation()
@action
def set_closing_time(ctx: WriteContext, debate: str, at: str | None = None) -> str:
    """Host: close the debate, its subtopics and their polls at an ISO 8601 time with its offset.

    Without one, never.
    """
    found = find(ctx, debate, Thing.DEBATE)
    permissions.require_head_host(ctx, debate)
    permissions.require_open(ctx, debate)
    closing = NO if at is None else str(checked_deadline(at, ctx.tx.now))
    permissions.exclude_posts(ctx, debate)
    ctx.log_on("closing_time_set", found)
    ctx.tx.add_mark(found, Aspect.CLOSED, closing)
    return debate


@view
def own_closing_time(ctx: ReadContext, debate: str) -> str | None:
    """What its form holds. An earlier one may come from a debate above it."""
    deadline = own_deadline(ctx.tx, find(ctx, debate, Thing.DEBATE).id)
    return timestamp(deadline) if deadline else None


def write_closing(ctx: WriteContext, debate: Artifact) -> None:
    """The deadline still holds for its subtopics and polls."""
    deadline = own_deadline(ctx.tx, debate.id)
    ctx.log_on("debate_closed", debate)
    ctx.tx.add_mark(debate, Aspect.CLOSED, YES, data={DEADLINE: deadline} if deadline else None)


def write_reopening(ctx: WriteContext, debate: Artifact) -> None:
    """A deadline that is still ahead stays. One that has passed goes, but its polls stay closed."""
    if has_passed(ctx, deadline_of(ctx.tx, debate.origin)):
        raise WrongState(_("The debate that this is part of has closed. Reopen that one."), debate.origin)
    deadline = own_deadline(ctx.tx, debate.id)
    if has_passed(ctx, deadline):
        permissions.require_head_host(ctx, debate.id)
        polls = ctx.tx.members(Thing.POLL, parents=with_subtopics(ctx.tx, {debate.id}))
        close_overdue(ctx.tx, [poll.id for poll in polls], ctx.session.store.clock())
        deadline = None
    ctx.log_on("debate_reopened", debate)
    ctx.tx.add_mark(debate, Aspect.CLOSED, str(deadline or NO))
