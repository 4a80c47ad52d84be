"""Rewording a claim: revising, merging branches, and proposals from others."""

from arena.core import limits, permissions
from arena.core.context import WriteContext, action
from arena.core.lookup import body_of, find, find_revision, heads_of, ids_of
from arena.core.operations import Command, Form, Group, Parameter, operation
from arena.core.permissions import own_claim
from arena.core.terms import terms_of
from arena.core.vocabulary import Aspect, Thing
from arena.errors import InvalidInput, NotAllowed, WrongState
from arena.messages import N_, _
from arena.scaffold import Artifact, Data, Revision


@operation(Command("revise", Group.WORDINGS, N_("Reword your claim."), done=N_("New wording recorded.")))
@action
def revise(ctx: WriteContext, claim: str, text: str, *, base: str) -> str:
    """Reword your claim. If `base` has been reworded meanwhile, this makes a branch. Returns the revision."""
    found = own_claim(ctx, claim)
    _require_a_change(ctx, find_revision(ctx.tx, found, base), text)
    return _write_revision(ctx, "claim_revised", found, text, [base])


@operation(
    Command(
        "merge", Group.WORDINGS, N_("Merge two branches of your claim."), done=N_("New wording recorded.")
    )
)
@action
def merge(ctx: WriteContext, claim: str, first: str, second: str, text: str) -> str:
    """Bring two branches of your claim together in a wording of your own. Returns the revision."""
    found = own_claim(ctx, claim)
    for revision in (first, second):
        find_revision(ctx.tx, found, revision)
    parents = {revision.id: revision.parents for revision in ctx.tx.revisions([claim])[claim]}
    if first in _lineage(second, parents) or second in _lineage(first, parents):
        raise InvalidInput(_("Those two wordings are not on different branches."))
    return _write_revision(ctx, "branches_merged", found, limits.checked_utterance(text), [first, second])


@operation(
    Command(
        "propose",
        Group.WORDINGS,
        N_("Propose a wording for someone else's claim."),
        done=N_("Proposed. The author can take or decline it."),
    ),
    Form(N_("Your suggestion is with the author, who can take or decline it.")),
)
@action
def propose(ctx: WriteContext, claim: str, text: str, *, base: str) -> str:
    """Offer a wording for someone else's claim. Returns the proposal."""
    found = find(ctx, claim, Thing.CLAIM)
    if ctx.made(found):
        raise NotAllowed(_("That is your own. Revise it instead."), claim)
    permissions.require_open(ctx, found.scope)
    permissions.require_unconcealed(ctx, found)
    _require_a_change(ctx, find_revision(ctx.tx, found, base), text)
    id_ = ctx.new_id(Thing.PROPOSAL)
    ctx.log("revision_proposed", claim, found.scope)
    ctx.tx.add_artifact(id_, Thing.PROPOSAL, found.scope, parent=claim, data={"base": base})
    ctx.write_wording(id_, text)
    return id_


@operation(
    Command(
        "take",
        Group.WORDINGS,
        N_("Take a proposed wording."),
        done=N_("New wording recorded."),
        omits=["base"],
        merged=Parameter(N_("if you have reworded it since: one wording in place of both"), metavar="TEXT"),
    )
)
@action
def take(ctx: WriteContext, proposal: str, *, merged: str | None = None, base: str | None = None) -> str:
    """Make a proposed wording your own. Returns the revision.

    One that was made on older words makes a branch, unless you give a `merged` wording for them both.
    With `base`, it is refused unless that revision still stands.
    """
    found, claim = _undecided(ctx, proposal)
    permissions.require_unconcealed(ctx, found)
    text = body_of(ctx.tx, heads_of(ctx.tx, proposal)[0].text)
    if text is None:
        raise WrongState(_("The operator has erased that."), proposal)
    standing = ids_of(heads_of(ctx.tx, claim.id))
    if base not in (None, *standing):
        raise WrongState(_("You have reworded it since this page was made. Go back and look again."))
    credit = {"proposal": proposal, "proposed_by": found.agent}
    revision = _write_revision(ctx, "proposal_taken", claim, text, [found.data["base"]], credit)
    ctx.tx.add_mark(found, Aspect.DECISION, "taken")
    if merged is None:
        return revision
    parents = [revision, *(head for head in standing if head != found.data["base"])]
    return _write_revision(ctx, "branches_merged", claim, limits.checked_utterance(merged), parents)


@operation(Command("decline", Group.WORDINGS, N_("Decline a proposed wording.")))
@action
def decline(ctx: WriteContext, proposal: str) -> str:
    """Turn down a proposed wording. It stays in the claim's history."""
    found, claim = _undecided(ctx, proposal)
    ctx.log_on("proposal_declined", claim)
    ctx.tx.add_mark(found, Aspect.DECISION, "declined")
    return proposal


def _undecided(ctx: WriteContext, proposal: str) -> tuple[Artifact, Artifact]:
    found = find(ctx, proposal, Thing.PROPOSAL)
    claim = own_claim(ctx, str(found.parent))
    if ctx.tx.mark_value(proposal, Aspect.DECISION):
        raise WrongState(_("You have already decided on that proposal."), proposal)
    return found, claim


def _require_a_change(ctx: WriteContext, base: Revision, text: str) -> None:
    if limits.checked_utterance(text) == body_of(ctx.tx, base.text):
        raise InvalidInput(_("That is already the wording."))


def _lineage(revision: str, parents: dict[str, tuple[str, ...]]) -> set[str]:
    found, waiting = {revision}, [revision]
    while waiting:
        unseen = set(parents[waiting.pop()]) - found
        found |= unseen
        waiting += unseen
    return found


def _write_revision(
    ctx: WriteContext, event: str, claim: Artifact, text: str, parents: list[str], data: Data | None = None
) -> str:
    permissions.require_unconcealed(ctx, claim)
    ctx.log_on(event, claim)
    ctx.tx.add_terms(claim, terms_of(text))
    return ctx.tx.add_revision(claim.id, ctx.tx.add_text(claim.id, text), parents, data)
