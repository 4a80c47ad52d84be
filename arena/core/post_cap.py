"""The hosts' cap on each person's posts. A debate's cap counts those in its subtopics too."""

from arena.core.access import root_of, with_subtopics
from arena.core.context import ReadContext
from arena.core.nesting import enclosing, endings_within
from arena.core.permissions import is_head_host
from arena.core.vocabulary import Aspect, DraftState
from arena.errors import WrongState
from arena.messages import _

_COUNTED = (DraftState.CONFIRMED, DraftState.SEALED)


def require_under_post_cap(ctx: ReadContext, debate: str) -> None:
    if ctx.me and posts_left(ctx, debate) == 0:
        raise WrongState(_("You have made as many posts here as the hosts allow each person."))


def post_cap(ctx: ReadContext, debate: str) -> int | None:
    """The lowest of the caps that hold here."""
    return min(_caps(ctx, debate).values(), default=None)


def posts_left(ctx: ReadContext, debate: str) -> int | None:
    """None where there is no cap. A post is one confirmed text, sealed or not, however many pieces it has."""
    left = (max(0, cap - _posts_within(ctx, capped)) for capped, cap in _caps(ctx, debate).items())
    return min(left, default=None)


def _caps(ctx: ReadContext, debate: str) -> dict[str, int]:
    marks = ctx.tx.marks(list(enclosing(ctx, debate)), Aspect.POST_CAP)
    return {mark.subject: int(mark.value) for mark in marks if mark.value}


def _posts_within(ctx: ReadContext, debate: str) -> int:
    """Anyone can open a subtopic and write its notes, so those count too."""
    posts = sum(ending in _COUNTED for ending in endings_within(ctx.tx, debate, ctx.me).values())
    if ctx.me is None or is_head_host(ctx, debate):
        return posts
    notes = ctx.tx.marks(with_subtopics(ctx.tx, {debate}) - {root_of(ctx, debate)}, Aspect.NOTE)
    return posts + sum(note.agent == ctx.me for note in notes)
