"""Casting a ballot. A secret one gets no id and no event, so nothing public says that it happened."""

from dataclasses import dataclass
from functools import partial

from arena.core import permissions
from arena.core.access import may_read
from arena.core.closing import has_closed
from arena.core.context import WriteContext, action
from arena.core.limits import VOTERS_PER_STEP, checked_reason, excerpt, is_blank
from arena.core.lookup import NOT_THERE, find, looks_like_id
from arena.core.operations import Command, Form, Group, Parameter, Then, operation
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import unreadable
from arena.errors import InvalidInput, NotFound, WrongState
from arena.features.polls.actions import POLL_EVENT
from arena.features.polls.replay import catch_up
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader

LATE = "late"
POLL_EVENTS = f"{POLL_EVENT}%"
_BALLOTS_BETWEEN_CHECKPOINTS = 509


@dataclass(frozen=True)
class Receipt:
    """A ballot that is not `counted` came after the close. It is kept apart from the result."""

    counted: bool
    late: bool
    replaced_earlier: bool


class NamedReceipt(Receipt):
    """For a ballot that will be shown with its voter's name."""


@operation(
    Command(
        "vote",
        Group.POLLS,
        N_("Cast a ballot. It is secret, unless the poll is named."),
        option=N_("an option's id"),
        reason=Parameter(N_("in a named poll: why, shown with your name"), metavar="TEXT"),
    ),
    Form(N_("Your vote is counted."), Then.SHOW_RECEIPT),
)
@action
def vote(ctx: WriteContext, poll: str, option: str, *, reason: str | None = None) -> Receipt:
    """Record your preference. A second ballot replaces your first. Only a named poll takes a `reason`."""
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
    if unreadable(ctx.tx, [poll, option]):
        raise WrongState(_("That has been concealed or erased, so it takes no votes."), poll)
    found = ctx.tx.artifacts([poll])[poll]
    named, reason = found.data.get("named", False), _checked_reason(found, reason)
    # Its debates' deadlines have been seen to above.
    late = has_closed(ctx.tx.mark_value(poll, Aspect.CLOSED), ctx.tx.now)
    wording = chosen.data["wording"]
    if not late and wording != ctx.tx.latest_revision(poll):
        raise WrongState(
            _("The question has been reworded since you saw it. Read the poll again, then vote.")
        )

    voted_on = ctx.tx.wordings_voted_on(poll, ctx.me) if ctx.me else set()
    since = ctx.session.since
    known_to_them = ctx.tx.wordings_voted_on(poll, ctx.person, since) if since else voted_on
    conditions = {
        "sampling": chosen.data["sampling"],
        "question": wording,
        "arguments": ctx.tx.latest_event(chosen.scope, unless_like=POLL_EVENTS),
        "results_visible": late or any(_shows_a_count(ctx, found, each) for each in voted_on),
        "voted_before": bool(voted_on),
    }
    ctx.tx.add_entry(poll, LATE if late else wording, ctx.person, option, conditions)
    if signed := named and not late:
        _sign(ctx, chosen, reason)
    if ctx.tx.turn % _BALLOTS_BETWEEN_CHECKPOINTS == 0:
        ctx.tx.after_commit.append(partial(catch_up, poll=poll, wording=wording))
    return (NamedReceipt if signed else Receipt)(not late, late, not late and wording in known_to_them)


def _checked_reason(poll: Artifact, reason: str | None) -> str | None:
    if reason is None or (isinstance(reason, str) and is_blank(reason)):
        return None
    if not poll.data.get("named"):
        raise InvalidInput(_("This poll is secret, so a ballot takes no reason. You can post it instead."))
    return checked_reason(reason)


def _shows_a_count(ctx: WriteContext, poll: Artifact, wording: str) -> bool:
    """To someone who has voted on this wording of an open poll."""
    if poll.data.get("results_after_closing"):
        return False
    return ctx.session.holds_database or poll.data.get("named") or has_a_full_step(ctx.tx, poll.id, wording)


def _sign(ctx: WriteContext, option: Artifact, reason: str | None) -> None:
    id_ = ctx.new_id(Thing.BALLOT)
    # Out of the feed, which would tell those who may not see the results yet.
    ctx.log("ballot_signed", id_, None)
    ctx.tx.add_artifact(id_, Thing.BALLOT, option.scope, parent=option.parent, origin=option.id)
    if reason:
        ctx.write_wording(id_, reason)


def has_a_full_step(tx: Reader, poll: str, wording: str) -> bool:
    """Before that, a count in steps shows nothing."""
    return tx.count_voters(poll, wording, VOTERS_PER_STEP) == VOTERS_PER_STEP
