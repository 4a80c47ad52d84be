"""Making and naming a group."""

from arena.core import limits, permissions
from arena.core.context import WriteContext, action
from arena.core.lookup import find
from arena.core.operations import Form, Then, operation
from arena.core.vocabulary import YES, Aspect, Thing
from arena.features.groups.seats import give_seat
from arena.features.operating.policy import require_may_ask
from arena.messages import N_


@operation(form=Form(N_("Your group is ready. Invite its people, and ask it a question."), Then.OPEN_RESULT))
@action
def make_group(ctx: WriteContext, name: str) -> str:
    """Make a group, such as a class, as its first host. One invitation admits to all its debates."""
    require_may_ask(ctx)
    permissions.require_whole_account(ctx)
    name, id_ = limits.checked_name(name), ctx.new_id(Thing.GROUP)
    ctx.log("group_made", id_, None)
    group = ctx.tx.add_artifact(id_, Thing.GROUP, id_)
    ctx.write_wording(id_, name)
    ctx.tx.add_mark(group, Aspect.HOST, YES, key=ctx.person)
    give_seat(ctx, group, ctx.person)
    return id_


@operation()
@action
def rename_group(ctx: WriteContext, group: str, name: str) -> str:
    """Host: give a group another name."""
    find(ctx, group, Thing.GROUP)
    permissions.require_host(ctx, group)
    ctx.log("group_renamed", group, None)
    ctx.write_wording(group, limits.checked_name(name), str(ctx.tx.latest_revision(group)))
    return group
