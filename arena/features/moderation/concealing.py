"""Concealing abuse: by a named host, with a reason, visibly and reversibly."""

from arena.core import limits, permissions
from arena.core.context import WriteContext, action
from arena.core.lookup import find, is_set
from arena.core.operations import Command, Form, Group, Parameter, operation
from arena.core.vocabulary import NO, YES, Aspect, DraftState, Thing
from arena.errors import InvalidInput, WrongState
from arena.features.polls.series import with_copies
from arena.features.posting.draft_state import state_of
from arena.messages import N_, _
from arena.scaffold import Artifact, Data, Reader

HOLDERS_OF_WORDS = (
    Thing.CLAIM,
    Thing.UTTERANCE,
    Thing.RELATION,
    Thing.PROPOSAL,
    Thing.EXAMINATION,
    Thing.POLL,
    Thing.BALLOT,
    Thing.DEBATE,
    Thing.THEME,
)
_TARGET = Parameter(
    N_("a claim, utterance, relation, proposal, examination, poll, named ballot or debate"), name="ID"
)


@operation(
    Command("conceal", Group.MODERATION, N_("Hide abusive words, reversibly (host)."), target=_TARGET),
    Form(N_("Concealed. Your name and reason are in the public log.")),
)
@action
def conceal(ctx: WriteContext, target: str, reason: str) -> str:
    """Host: hide something's words from everyone, wherever they are shown. Returns the public notice."""
    found = _moderated(ctx, target)
    if is_set(ctx.tx, target, Aspect.CONCEALED, target):
        raise WrongState(_("A host has concealed that."), target)
    require_own_words(ctx.tx, found)
    if ctx.tx.mark_value(target, Aspect.DECISION) == "taken":
        raise InvalidInput(_("Those words belong to something else. Name that instead."), found.parent)
    return _veil(ctx, found, "concealed", YES, reason)


@operation(
    Command("unconceal", Group.MODERATION, N_("Show concealed words again (host)."), target=_TARGET),
    Form(N_("Restored. Your name and reason are in the public log.")),
)
@action
def restore(ctx: WriteContext, target: str, reason: str) -> str:
    """Host: show concealed words again. Returns the public notice."""
    found = _moderated(ctx, target)
    if not is_set(ctx.tx, target, Aspect.CONCEALED, target):
        for mark in ctx.tx.marks([target], Aspect.CONCEALED):
            if mark.value == YES:
                raise WrongState(_("That was concealed along with something else. Restore that."), mark.key)
        raise WrongState(_("That is not concealed."), target)
    return _veil(ctx, found, "restored", NO, reason)


def holders_of_same_words(tx: Reader, thing: Artifact) -> set[str]:
    """A claim's words are also in its utterance and its proposed revisions; an utterance's, in its claims.

    An imported claim may have no utterance.
    """
    if thing.type == Thing.CLAIM:
        claims, utterance = {thing.id}, thing.origin or thing.id
    elif thing.type == Thing.UTTERANCE:
        claims, utterance = {claim.id for claim in tx.members(Thing.CLAIM, origins=[thing.id])}, thing.id
    elif thing.type in (Thing.POLL, Thing.BALLOT):
        return with_copies(tx, thing)
    else:
        return {thing.id}
    return {utterance, *claims, *(proposal.id for proposal in tx.members(Thing.PROPOSAL, parents=claims))}


def require_own_words(tx: Reader, thing: Artifact) -> None:
    if tx.texts_of([thing.id]):
        return
    for quoted in tx.texts([revision.text for revision in tx.revisions([thing.id])[thing.id]]).values():
        raise InvalidInput(_("Those words belong to something else. Name that instead."), quoted.owner)
    raise InvalidInput(_("That has no words of its own."), thing.id)


def write_notice(
    ctx: WriteContext, what: str, subject: Artifact | None, reason: str, data: Data | None = None
) -> str:
    """The visible marker of a concealment or an erasure. One about a person belongs to no debate."""
    limits.checked_reason(reason)
    id_ = ctx.new_id(Thing.NOTICE)
    scope = subject.scope if subject else id_
    ctx.log(what, id_, scope)
    parent = subject.id if subject else None
    ctx.tx.add_artifact(id_, Thing.NOTICE, scope, parent=parent, data={"action": what, **(data or {})})
    ctx.write_wording(id_, reason)
    return id_


def _moderated(ctx: WriteContext, target: str) -> Artifact:
    found = find(ctx, target, *HOLDERS_OF_WORDS)
    permissions.require_head_host(ctx, found.scope)
    if found.type == Thing.UTTERANCE and state_of(ctx.tx, target) != DraftState.CONFIRMED:
        raise WrongState(_("That draft is not public."), target)
    return found


def _veil(ctx: WriteContext, target: Artifact, what: str, value: str, reason: str) -> str:
    notice = write_notice(ctx, what, target, reason)
    # Keyed by the target, so that restoring one claim does not unveil what another still hides.
    for holder in ctx.tx.artifacts(holders_of_same_words(ctx.tx, target)).values():
        ctx.tx.add_mark(holder, Aspect.CONCEALED, value, key=target.id)
    return notice
