"""Inviting people, and coming in by an invitation. Who was invited is known only to the hosts."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from arena.discussion import limits, permissions
from arena.discussion.access import belongs
from arena.discussion.accounts import register
from arena.discussion.hosting import hosted_root
from arena.discussion.lookup import find
from arena.discussion.session import Act, Look, action
from arena.discussion.terms import folded
from arena.discussion.vocabulary import YES, Aspect, Invitation, Thing
from arena.errors import InvalidInput, NotFound, WrongState
from arena.messages import _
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


@action
def invite(act: Act, debate: str, names: Sequence[str]) -> list[str]:
    """Host: make one single-use invitation for each name. Returns the invitations."""
    act.tx.work_apart()
    root = hosted_root(act, debate)
    names = limits.checked_list(names)
    if not 1 <= len(names) <= MOST_AT_ONCE:
        raise InvalidInput(_("Give from 1 to {most:,} names.", most=MOST_AT_ONCE))
    earlier = act.tx.texts_of([each.id for each in act.tx.members(Thing.INVITATION, scope=root.id)])
    revoked = {mark.subject for mark in act.tx.marks_in(root.id, Aspect.INVITATION, [Invitation.REVOKED])}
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
        sole = None if made else f"invitations to {root.id} after {len(earlier)}"
        made.append(_write_invitation(act, root, Invitation.PERSONAL, sole))
        act.write_wording(made[-1], name)
    return made


@action
def make_join_code(act: Act, debate: str) -> str:
    """Host: make a code that anyone can join with, any number of times. Returns the invitation."""
    root = hosted_root(act, debate)
    for code in act.tx.all_scratch(root.id, CODE_TOPIC).values():
        if code["shared"]:
            return str(code["invitation"])
    return _write_invitation(act, root, Invitation.SHARED)


@action
def revoke_invitation(act: Act, invitation: str) -> str:
    """Host: stop an invitation or a join code from working. Those who came in by it stay."""
    found = find(act, invitation, Thing.INVITATION)
    permissions.require_head_host(act, found.scope)
    codes = act.tx.all_scratch(found.scope, CODE_TOPIC)
    live = [code for code, data in codes.items() if data["invitation"] == invitation]
    if not live:
        raise WrongState(_("That invitation has already been used or withdrawn."))
    act.log("invitation_revoked", invitation, None)
    act.tx.drop_scratch(found.scope, CODE_TOPIC, live[0])
    # A code that let people in stays marked as used: no poll here can promise one ballot each.
    if act.tx.mark_value(invitation, Aspect.INVITATION) != Invitation.SHARED_USED:
        act.tx.add_mark(found, Aspect.INVITATION, Invitation.REVOKED)
    return invitation


@action
def accept_invitation(act: Act, code: str, name: str | None = None) -> Joined:
    """Come in by an invitation's code. Someone who has not signed in gives a `name`, and becomes a guest."""
    invitation = invitation_with(act, code)
    root = act.tx.artifacts([invitation.scope])[invitation.scope]
    if act.me is None:
        register(act, name or "")
    permissions.require_not_removed(act, root.id)
    if belongs(act, root.id):
        # A second invitation is left for whom it was meant.
        return Joined(root.id, act.person)

    act.log("invitation_accepted", invitation.id, None)
    act.tx.add_mark(root, Aspect.MEMBER, YES, key=act.person, data={"invitation": invitation.id})
    state = act.tx.mark_value(invitation.id, Aspect.INVITATION)
    if state == Invitation.PERSONAL:
        act.tx.add_mark(invitation, Aspect.INVITATION, Invitation.PERSONAL_USED)
        act.tx.drop_scratch(root.id, CODE_TOPIC, plain_code(code))
    elif state == Invitation.SHARED:
        act.tx.add_mark(invitation, Aspect.INVITATION, Invitation.SHARED_USED)
    return Joined(root.id, act.person)


def invitation_with(look: Look, code: str) -> Artifact:
    found = look.tx.find_scratch(CODE_TOPIC, plain_code(code), look.session.store.clock())
    if found is None:
        raise NotFound(_("That code does not work. It may be mistyped, already used, or withdrawn."))
    return look.tx.artifacts([found[1]["invitation"]])[found[1]["invitation"]]


def plain_code(typed: str) -> str:
    return "".join(char for char in folded(typed[:100]).upper() if char.isascii() and char.isalnum())


def readable_code(code: str) -> str:
    return f"{code[: _CODE_LENGTH // 2]}-{code[_CODE_LENGTH // 2 :]}"


def _write_invitation(act: Act, root: Artifact, state: Invitation, sole: str | None = None) -> str:
    id_ = act.new_id(Thing.INVITATION)
    act.log("invitation_made", id_, None)
    invitation = act.tx.add_artifact(id_, Thing.INVITATION, root.id, parent=root.id, sole=sole)
    act.tx.add_mark(invitation, Aspect.INVITATION, state)
    code = "".join(secrets.choice(_CODE_LETTERS) for _letter in range(_CODE_LENGTH))
    act.tx.keep_scratch(
        root.id, CODE_TOPIC, [code], {"invitation": id_, "shared": state == Invitation.SHARED}
    )
    return id_
