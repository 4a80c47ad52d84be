"""Telling the hosts about abuse. A report is private, and hides nothing by itself, however many there are."""

from arena.discussion import limits, permissions
from arena.discussion.draft_state import state_of
from arena.discussion.lookup import find, heads_of
from arena.discussion.moderation import HOLDERS_OF_WORDS
from arena.discussion.session import Act, action
from arena.discussion.vocabulary import Aspect, DraftState, Thing
from arena.errors import WrongState
from arena.messages import _


@action
def report(act: Act, target: str, reason: str) -> str:
    """Ask the hosts to look at something. Only they see who asked. Returns the report."""
    found = find(act, target, *HOLDERS_OF_WORDS)
    permissions.require_not_removed(act, found.scope)
    if found.type == Thing.UTTERANCE and state_of(act.tx, target) != DraftState.CONFIRMED:
        raise WrongState(_("The draft {id} is not public.", id=target))
    # A subtopic may quote a claim, and the secretary's link quotes its post. The report is about the source.
    if not act.tx.texts_of([target]):
        for quoted in act.tx.texts([head.text for head in heads_of(act.tx, target)]).values():
            found = find(act, quoted.owner, *HOLDERS_OF_WORDS)
    id_ = act.new_id(Thing.REPORT)
    act.log("reported", id_, None)
    act.tx.add_artifact(id_, Thing.REPORT, found.scope, parent=found.id)
    act.write_wording(id_, limits.checked_reason(reason))
    return id_


@action
def dismiss_report(act: Act, report: str) -> str:
    """Host: take a report off the list. Concealing what it is about does that too."""
    found = find(act, report, Thing.REPORT)
    permissions.require_head_host(act, found.scope)
    act.log("report_dismissed", report, None)
    act.tx.add_mark(found, Aspect.DECISION, "dismissed")
    return report
