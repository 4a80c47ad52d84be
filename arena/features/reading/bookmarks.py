"""What a reader has read. This is working state: private, and no part of the record."""

from collections.abc import Collection

from arena.core.context import ReadContext, WriteContext, snapshot_action, view
from arena.core.limits import checked_list
from arena.core.lookup import find, find_in
from arena.core.operations import SILENT, operation
from arena.core.vocabulary import Thing
from arena.scaffold import Reader

INBOX_TOPIC = "inbox"


@operation(form=SILENT)
@snapshot_action
def mark_read(ctx: WriteContext, debate: str, claims: Collection[str]) -> str:
    """Take these claims out of your "new" filter."""
    find(ctx, debate, Thing.DEBATE)
    claims = checked_list(claims)
    for claim in claims:
        find_in(ctx, debate, claim, Thing.CLAIM)
    mark_keys(ctx, _topic(debate), claims)
    return debate


@snapshot_action
def mark_opened(ctx: WriteContext, debate: str, claim: str) -> None:
    """For a page that has just found the claim, and shown it. A reply to the reader leaves their inbox."""
    mark_keys(ctx, _topic(debate), [claim])
    found = ctx.tx.artifacts([claim])[claim]
    if found.parent != debate and ctx.made(ctx.tx.artifacts([str(found.parent)])[str(found.parent)]):
        pieces = ctx.tx.members(Thing.CLAIM, origins=[found.origin or claim])
        mark_keys(ctx, INBOX_TOPIC, {claim, *(piece.id for piece in pieces)})


def mark_keys(ctx: WriteContext, topic: str, keys: Collection[str]) -> None:
    """Each remembers how many were marked before it."""
    ctx.tx.add_scratch(ctx.person, topic, keys, {"after": ctx.tx.count_scratch(ctx.person, topic)})


def already_read(tx: Reader, person: str | None, debate: str, first: int | None = None) -> set[str]:
    """All that they have read, or the `first` so many: marking one page must not shift the next."""
    return marked_keys(tx, person, _topic(debate), first)


@view
def is_unread(ctx: ReadContext, debate: str, claim: str) -> bool:
    """Nothing is kept for a reader without a name."""
    return ctx.me is not None and ctx.tx.scratch(ctx.me, _topic(debate), claim) is None


def marked_keys(tx: Reader, person: str | None, topic: str, first: int | None) -> set[str]:
    marked = tx.all_scratch(person, topic) if person else {}
    return {id_ for id_, data in marked.items() if first is None or data.get("after", 0) < first}


def _topic(debate: str) -> str:
    return f"read in {debate}"
