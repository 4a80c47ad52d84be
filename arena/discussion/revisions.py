"""Rewording a claim: revising, merging branches, and proposals from others."""

from arena.discussion import limits, permissions
from arena.discussion.claims import own_claim
from arena.discussion.lookup import body_of, find, find_revision, heads_of
from arena.discussion.session import Act, action
from arena.discussion.terms import terms_of
from arena.discussion.vocabulary import Aspect, Thing
from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.messages import _
from arena.scaffold import Artifact, Data, Revision


@action
def revise(act: Act, claim: str, text: str, *, base: str) -> str:
    """Reword your claim. If `base` has been reworded meanwhile, this makes a branch. Returns the revision."""
    found = own_claim(act, claim)
    _require_a_change(act, find_revision(act.tx, found, base), text)
    return _write_revision(act, "claim_revised", found, text, [base])


@action
def merge(act: Act, claim: str, first: str, second: str, text: str) -> str:
    """Bring two branches of your claim together in a wording of your own. Returns the revision."""
    found = own_claim(act, claim)
    for revision in (first, second):
        find_revision(act.tx, found, revision)
    parents = {revision.id: revision.parents for revision in act.tx.revisions([claim])[claim]}
    if first in _lineage(second, parents) or second in _lineage(first, parents):
        raise InvalidInput(_("Those two revisions are not on different branches."))
    return _write_revision(act, "branches_merged", found, limits.checked_utterance(text), [first, second])


@action
def propose(act: Act, claim: str, text: str, *, base: str) -> str:
    """Offer a wording for someone else's claim. Returns the proposal."""
    found = find(act, claim, Thing.CLAIM)
    if act.made(found):
        raise NotAllowed(_("The claim {id} is your own. Revise it instead.", id=claim))
    permissions.require_open(act, found.scope)
    permissions.require_unconcealed(act, found)
    _require_a_change(act, find_revision(act.tx, found, base), text)
    id_ = act.new_id(Thing.PROPOSAL)
    act.log("revision_proposed", claim, found.scope)
    act.tx.add_artifact(id_, Thing.PROPOSAL, found.scope, parent=claim, data={"base": base})
    act.write_wording(id_, text)
    return id_


@action
def take(act: Act, proposal: str) -> str:
    """Make a proposed wording your own. Returns the revision."""
    found, claim = _undecided(act, proposal)
    permissions.require_unconcealed(act, found)
    text = body_of(act.tx, heads_of(act.tx, proposal)[0].text)
    if text is None:
        raise WrongState(_("The operator has erased {id}.", id=proposal))
    credit = {"proposal": proposal, "proposed_by": found.agent}
    revision = _write_revision(act, "proposal_taken", claim, text, [found.data["base"]], credit)
    act.tx.add_mark(found, Aspect.DECISION, "taken")
    return revision


@action
def decline(act: Act, proposal: str) -> str:
    """Turn down a proposed wording. It stays in the claim's history."""
    found, claim = _undecided(act, proposal)
    act.log_on("proposal_declined", claim)
    act.tx.add_mark(found, Aspect.DECISION, "declined")
    return proposal


def _undecided(act: Act, proposal: str) -> tuple[Artifact, Artifact]:
    found = find(act, proposal, Thing.PROPOSAL)
    claim = own_claim(act, str(found.parent))
    if act.tx.mark_value(proposal, Aspect.DECISION):
        raise WrongState(_("You have already decided on the proposal {id}.", id=proposal))
    return found, claim


def _require_a_change(act: Act, base: Revision, text: str) -> None:
    if limits.checked_utterance(text) == body_of(act.tx, base.text):
        raise InvalidInput(_("That is already the wording."))


def _lineage(revision: str, parents: dict[str, tuple[str, ...]]) -> set[str]:
    found, waiting = {revision}, [revision]
    while waiting:
        unseen = set(parents[waiting.pop()]) - found
        found |= unseen
        waiting += unseen
    return found


def _write_revision(
    act: Act, event: str, claim: Artifact, text: str, parents: list[str], data: Data | None = None
) -> str:
    permissions.require_unconcealed(act, claim)
    act.log_on(event, claim)
    act.tx.add_terms(claim, terms_of(text))
    return act.tx.add_revision(claim.id, act.tx.add_text(claim.id, text), parents, data)
