"""Where one reader stands in one debate: what they may do there, and what its hosts have set."""

from dataclasses import dataclass

from arena.core import permissions
from arena.core.access import circle_of_debate, is_removed, root_of, visibility_of
from arena.core.closing import deadline_of
from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.lookup import find
from arena.core.names import read_names
from arena.core.operations import operation
from arena.core.post_cap import post_cap, posts_left
from arena.core.vocabulary import Thing


@dataclass(frozen=True)
class Standing:
    """`root` is the outermost debate, whose hosts decide who takes part. None means no such limit.

    In a `group`, the group's hosts do. `your_name` is the one that others see here.
    """

    debate: str
    root: str
    visibility: str
    is_host: bool
    is_head_host: bool
    is_removed: bool
    closes_at: str | None
    post_cap: int | None
    posts_left: int | None
    each_answer: bool
    group: str | None
    your_name: str | None


@operation()
@view
def standing(ctx: ReadContext, debate: str) -> Standing:
    """What you may do in a debate, and its visibility, closing time and cap on posts."""
    find(ctx, debate, Thing.DEBATE)
    root, circle = root_of(ctx, debate), circle_of_debate(ctx, debate)
    deadline = deadline_of(ctx.tx, debate)
    return Standing(
        debate,
        root,
        str(visibility_of(ctx.tx, root)),
        permissions.is_host(ctx, debate),
        permissions.is_host(ctx, root),
        is_removed(ctx, root),
        timestamp(deadline) if deadline else None,
        post_cap(ctx, debate),
        posts_left(ctx, debate),
        permissions.requires_each_answer(ctx, debate),
        None if circle == root else circle,
        read_names(ctx.tx, [ctx.me], circle).get(ctx.me or ""),
    )
