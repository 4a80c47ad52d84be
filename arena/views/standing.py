"""Where one reader stands in one debate: what they may do there, and what its hosts have set."""

from dataclasses import dataclass

from arena.discussion import permissions
from arena.discussion.access import is_removed, root_of, visibility_of
from arena.discussion.lookup import find
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Aspect, Thing
from arena.views.plain import timestamp


@dataclass(frozen=True)
class Standing:
    """`root` is the outermost debate, whose hosts decide who takes part. None means no such limit."""

    debate: str
    root: str
    visibility: str
    is_host: bool
    is_head_host: bool
    is_removed: bool
    closes_at: str | None
    post_cap: int | None
    posts_left: int | None


@view
def standing(look: Look, debate: str) -> Standing:
    """What you may do in a debate, and its visibility, closing time and cap on posts."""
    find(look, debate, Thing.DEBATE)
    root = root_of(look, debate)
    closing = look.tx.mark_value(debate, Aspect.CLOSED) or ""
    return Standing(
        debate,
        root,
        str(visibility_of(look.tx, root)),
        permissions.is_host(look, debate),
        permissions.is_host(look, root),
        is_removed(look, root),
        timestamp(int(closing)) if closing.isdecimal() else None,
        permissions.post_cap(look, debate),
        permissions.posts_left(look, debate),
    )
