"""Coming in by an invitation, and coming back by the same slip."""

from dataclasses import dataclass

from arena.core import permissions
from arena.core.access import belongs, is_marked
from arena.core.context import ReadContext, Visitor, WriteContext, action, view
from arena.core.names import read_names
from arena.core.operations import Form, Then, operation
from arena.core.vocabulary import YES, Aspect, Invitation, Thing
from arena.core.words import read_latest_words
from arena.errors import WrongState
from arena.features.accounts.actions import note_return
from arena.features.accounts.names import register, register_like
from arena.features.groups.seats import give_seat
from arena.features.hosting import codes
from arena.messages import N_, _
from arena.scaffold import Artifact


@dataclass(frozen=True)
class Joined:
    """`debate` may be a group. Whoever has `returned` by a used slip gets a login for it alone."""

    debate: str
    person: str
    returned: bool = False


@dataclass(frozen=True)
class Welcome:
    """For a group, `debate` is the group and `question` its name.

    A personal invitation is in someone's `name`. One that `returns` leads to a seat that they have already.
    """

    debate: str
    question: str
    name: str | None
    returns: bool = False
    is_yours: bool = False
    has_joined: bool = False


@operation()
@view
def welcome(ctx: ReadContext, code: str) -> Welcome:
    """What an invitation is to, for whoever has its code."""
    found, invitation = codes.working_code(ctx, code)
    circle = invitation.scope
    question, name = read_latest_words(ctx.tx, [circle])[circle].text, _made_out_to(ctx, found, circle)
    is_yours = found.person is not None and found.person == ctx.me and _reaches(ctx, circle)
    has_joined = _reaches(ctx, circle) and belongs(ctx, circle)
    return Welcome(circle, question, name, found.person is not None, is_yours, has_joined)


@operation(form=Form(N_("You have joined."), Then.OPEN_DEBATE), entrance=True)
@action
def accept_invitation(
    ctx: WriteContext, code: str, name: str | None = None, *, switch: bool = False
) -> Joined:
    """Join a debate or a group by its code, or come back by your slip.

    A visitor who has not signed in gives a `name`, and becomes a guest. So does one who asks to `switch`
    from the person who is signed in. In a group, `name` is the one that the others see.
    """
    found, invitation = codes.working_code(ctx, code)
    circle = ctx.tx.artifacts([invitation.scope])[invitation.scope]
    is_visitor = isinstance(ctx.session, Visitor)
    if is_visitor and (switch or (found.person == ctx.me and not _reaches(ctx, circle.id))):
        ctx.me = None
    if ctx.me is not None and not _reaches(ctx, circle.id):
        permissions.require_whole_account(ctx)
    permissions.require_not_removed(ctx, circle.id)
    if found.person and (found.person == ctx.me or (is_visitor and ctx.me is None)):
        return _return(ctx, circle, invitation, found, found.person)
    if belongs(ctx, circle.id):
        # A second invitation is left for whom it was meant.
        return Joined(circle.id, ctx.person)
    if found.person:
        raise WrongState(_("This is for {name}. Not you?", name=_made_out_to(ctx, found, circle.id)))

    if circle.type == Thing.GROUP:
        name = name or _made_out_to(ctx, found, circle.id)
    if is_visitor and ctx.me is None:
        (register_like if circle.type == Thing.GROUP else register)(ctx, name or "")
    ctx.log("invitation_accepted", invitation.id, None)
    give_seat(ctx, circle, ctx.person, name)
    ctx.tx.add_mark(circle, Aspect.MEMBER, YES, key=ctx.person, data={"invitation": invitation.id})
    if not found.shared:
        codes.use_up(ctx, invitation, found, ctx.person)
    elif ctx.tx.mark_value(invitation.id, Aspect.INVITATION) == Invitation.SHARED:
        ctx.tx.add_mark(invitation, Aspect.INVITATION, Invitation.SHARED_USED)
    return Joined(circle.id, ctx.person)


def _return(
    ctx: WriteContext, circle: Artifact, invitation: Artifact, code: codes.Code, person: str
) -> Joined:
    was_signed_in, ctx.me = ctx.me == person, person
    permissions.require_not_removed(ctx, circle.id)
    if ctx.tx.mark_value(invitation.id, Aspect.INVITATION) == Invitation.REPLACEMENT:
        ctx.log("invitation_accepted", invitation.id, None)
        codes.use_up(ctx, invitation, code, person)
        if not is_marked(ctx, circle.id, Aspect.MEMBER):
            ctx.tx.add_mark(circle, Aspect.MEMBER, YES, key=person, data={"invitation": invitation.id})
            give_seat(ctx, circle, person)
    if not was_signed_in:
        note_return(ctx.tx, person, circle.id)
    return Joined(circle.id, person, returned=not was_signed_in)


def _reaches(ctx: ReadContext, circle: str) -> bool:
    return ctx.session.confined_to in (None, circle)


def _made_out_to(ctx: ReadContext, code: codes.Code, circle: str) -> str | None:
    if code.person:
        return read_names(ctx.tx, [code.person], circle)[code.person]
    label = read_latest_words(ctx.tx, [code.invitation]).get(code.invitation)
    return None if not label or label.withheld else label.text
