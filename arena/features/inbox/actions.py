"""What a person has cleared from their inbox. It is private, and no part of the record."""

from collections.abc import Collection

from arena.core.context import WriteContext, action
from arena.core.limits import checked_list
from arena.core.lookup import looks_like_id
from arena.core.operations import SILENT, operation
from arena.features.reading.bookmarks import marked_keys
from arena.scaffold import Reader

_INBOX_TOPIC = "inbox"


@operation(form=SILENT)
@action
def clear_inbox(ctx: WriteContext, items: Collection[str]) -> None:
    """Mark these replies and proposals as seen in your inbox."""
    known = ctx.tx.artifacts([item for item in checked_list(items) if looks_like_id(item)])
    cleared = already_cleared(ctx.tx, ctx.person)
    ctx.tx.keep_scratch(ctx.person, _INBOX_TOPIC, known.keys() - cleared, {"after": len(cleared)})


def already_cleared(tx: Reader, person: str | None, first: int | None = None) -> set[str]:
    """The same for their inbox."""
    return marked_keys(tx, person, _INBOX_TOPIC, first)
