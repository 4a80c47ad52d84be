"""A poll's end, by hand or by a deadline.

The clock alone cannot fix a result: a ballot from just before the deadline may still be committing, and
clocks differ. So the first reader after a deadline writes the closing mark, and only then is it counted.
"""

from collections.abc import Collection

from arena.core.access import is_by_invitation_only
from arena.core.closing import deadline_of, has_passed
from arena.core.context import ReadContext, WriteContext
from arena.core.lookup import is_set, those_set
from arena.core.vocabulary import YES, Aspect
from arena.scaffold import Artifact, Maker, Reader, WriteFirst, Writer

_BY_DEADLINE = Maker(machine="deadline")
_ONE_EACH = "one_ballot_each"


def has_ended(ctx: ReadContext, poll: str) -> bool:
    """Whether it takes no more ballots. To show its result, ask `closed_polls`."""
    return is_set(ctx.tx, poll, Aspect.CLOSED) or has_passed(ctx, deadline_of(ctx.tx, poll))


def closed_polls(ctx: ReadContext, polls: Collection[str]) -> set[str]:
    """Those whose result is fixed. If one is overdue, it is closed and the whole view is read again."""
    closed, now = those_set(ctx.tx, polls, Aspect.CLOSED), ctx.session.store.clock()
    if overdue := _overdue(ctx.tx, set(polls) - closed, now):
        raise WriteFirst(lambda tx: close_overdue(tx, overdue, now))
    return closed


def close_overdue(tx: Writer, polls: Collection[str], now: int) -> None:
    overdue = _overdue(tx, set(polls) - those_set(tx, polls, Aspect.CLOSED), now)
    for poll in tx.artifacts(overdue).values():
        one_each = poll.data["by_invitation"] and _is_one_each(tx.as_of_time(overdue[poll.id]), poll)
        _close(tx, poll, _BY_DEADLINE, one_each)


def close_now(ctx: WriteContext, poll: Artifact) -> None:
    close_overdue(ctx.tx, [poll.id], ctx.tx.now)
    if not is_set(ctx.tx, poll.id, Aspect.CLOSED):
        _close(ctx.tx, poll, Maker(ctx.person), _is_one_each(ctx.tx, poll))


def has_one_ballot_each(tx: Reader, poll: Artifact) -> bool:
    """Of a closed poll, what was true when it closed."""
    for mark in tx.marks([poll.id], Aspect.CLOSED):
        if mark.value == YES and poll.data["by_invitation"]:
            # The marks of earlier versions do not say.
            stated = mark.data.get(_ONE_EACH)
            return _is_one_each(tx.as_of_mark(poll.id, Aspect.CLOSED), poll) if stated is None else stated
    return _is_one_each(tx, poll)


def _is_one_each(tx: Reader, poll: Artifact) -> bool:
    if not poll.data["by_invitation"]:
        return False
    # A clock that was set back can put the deadline before the poll.
    debate = tx.artifact(poll.scope)
    return debate is not None and is_by_invitation_only(tx, debate.data.get("root", debate.id), since=poll.id)


def _overdue(tx: Reader, polls: Collection[str], now: int) -> dict[str, int]:
    return {poll: deadline for poll in polls if (deadline := deadline_of(tx, poll)) and deadline <= now}


def _close(tx: Writer, poll: Artifact, by: Maker, one_each: bool) -> None:
    tx.log("poll_closed", by, poll.id, scope=poll.scope)
    tx.add_mark(poll, Aspect.CLOSED, YES, data={_ONE_EACH: one_each})
