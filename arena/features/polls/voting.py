"""Casting a ballot. It gets no id and no event, so nothing public says that it happened."""

from dataclasses import dataclass
from functools import partial

from arena.core import permissions
from arena.core.access import may_read
from arena.core.context import WriteContext, action
from arena.core.limits import VOTERS_PER_STEP, excerpt
from arena.core.lookup import NOT_THERE, find, is_set, looks_like_id
from arena.core.operations import Command, Form, Group, Then, operation
from arena.core.vocabulary import Aspect, Thing
from arena.errors import NotFound, WrongState
from arena.features.polls.actions import POLL_EVENT
from arena.features.polls.replay import catch_up
from arena.messages import N_, _
from arena.scaffold import Reader

LATE = "late"
POLL_EVENTS = f"{POLL_EVENT}%"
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
    chosen = ctx.tx.artifact(option) if looks_like_id(option) else None
    if (
        chosen is None
        or chosen.type != Thing.OPTION
        or chosen.parent != poll
        or not may_read(ctx, chosen.scope)
    ):
        find(ctx, poll, Thing.POLL)
        raise NotFound(
            _("The poll {poll} has no option {id}.", poll=poll, id=excerpt(option)), plain=_(NOT_THERE)
        )
    permissions.require_open(ctx, chosen.scope)
    late = is_set(ctx.tx, poll, Aspect.CLOSED)
    wording = chosen.data["wording"]
    if not late and wording != ctx.tx.latest_revision(poll):
        raise WrongState(
            _("The question has been reworded since you saw it. Read the poll again, then vote.")
        )

    voted_on = ctx.tx.wordings_voted_on(poll, ctx.me) if ctx.me else set()
    conditions = {
        "sampling": chosen.data["sampling"],
        "question": wording,
        "arguments": ctx.tx.latest_event(chosen.scope, unless_like=POLL_EVENTS),
        "results_visible": late
        or any(ctx.session.holds_database or has_a_full_step(ctx.tx, poll, each) for each in voted_on),
        "voted_before": bool(voted_on),
    }
    ctx.tx.add_entry(poll, LATE if late else wording, ctx.person, option, conditions)
    if ctx.tx.turn % _BALLOTS_BETWEEN_CHECKPOINTS == 0:
        ctx.tx.after_commit.append(partial(catch_up, poll=poll, wording=wording))
    return Receipt(counted=not late, late=late, replaced_earlier=not late and wording in voted_on)


def has_a_full_step(tx: Reader, poll: str, wording: str) -> bool:
    """Before that, a count in steps shows nothing."""
    return tx.count_voters(poll, wording, VOTERS_PER_STEP) == VOTERS_PER_STEP
