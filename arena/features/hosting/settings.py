"""A host's settings: who can see a debate, how much each may post, and how they confirm."""

from arena.core import limits, permissions
from arena.core.access import visibility_of
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.lookup import find
from arena.core.operations import operation
from arena.core.vocabulary import NO, YES, Aspect, Thing, Visibility
from arena.errors import InvalidInput
from arena.messages import _
from arena.scaffold import Artifact

_HIGHEST_CAP = 10_000


@operation()
@action
def set_visibility(ctx: WriteContext, debate: str, visibility: str) -> str:
    """Host: make a debate and its subtopics "listed", readable by "link", or "private" to its members."""
    root = hosted_root(ctx, debate)
    if limits.one_of(visibility, Visibility) != visibility_of(ctx.tx, root.id):
        permissions.exclude_posts(ctx, debate)
        ctx.log_on("visibility_set", root)
        ctx.tx.add_mark(root, Aspect.VISIBILITY, visibility)
    return debate


@operation()
@action
def set_post_cap(ctx: WriteContext, debate: str, posts: int | None = None) -> str:
    """Host: allow each person, hosts too, so many posts in this debate. Without a number, any."""
    found = find(ctx, debate, Thing.DEBATE)
    permissions.require_head_host(ctx, debate)
    if posts is not None and not (limits.is_whole_number(posts) and 1 <= posts <= _HIGHEST_CAP):
        raise InvalidInput(_("A cap is a whole number from 1 to {most:,}.", most=_HIGHEST_CAP))
    permissions.exclude_posts(ctx, debate)
    ctx.log_on("post_cap_set", found)
    ctx.tx.add_mark(found, Aspect.POST_CAP, "" if posts is None else str(posts))
    return debate


@view
def own_post_cap(ctx: ReadContext, debate: str) -> str:
    """What its form holds. A lower one may come from a debate above it."""
    return ctx.tx.mark_value(find(ctx, debate, Thing.DEBATE).id, Aspect.POST_CAP) or ""


@operation()
@action
def require_each_answer(ctx: WriteContext, debate: str, *, undo: bool = False) -> str:
    """Host: have authors answer for each proposition, where one press would confirm them all."""
    root = hosted_root(ctx, debate)
    permissions.exclude_posts(ctx, debate)
    ctx.log_on("confirming_set", root)
    ctx.tx.add_mark(root, Aspect.EACH_ANSWER, NO if undo else YES)
    return debate


def hosted_root(ctx: WriteContext, debate: str) -> Artifact:
    find(ctx, debate, Thing.DEBATE)
    return find(ctx, permissions.require_head_host(ctx, debate), Thing.DEBATE)
