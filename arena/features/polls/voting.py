"""Casting a ballot. It gets no id and no event, so nothing public says that it happened."""

from copy import copy
from dataclasses import dataclass
from functools import partial

from arena.core import permissions
from arena.core.access import may_read
from arena.core.context import ReadContext, WriteContext, action
from arena.core.limits import VOTERS_PER_STEP, excerpt
from arena.core.lookup import find, is_set, looks_like_id
from arena.core.operations import Command, Form, Group, Then, operation
from arena.core.vocabulary import Aspect, Thing
from arena.errors import NotFound, WrongState
from arena.features.polls.actions import POLL_EVENT
from arena.features.polls.replay import catch_up
from arena.messages import N_, _
from arena.scaffold.foresight import Foresight

LATE_PAGE = "late"
_POLL_EVENTS = f"{POLL_EVENT}%"
_BALLOTS_BETWEEN_CHECKPOINTS = 509


@dataclass(frozen=True)
class Receipt:
    """A ballot that is not `counted` came after the close. It is kept apart from the result."""

    counted: bool
    late: bool
    replaced_earlier: bool


@operation(
    Command("vote", Group.POLLS, N_("Cast a secret ballot."), option=N_("an option's id")),
    Form(N_("Your vote is counted."), Then.SHOW_RECEIPT),
)
@action
def vote(ctx: WriteContext, poll: str, option: str) -> Receipt:
    """Record your preference. A second ballot replaces your first."""
    look = _read_ahead(ctx, poll, option)
    chosen = look.tx.artifact(option) if looks_like_id(option) else None
    if (
        chosen is None
        or chosen.type != Thing.OPTION
        or chosen.parent != poll
        or not may_read(look, chosen.scope)
    ):
        find(look, poll, Thing.POLL)
        raise NotFound(_("The poll {poll} has no option {id}.", poll=poll, id=excerpt(option)))
    permissions.require_open(look, chosen.scope)
    late = is_set(look.tx, poll, Aspect.CLOSED)
    wording = chosen.data["wording"]
    if not late and wording != look.tx.latest_revision(poll):
        raise WrongState(
            _("The question has been reworded since you saw it. Read the poll again, then vote.")
        )

    signed = look.tx.wordings_voted_on(poll, look.me) if look.me else set()
    conditions = {
        "sampling": chosen.data["sampling"],
        "question": wording,
        "arguments": look.tx.latest_event(chosen.scope, unless_like=_POLL_EVENTS),
        "results_visible": late or any(_count_was_shown(look, poll, page) for page in signed),
        "voted_before": bool(signed),
    }
    ctx.tx.add_entry(poll, LATE_PAGE if late else wording, ctx.person, option, conditions)
    if ctx.tx.turn % _BALLOTS_BETWEEN_CHECKPOINTS == 0:
        ctx.tx.after_commit.append(partial(catch_up, poll=poll, wording=wording))
    return Receipt(counted=not late, late=late, replaced_earlier=not late and wording in signed)


def _read_ahead(ctx: WriteContext, poll: str, option: str) -> ReadContext:
    """The rules are the same without it, but each would ask the database on its own."""
    if not (looks_like_id(poll) and looks_like_id(option)):
        return ctx
    look: ReadContext = copy(ctx)
    me = ctx.me or ""
    look.tx = Foresight(
        ctx.tx,
        option,
        poll,
        me,
        of_book=[(Aspect.CLOSED, "")],
        of_scope=[(Aspect.CLOSED, ""), (Aspect.VISIBILITY, ""), (Aspect.MEMBER, me), (Aspect.REMOVED, me)],
        keyed=Aspect.REMOVED,
        unless_like=_POLL_EVENTS,
    )
    return look


def _count_was_shown(look: ReadContext, poll: str, wording: str) -> bool:
    """To someone who has voted on it. Without the database, nothing is shown before the first step."""
    return (
        look.session.holds_database or look.tx.count_voters(poll, wording, VOTERS_PER_STEP) == VOTERS_PER_STEP
    )
