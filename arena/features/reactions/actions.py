"""Reacting. Like any ballot it gets no id and no event. A debate holds the reactions to all its claims."""

from arena.core import limits, permissions
from arena.core.closing import is_closed
from arena.core.context import WriteContext, action
from arena.core.links import wordings_seen
from arena.core.lookup import find, find_revision
from arena.core.operations import Command, Form, Group, Parameter, Then, operation
from arena.core.vocabulary import Reaction, Sampling, Thing
from arena.core.words import read_words
from arena.errors import WrongState
from arena.features.polls.voting import LATE, POLL_EVENTS, Receipt, has_a_full_step
from arena.features.reactions.divided import was_shown_as_divided
from arena.features.reactions.imported import imported_counts
from arena.messages import N_, _


@operation(
    Command(
        "react",
        Group.POLLS,
        N_("Agree, disagree or pass on a claim, in secret."),
        answer=Parameter(N_("what you think of it"), values=Reaction),
    ),
    Form("", Then.SHOW_RECEIPT),
)
@action
def react(ctx: WriteContext, claim: str, answer: str, *, wording: str | None = None) -> Receipt:
    """Say "agree", "disagree" or "pass" to one wording of a claim. A second reaction replaces your first."""
    found, tx = find(ctx, claim, Thing.CLAIM), ctx.tx
    answer, debate = limits.one_of(answer, Reaction), found.scope
    late = is_closed(ctx, debate)
    permissions.require_may_take_part(ctx, debate)
    permissions.require_unconcealed(ctx, found)
    seen, *others = wordings_seen(tx, found, wording)
    if others:
        raise WrongState(_("That has more than one wording. Choose the one you mean."), claim)
    text = find_revision(tx, found, seen).text
    if read_words(tx, [text])[text].withheld:
        raise WrongState(_("That has been concealed or erased, so it takes no votes."), claim)

    again = tx.own_entry(debate, seen, ctx.person) is not None
    known_to_them = again and tx.own_entry(debate, seen, ctx.person, ctx.session.since) is not None
    conditions = {
        "answer": answer,
        "sampling": Sampling.SELF_SELECTED,
        "question": seen,
        "arguments": tx.latest_event(debate, unless_like=POLL_EVENTS),
        "results_visible": late
        or (again and has_a_full_step(tx, debate, seen))
        or was_shown_as_divided(ctx, found)
        or seen in imported_counts(tx, [claim]),
        "voted_before": again,
    }
    tx.add_entry(debate, LATE if late else seen, ctx.person, claim, conditions)
    return Receipt(counted=not late, late=late, replaced_earlier=known_to_them and not late)
