"""Asking a question and hosting its debate."""

from arena.discussion import limits, permissions
from arena.discussion.access import root_of
from arena.discussion.lookup import body_of, find, heads_of, is_set
from arena.discussion.polls import restart_open_polls
from arena.discussion.session import Act, action
from arena.discussion.vocabulary import NO, YES, Aspect, Thing, Visibility
from arena.errors import InvalidInput, NotFound, WrongState
from arena.messages import _
from arena.scaffold import Artifact, Data


@action
def ask(act: Act, question: str, *, briefing: str | None = None, visibility: str = "link") -> str:
    """Open a debate, as its first host. Returns its id.

    `visibility` is for the web app: "listed", "link" or "private".
    """
    limits.checked_question(question)
    debate = start_debate(act)
    act.tx.add_mark(debate, Aspect.VISIBILITY, limits.one_of(visibility, Visibility))
    act.write_wording(debate.id, question)
    if briefing is not None:
        _write_briefing(act, debate, briefing)
    return debate.id


@action
def reword_question(act: Act, debate: str, question: str) -> str:
    """Host: give the question a new version, and its open polls a new count. Returns the revision."""
    found = _hosted(act, debate)
    permissions.require_open(act, debate)
    permissions.require_unconcealed(act, found)
    (current,) = heads_of(act.tx, debate)
    if limits.checked_question(question) == body_of(act.tx, current.text):
        raise InvalidInput(_("That is already the wording."))
    act.log_on("debate_reworded", found)
    revision = act.write_wording(debate, question, current.id)
    restart_open_polls(act, debate)
    return revision


@action
def brief(act: Act, debate: str, briefing: str) -> str:
    """Host: set the background that is shown with the question."""
    found = _hosted(act, debate)
    permissions.require_open(act, debate)
    permissions.require_unconcealed(act, found)
    act.log_on("debate_briefed", found)
    _write_briefing(act, found, briefing)
    return debate


@action
def add_host(act: Act, debate: str, name: str) -> str:
    """Host: make someone else a host too."""
    found = find(act, debate, Thing.DEBATE)
    permissions.require_may_appoint_host(act, debate)
    name = limits.checked_name(name)
    act.log_on("host_added", found)
    person = person_named(act, name)
    if is_set(act.tx, root_of(act, debate), Aspect.REMOVED, person):
        raise WrongState(_("{name} has been removed from this debate. Let them back in first.", name=name))
    if is_set(act.tx, debate, Aspect.HOST, person):
        raise WrongState(_("{name} is already a host.", name=name))
    act.tx.add_mark(found, Aspect.HOST, YES, key=person)
    return debate


@action
def close_debate(act: Act, debate: str) -> str:
    """Host: stop new contributions and ballots. Everything stays readable."""
    found = _hosted(act, debate)
    permissions.require_open(act, debate)
    act.log_on("debate_closed", found)
    act.tx.add_mark(found, Aspect.CLOSED, YES)
    return debate


@action
def reopen_debate(act: Act, debate: str) -> str:
    """Host: let a closed debate go on."""
    found = _hosted(act, debate)
    if not permissions.is_closed(act, debate):
        raise WrongState(_("The debate {id} is not closed.", id=debate))
    permissions.require_may_reopen(act, debate)
    act.log_on("debate_reopened", found)
    act.tx.add_mark(found, Aspect.CLOSED, NO)
    return debate


def person_named(act: Act, name: str) -> str:
    """Only whoever holds the database may name someone who has not come yet."""
    name = limits.checked_name(name)
    if person := act.tx.agent_named(name):
        return person
    if not act.session.holds_database:
        raise NotFound(_("Nobody here is named {name}.", name=name))
    return act.tx.add_agent(name)


def start_debate(act: Act, dispute: Artifact | None = None, data: Data | None = None) -> Artifact:
    id_ = act.new_id(Thing.DEBATE)
    act.log("debate_opened", id_, id_)
    debate = act.tx.add_artifact(
        id_,
        Thing.DEBATE,
        id_,
        parent=dispute.id if dispute else None,
        origin=dispute.scope if dispute else None,
        sole=f"subtopic of {dispute.id}" if dispute else None,
        data=data,
    )
    act.tx.add_mark(debate, Aspect.HOST, YES, key=act.person)
    return debate


def _hosted(act: Act, debate: str) -> Artifact:
    found = find(act, debate, Thing.DEBATE)
    permissions.require_host(act, debate)
    return found


def _write_briefing(act: Act, debate: Artifact, briefing: str) -> None:
    limits.checked_text(briefing, _("The briefing"), limits.UTTERANCE)
    act.tx.add_mark(debate, Aspect.BRIEFING, act.tx.add_text(debate.id, briefing))
