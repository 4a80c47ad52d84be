"""What a person has cleared from their inbox. It is private, and no part of the record."""

from collections.abc import Collection

from arena.core.context import WriteContext, action
from arena.core.limits import checked_list
from arena.core.lookup import looks_like_id
from arena.core.operations import SILENT, operation
from arena.core.vocabulary import Aspect, Thing
from arena.features.inbox.news import ANNOUNCEMENTS
from arena.features.reading.bookmarks import INBOX_TOPIC, mark_keys, marked_keys
from arena.scaffold import Reader


@operation(form=SILENT)
@action
def clear_inbox(ctx: WriteContext, items: Collection[str]) -> None:
    """Mark these items of your inbox as seen."""
    ids = {item for item in checked_list(items) if looks_like_id(item)}
    known = ctx.tx.artifacts(ids)
    # A deadline or a reveal goes by its event.
    events = ids & {each.id for each in ANNOUNCEMENTS.to(ctx.tx, ctx.person)} if ids - known.keys() else set()
    # A reply is one item, so its other pieces go with it.
    posts = {
        mark.subject
        for mark in ctx.tx.marks({each.origin for each in known.values() if each.origin}, Aspect.ENDING)
        if "way" in mark.data
    }
    mark_keys(
        ctx,
        INBOX_TOPIC,
        {*known, *events, *(piece.id for piece in ctx.tx.members(Thing.CLAIM, origins=posts))},
    )


def already_cleared(tx: Reader, person: str | None, first: int | None = None) -> set[str]:
    """All that they have cleared, or the `first` so many."""
    return marked_keys(tx, person, INBOX_TOPIC, first)
