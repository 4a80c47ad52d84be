"""What hosts do about a person: remove them, let them back in, or hide their name.

Each takes a debate or a group, and a name or a person's id. In a group's debate, it holds for the group.
"""

from arena.core import permissions
from arena.core.access import roots_in
from arena.core.context import WriteContext, action
from arena.core.lookup import is_set
from arena.core.names import holds_name, read_names
from arena.core.operations import operation
from arena.core.vocabulary import NO, YES, Aspect
from arena.errors import InvalidInput, WrongState
from arena.features.accounts.names import person_named
from arena.features.moderation.concealing import write_notice
from arena.messages import _
from arena.scaffold import Artifact


@operation()
@action
def remove_member(ctx: WriteContext, debate: str, name: str, reason: str) -> str:
    """Host: stop someone from taking part. What they wrote and cast stays. Returns the public notice."""
    circle, person, name = _named(ctx, debate, name)
    if is_set(ctx.tx, circle.id, Aspect.HOST, person):
        raise WrongState(_("{name} is a host. Remove them as a host first.", name=name))
    if is_set(ctx.tx, circle.id, Aspect.REMOVED, person):
        raise WrongState(_("{name} has already been removed.", name=name))
    ctx.tx.guard(roots_in(ctx.tx, circle.id), person)
    notice = write_notice(ctx, "removed", circle, reason, {"person": person})
    ctx.tx.add_mark(circle, Aspect.REMOVED, YES, key=person)
    return notice


@operation()
@action
def readmit(ctx: WriteContext, debate: str, name: str, reason: str) -> str:
    """Host: let a removed person take part again. Returns the public notice."""
    circle, person, name = _named(ctx, debate, name)
    if not is_set(ctx.tx, circle.id, Aspect.REMOVED, person):
        raise WrongState(_("{name} has not been removed.", name=name))
    notice = write_notice(ctx, "readmitted", circle, reason, {"person": person})
    ctx.tx.add_mark(circle, Aspect.REMOVED, NO, key=person)
    return notice


@operation()
@action
def hide_name(ctx: WriteContext, debate: str, name: str, reason: str, *, undo: bool = False) -> str:
    """Host: show a marker in place of an abusive name, or with `undo` the name. Returns the public notice."""
    circle, person, name = _named(ctx, debate, name)
    if is_set(ctx.tx, circle.id, Aspect.NAME_HIDDEN, person) != undo:
        raise WrongState(_("That name is not hidden.") if undo else _("That name is hidden already."))
    notice = write_notice(ctx, "name_shown" if undo else "name_hidden", circle, reason, {"person": person})
    if holds_name(reason, name):
        raise InvalidInput(_("The reason is public, so it must not repeat the name."))
    ctx.tx.add_mark(circle, Aspect.NAME_HIDDEN, NO if undo else YES, key=person)
    return notice


def _named(ctx: WriteContext, debate: str, name: str) -> tuple[Artifact, str, str]:
    circle = permissions.hosted_circle(ctx, debate)
    person = person_named(ctx, name, circle.id)
    return circle, person, read_names(ctx.tx, [person], circle.id)[person]
