"""Naming a debate's sides, and putting one's own post under one."""

from collections.abc import Sequence

from arena.core import limits, permissions
from arena.core.cards.sides import side_named, sides_of
from arena.core.context import WriteContext, action
from arena.core.lookup import find
from arena.core.operations import Command, Form, Group, Parameter, operation
from arena.core.terms import folded
from arena.core.vocabulary import Aspect, Thing
from arena.errors import InvalidInput
from arena.messages import N_, _
from arena.scaffold import Artifact


@operation(
    Command(
        "sides",
        Group.DEBATES,
        N_("Name a debate's sides (host)."),
        names=Parameter(N_("two to five names, such as Yes and No"), name="NAME"),
    ),
    Form(defaults={"names": []}),
)
@action
def name_sides(ctx: WriteContext, debate: str, names: Sequence[str]) -> str:
    """Host: name two to five sides, or none. A side keeps its posts only while it keeps its exact name."""
    found = find(ctx, debate, Thing.DEBATE)
    permissions.require_host(ctx, debate)
    permissions.require_open(ctx, debate)
    permissions.require_unconcealed(ctx, found)
    ctx.log_on("sides_named", found)
    write_sides(ctx, found, names)
    return debate


@operation(
    Command(
        "side",
        Group.CLAIMS,
        N_("Put your post under a side."),
        side=Parameter(N_("its name; without one, under none"), name="NAME"),
    )
)
@action
def set_side(ctx: WriteContext, claim: str, side: str | None = None) -> str:
    """Put the post that holds your claim under a side, by its name or id, or under none."""
    permissions.require_post(found := permissions.own_claim(ctx, claim))
    under = find(ctx, str(found.parent), Thing.DEBATE, Thing.CLAIM, Thing.RELATION)
    chosen = "" if side is None else side_named(ctx.tx, under, side)
    pieces = [piece.id for piece in ctx.tx.members(Thing.CLAIM, origins=[found.origin or claim])]
    # One piece holds the side of the whole post.
    holder = next((mark.subject for mark in ctx.tx.marks(pieces, Aspect.SIDE)), claim)
    ctx.log("side_chosen", holder, found.scope)
    ctx.tx.add_mark(ctx.tx.artifacts([holder])[holder], Aspect.SIDE, chosen)
    return claim


def write_sides(ctx: WriteContext, debate: Artifact, names: Sequence[str]) -> None:
    """A renamed side is a new one, or a host could change what people have said."""
    names = [
        limits.checked_text(name, _("A side"), limits.SIDE).strip() for name in limits.checked_list(names)
    ]
    if len(names) == 1 or len(names) > limits.SIDES:
        raise InvalidInput(_("Name from 2 to {most} sides, or none.", most=limits.SIDES))
    if len(set(map(folded, names))) != len(names):
        raise InvalidInput(_("Two sides have the same name."))
    kept = {side.name: side.id for side in sides_of(ctx.tx, debate.id).values()}
    ids = [kept.get(name) or ctx.tx.add_text(debate.id, name) for name in names]
    ctx.tx.add_mark(debate, Aspect.SIDES, " ".join(ids))
