"""Inviting people, and coming in by an invitation. Who was invited is known only to the hosts."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from arena.core import limits, permissions
from arena.core.access import belongs
from arena.core.context import ReadContext, Visitor, WriteContext, action, snapshot_action
from arena.core.lookup import find
from arena.core.operations import Form, Then, operation
from arena.core.terms import folded
from arena.core.vocabulary import YES, Aspect, Invitation, Thing
from arena.errors import InvalidInput, NotFound, WrongState
from arena.features.accounts.actions import register
from arena.features.hosting.settings import hosted_root
from arena.messages import N_, _
from arena.scaffold import Artifact

CODE_TOPIC = "invitation"
MOST_AT_ONCE = 1_000

# No 0/O or 1/I/L, since codes are read off a wall.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 10


@dataclass(frozen=True)
class Joined:
    debate: str
    person: str


@operation()
@snapshot_action
def invite(ctx: WriteContext, debate: str, names: Sequence[str]) -> list[str]:
    """Host: make one single-use invitation for each name. Returns the invitations."""
    root = hosted_root(ctx, debate)
    names = limits.checked_list(names)
    if not 1 <= len(names) <= MOST_AT_ONCE:
        raise InvalidInput(_("Give from 1 to {most:,} names.", most=MOST_AT_ONCE))
    earlier = ctx.tx.texts_of([each.id for each in ctx.tx.members(Thing.INVITATION, scope=root.id)])
    revoked = {mark.subject for mark in ctx.tx.marks_in(root.id, Aspect.INVITATION, [Invitation.REVOKED])}
    taken = {folded(text.body) for text in earlier if text.body and text.owner not in revoked}
    made: list[str] = []
    for name in map(limits.checked_name, names):
        # Two invitations would be two ballots.
        if folded(name) in taken:
            raise InvalidInput(
                _("{name} would be invited twice. If they are two people, tell them apart.", name=name)
            )
        taken.add(folded(name))
        # Of two lists that were checked against the same earlier names, the second must start again.
        unique_key = None if made else f"invitations to {root.id} after {len(earlier)}"
        made.append(_write_invitation(ctx, root, Invitation.PERSONAL, unique_key))
        ctx.write_wording(made[-1], name)
    return made


@operation()
@action
def make_join_code(ctx: WriteContext, debate: str) -> str:
    """Host: make a code that anyone can join with, any number of times. Returns the invitation."""
    root = hosted_root(ctx, debate)
    for code in ctx.tx.all_scratch(root.id, CODE_TOPIC).values():
        if code["shared"]:
            return str(code["invitation"])
    return _write_invitation(ctx, root, Invitation.SHARED)


@operation()
@action
def revoke_invitation(ctx: WriteContext, invitation: str) -> str:
    """Host: stop an invitation or a join code from working. Those who came in by it stay."""
    found = find(ctx, invitation, Thing.INVITATION)
    permissions.require_head_host(ctx, found.scope)
    codes = ctx.tx.all_scratch(found.scope, CODE_TOPIC)
    live = [code for code, data in codes.items() if data["invitation"] == invitation]
    if not live:
        raise WrongState(_("That invitation has already been used or withdrawn."))
    ctx.log("invitation_revoked", invitation, None)
    ctx.tx.drop_scratch(found.scope, CODE_TOPIC, live[0])
    # A code that let people in stays marked as used: no poll here can promise one ballot each.
    if ctx.tx.mark_value(invitation, Aspect.INVITATION) != Invitation.SHARED_USED:
        ctx.tx.add_mark(found, Aspect.INVITATION, Invitation.REVOKED)
    return invitation


@operation(form=Form(N_("You have joined."), Then.OPEN_DEBATE), entrance=True)
@action
def accept_invitation(ctx: WriteContext, code: str, name: str | None = None) -> Joined:
    """Join a debate by its code. A visitor who has not signed in gives a `name`, and becomes a guest."""
    invitation = invitation_with(ctx, code)
    root = ctx.tx.artifacts([invitation.scope])[invitation.scope]
    if ctx.me is None and isinstance(ctx.session, Visitor):
        register(ctx, name or "")
    permissions.require_not_removed(ctx, root.id)
    if belongs(ctx, root.id):
        # A second invitation is left for whom it was meant.
        return Joined(root.id, ctx.person)

    ctx.log("invitation_accepted", invitation.id, None)
    ctx.tx.add_mark(root, Aspect.MEMBER, YES, key=ctx.person, data={"invitation": invitation.id})
    state = ctx.tx.mark_value(invitation.id, Aspect.INVITATION)
    if state == Invitation.PERSONAL:
        ctx.tx.add_mark(invitation, Aspect.INVITATION, Invitation.PERSONAL_USED)
        ctx.tx.drop_scratch(root.id, CODE_TOPIC, plain_code(code))
    elif state == Invitation.SHARED:
        ctx.tx.add_mark(invitation, Aspect.INVITATION, Invitation.SHARED_USED)
    return Joined(root.id, ctx.person)


def invitation_with(ctx: ReadContext, code: str) -> Artifact:
    found = ctx.tx.find_scratch(CODE_TOPIC, plain_code(code), ctx.session.store.clock())
    if found is None:
        raise NotFound(_("That code does not work. It may be mistyped, already used, or withdrawn."))
    return ctx.tx.artifacts([found[1]["invitation"]])[found[1]["invitation"]]


def plain_code(typed: str) -> str:
    return "".join(char for char in folded(typed[:100]).upper() if char.isascii() and char.isalnum())


def readable_code(code: str) -> str:
    return f"{code[: _CODE_LENGTH // 2]}-{code[_CODE_LENGTH // 2 :]}"


def _write_invitation(
    ctx: WriteContext, root: Artifact, state: Invitation, unique_key: str | None = None
) -> str:
    id_ = ctx.new_id(Thing.INVITATION)
    ctx.log("invitation_made", id_, None)
    invitation = ctx.tx.add_artifact(id_, Thing.INVITATION, root.id, parent=root.id, unique_key=unique_key)
    ctx.tx.add_mark(invitation, Aspect.INVITATION, state)
    code = "".join(secrets.choice(_CODE_LETTERS) for _letter in range(_CODE_LENGTH))
    ctx.tx.keep_scratch(
        root.id, CODE_TOPIC, [code], {"invitation": id_, "shared": state == Invitation.SHARED}
    )
    return id_
