"""Appointing hosts, and their stepping down."""

from arena.core import permissions
from arena.core.access import circle_of, circles_joined, root_of
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.lookup import find, find_circle, hosts_of, is_set
from arena.core.names import read_names
from arena.core.operations import Command, Form, Group, operation
from arena.core.vocabulary import NO, YES, Aspect, Thing
from arena.core.words import read_latest_words
from arena.errors import WrongState
from arena.features.accounts.names import person_named, require_account
from arena.features.groups.seats import give_seat
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader


@operation(
    Command("add-host", Group.DEBATES, N_("Make someone else a host too (host)."), done=N_("Host added."))
)
@action
def add_host(ctx: WriteContext, debate: str, name: str) -> str:
    """Host: make someone else a host too. A group's debates have the group's hosts."""
    circle, hosted = _circle_and_hosted(ctx, debate)
    permissions.require_may_appoint_host(ctx, debate)
    _log(ctx, "host_added", hosted)
    person = person_named(ctx, name, circle.id)
    require_account(ctx.tx, person)
    name = read_names(ctx.tx, [person], debate)[person]
    if is_set(ctx.tx, circle.id, Aspect.REMOVED, person):
        raise WrongState(_("{name} has been removed from this debate. Let them back in first.", name=name))
    if is_set(ctx.tx, hosted.id, Aspect.HOST, person):
        raise WrongState(_("{name} is already a host.", name=name))
    ctx.tx.add_mark(hosted, Aspect.HOST, YES, key=person)
    if hosted == circle:
        give_seat(ctx, circle, person)
    return debate


@operation(form=Form(N_("That is one host fewer. They can still take part.")))
@action
def remove_host(ctx: WriteContext, debate: str, name: str) -> str:
    """Host: step down, by your own name, or remove another host. They stay a member. One must remain."""
    circle, hosted = _circle_and_hosted(ctx, debate)
    permissions.require_host(ctx, debate)
    person, tx = person_named(ctx, name, circle.id), ctx.tx
    if person != ctx.me:
        permissions.require_head_host(ctx, debate)
    if not is_set(tx, hosted.id, Aspect.HOST, person):
        raise WrongState(_("{name} is not a host.", name=read_names(tx, [person], debate)[person]))
    if _is_last_host(tx, hosted.id, person) and hosted == circle:
        raise WrongState(_("The last host cannot step down. Make someone else a host first."))
    _log(ctx, "host_removed", hosted)
    tx.add_mark(hosted, Aspect.HOST, NO, key=person)
    if hosted == circle:
        if not is_set(tx, circle.id, Aspect.MEMBER, person):
            tx.add_mark(circle, Aspect.MEMBER, YES, key=person)
        # A subtopic was given the hosts of its day. One that they opened stays theirs.
        held = [mark.subject for mark in tx.marks_keyed(person, Aspect.HOST) if mark.value == YES]
        for subtopic in tx.artifacts(held).values():
            if subtopic.agent != person and circle_of(tx, subtopic.id) == circle.id:
                tx.add_mark(subtopic, Aspect.HOST, NO, key=person)
    return debate


@view
def hosted_alone(ctx: ReadContext) -> dict[str, str]:
    """The groups and debates that have no host but this person, each with its name or question."""
    tx, me = ctx.tx, str(ctx.me)
    circles = [id_ for id_ in sorted(circles_joined(ctx)) if circle_of(tx, id_) == id_]
    alone = [id_ for id_ in circles if is_set(tx, id_, Aspect.HOST, me) and _is_last_host(tx, id_, me)]
    return {id_: words.text for id_, words in read_latest_words(tx, alone).items()}


def _is_last_host(tx: Reader, circle: str, person: str) -> bool:
    """An erased host is none."""
    return not any(tx.names(set(hosts_of(tx, circle)) - {person}).values())


def _circle_and_hosted(ctx: WriteContext, debate: str) -> tuple[Artifact, Artifact]:
    """Only a subtopic has hosts of its own."""
    found, circle = find(ctx, debate, Thing.DEBATE, Thing.GROUP), find_circle(ctx, debate)
    return circle, circle if root_of(ctx, debate) == debate else found


def _log(ctx: WriteContext, what: str, hosted: Artifact) -> None:
    ctx.log(what, hosted.id, None if hosted.type == Thing.GROUP else hosted.id)
