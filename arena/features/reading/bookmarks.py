"""What a reader has read. This is working state: private, and no part of the record."""

from collections.abc import Collection

from arena.core.context import WriteContext, action
from arena.core.limits import checked_list
from arena.core.lookup import find, find_in
from arena.core.operations import SILENT, operation
from arena.core.vocabulary import Thing
from arena.scaffold import Reader


@operation(form=SILENT)
@action
def mark_read(ctx: WriteContext, debate: str, claims: Collection[str]) -> str:
    """Take these claims out of your "new" filter."""
    find(ctx, debate, Thing.DEBATE)
    claims = checked_list(claims)
    for claim in claims:
        find_in(ctx, debate, claim, Thing.CLAIM)
    read = already_read(ctx.tx, ctx.person, debate)
    ctx.tx.keep_scratch(ctx.person, _topic(debate), set(claims) - read, {"after": len(read)})
    return debate


def already_read(tx: Reader, person: str | None, debate: str, first: int | None = None) -> set[str]:
    """All that they have read, or the `first` so many: marking one page must not shift the next."""
    return marked_keys(tx, person, _topic(debate), first)


def has_read(tx: Reader, person: str, debate: str, claim: str) -> bool:
    return tx.scratch(person, _topic(debate), claim) is not None


def marked_keys(tx: Reader, person: str | None, topic: str, first: int | None) -> set[str]:
    marked = tx.all_scratch(person, topic) if person else {}
    return {id_ for id_, data in marked.items() if first is None or data.get("after", 0) < first}


def _topic(debate: str) -> str:
    return f"read in {debate}"
