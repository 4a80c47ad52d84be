"""Casting a ballot. It gets no id and no event, so nothing public says that it happened."""

from dataclasses import dataclass

from arena.discussion import permissions
from arena.discussion.access import may_read
from arena.discussion.limits import VOTERS_PER_STEP, excerpt
from arena.discussion.lookup import find, is_set, looks_like_id
from arena.discussion.polls import POLL_EVENT
from arena.discussion.session import Act, action
from arena.discussion.vocabulary import Aspect, Thing
from arena.errors import NotFound, WrongState
from arena.messages import _

LATE_PAGE = "late"


@dataclass(frozen=True)
class Receipt:
    """A ballot that is not `counted` came after the close. It is kept apart from the result."""

    counted: bool
    late: bool
    replaced_earlier: bool


@action
def vote(act: Act, poll: str, option: str) -> Receipt:
    """Record your preference. A second ballot replaces your first."""
    chosen = act.tx.artifact(option) if looks_like_id(option) else None
    if (
        chosen is None
        or chosen.type != Thing.OPTION
        or chosen.parent != poll
        or not may_read(act, chosen.scope)
    ):
        find(act, poll, Thing.POLL)
        raise NotFound(_("The poll {poll} has no option {id}.", poll=poll, id=excerpt(option)))
    permissions.require_open(act, chosen.scope)
    late = is_set(act.tx, poll, Aspect.CLOSED)
    wording = chosen.data["wording"]
    if not late and wording != act.tx.latest_revision(poll):
        raise WrongState(
            _("The question has been reworded since you saw it. Read the poll again, then vote.")
        )

    signed = act.tx.pages_signed(poll, act.me) if act.me else set()
    conditions = {
        "sampling": chosen.data["sampling"],
        "question": wording,
        "arguments": act.tx.latest_event(chosen.scope, unless_like=f"{POLL_EVENT}%"),
        "results_visible": late or any(_count_was_shown(act, poll, page) for page in signed),
        "voted_before": bool(signed),
    }
    act.tx.add_entry(poll, LATE_PAGE if late else wording, act.person, option, conditions)
    return Receipt(counted=not late, late=late, replaced_earlier=not late and wording in signed)


def _count_was_shown(act: Act, poll: str, wording: str) -> bool:
    """To someone who has voted on it. Without the database, nothing is shown before the first step."""
    return (
        act.session.holds_database or act.tx.count_signers(poll, wording, VOTERS_PER_STEP) == VOTERS_PER_STEP
    )
