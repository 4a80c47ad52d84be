"""Inviting people to a debate or a group. Who was invited is known only to the hosts.

An invitation to a group's debate is one to the group.
"""

from collections.abc import Sequence

from arena.core import limits, permissions
from arena.core.access import debates_in, people_in
from arena.core.context import WriteContext, action, snapshot_action
from arena.core.lookup import find, is_set
from arena.core.names import read_names
from arena.core.operations import OPENS_RESULT, operation
from arena.core.terms import folded
from arena.core.vocabulary import YES, Aspect, Invitation, Thing
from arena.errors import InvalidInput, NotFound, WrongState
from arena.features.accounts.actions import is_guest
from arena.features.accounts.names import find_person, require_account
from arena.features.groups.seats import give_seat
from arena.features.hosting import codes
from arena.messages import _
from arena.scaffold import Artifact, Reader

MOST_AT_ONCE = 1_000


@operation()
@snapshot_action
def invite(ctx: WriteContext, debate: str, names: Sequence[str]) -> list[str]:
    """Host: make a personal invitation to a debate or a group for each name. Returns the invitations."""
    return make_invitations(ctx, permissions.hosted_circle(ctx, debate), limits.checked_list(names))


def make_invitations(ctx: WriteContext, circle: Artifact, names: list[str]) -> list[str]:
    if not 1 <= len(names) <= MOST_AT_ONCE:
        raise InvalidInput(_("Give from 1 to {most:,} names.", most=MOST_AT_ONCE))
    taken, earlier = invited_names(ctx.tx, circle.id)
    made: list[str] = []
    for name in map(limits.checked_name, names):
        # Two invitations would be two ballots.
        if folded(name) in taken:
            raise InvalidInput(
                _("{name} would be invited twice. If they are two people, tell them apart.", name=name)
            )
        taken.add(folded(name))
        # Of two lists that were checked against the same earlier names, the second must start again.
        unique_key = None if made else f"invitations to {circle.id} after {earlier}"
        made.append(codes.write_invitation(ctx, circle, Invitation.PERSONAL, unique_key))
        ctx.write_wording(made[-1], name)
    return made


def invited_names(tx: Reader, circle: str) -> tuple[set[str], int]:
    """Folded, and without the withdrawn ones. With how many were ever written."""
    earlier = tx.texts_of([each.id for each in tx.members(Thing.INVITATION, scope=circle)])
    revoked = {mark.subject for mark in tx.marks_in(circle, Aspect.INVITATION, [Invitation.REVOKED])}
    return {folded(text.body) for text in earlier if text.body and text.owner not in revoked}, len(earlier)


@operation()
@action
def make_join_code(ctx: WriteContext, debate: str) -> str:
    """Host: make a code that anyone can join with, any number of times. Returns the invitation."""
    circle = permissions.hosted_circle(ctx, debate)
    shared = (code.invitation for code in codes.unused_codes(ctx.tx, circle.id).values() if code.shared)
    return next(shared, None) or codes.write_invitation(ctx, circle, Invitation.SHARED)


@operation()
@action
def revoke_invitation(ctx: WriteContext, invitation: str) -> str:
    """Host: stop an unused invitation or a join code from working. Those who came in by it stay."""
    found, code = _unused(ctx, invitation)
    ctx.log("invitation_revoked", invitation, None)
    codes.withdraw(ctx, found.scope, code)
    return invitation


@operation(form=OPENS_RESULT)
@action
def replace_invitation(ctx: WriteContext, debate: str, name: str) -> str:
    """Host: give a guest a new slip to their seat. The old one stops working. Returns the invitation."""
    circle = permissions.hosted_circle(ctx, debate)
    person = _attending(ctx, circle, name)
    if not is_guest(ctx.tx, person):
        raise WrongState(
            _("They have a password, so no slip opens their account. The operator can reset it.")
        )
    made = codes.write_invitation(ctx, circle, Invitation.REPLACEMENT, person=person)
    codes.end_slips(ctx, circle.id, person, but=made)
    return made


@operation()
@action
def match_invitation(ctx: WriteContext, invitation: str, name: str) -> str:
    """Host: make an unused invitation the slip of someone who came in another way."""
    found, code = _unused(ctx, invitation)
    if code.shared or code.person:
        raise InvalidInput(_("Only an invitation that was made out in a name can be matched."))
    circle = ctx.tx.artifacts([found.scope])[found.scope]
    person = _attending(ctx, circle, name)
    ctx.log("invitation_matched", invitation, None)
    codes.end_slips(ctx, circle.id, person)
    codes.use_up(ctx, found, code, person)
    ctx.tx.add_mark(circle, Aspect.MEMBER, YES, key=person, data={"invitation": invitation})
    give_seat(ctx, circle, person)
    return invitation


def _unused(ctx: WriteContext, invitation: str) -> tuple[Artifact, codes.Code]:
    found = find(ctx, invitation, Thing.INVITATION)
    permissions.require_head_host(ctx, found.scope)
    code = codes.unused_codes(ctx.tx, found.scope).get(invitation)
    if code is None:
        raise WrongState(_("That invitation has already been used or withdrawn."))
    return found, code


def _attending(ctx: WriteContext, circle: Artifact, name: str) -> str:
    """A host has no say over anyone who never came. Being made a host is no act of their own."""
    tx, person = ctx.tx, find_person(ctx, name, circle.id)
    if person is None or person not in people_in(tx, circle.id):
        raise NotFound(_("Nobody here is named {name}.", name=limits.checked_name(name)))
    require_account(tx, person)
    joined = any(mark.key == person and mark.data for mark in tx.marks([circle.id], Aspect.MEMBER))
    if not (
        joined or person == circle.agent or tx.scopes_of(Thing.CLAIM, person) & debates_in(tx, circle.id)
    ):
        raise WrongState(_("They have neither joined nor posted here. Give them an invitation of their own."))
    if is_set(ctx.tx, circle.id, Aspect.REMOVED, person):
        name = read_names(ctx.tx, [person], circle.id)[person]
        raise WrongState(_("{name} has been removed from this debate. Let them back in first.", name=name))
    return person
