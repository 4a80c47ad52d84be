"""The hosts' cap on each person's posts."""

from arena.core.access import root_of
from arena.core.context import ReadContext
from arena.core.vocabulary import Aspect, Thing
from arena.errors import WrongState
from arena.messages import _


def require_under_post_cap(ctx: ReadContext, debate: str) -> None:
    if ctx.me and posts_left(ctx, debate) == 0:
        raise WrongState(_("You have made as many posts here as the hosts allow each person."))


def post_cap(ctx: ReadContext, debate: str) -> int | None:
    """The outermost debate's cap holds in each subtopic, unless the subtopic has a tighter one."""
    caps = [ctx.tx.mark_value(each, Aspect.POST_CAP) for each in {debate, root_of(ctx, debate)}]
    return min((int(cap) for cap in caps if cap), default=None)


def posts_left(ctx: ReadContext, debate: str) -> int | None:
    """None where there is no cap. A post is one confirmed text, however many pieces it has."""
    cap = post_cap(ctx, debate)
    if cap is None:
        return None
    mine = ctx.tx.members(Thing.CLAIM, scope=debate, agent=ctx.me) if ctx.me else []
    return max(0, cap - len({claim.origin for claim in mine if claim.origin}))
