"""Pages of a list in fair order.

A cursor pins the list to the moment of its first page, so that each item is shown exactly once
however much is written meanwhile. Only concealing or erasing can change a pinned list (a search, say),
and then the cursor is refused rather than let an item be skipped.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from hashlib import blake2b

from arena.core.context import ReadContext
from arena.core.limits import checked_page_size
from arena.errors import InvalidInput, WrongState
from arena.messages import _
from arena.scaffold import Reader

PAGE_SIZE = 20

_CURSOR = re.compile(
    rb"(?P<list>[0-9a-f]{8}) (?P<items>[0-9a-f]{8}) (?P<moment>\w+) (?P<read>\d{1,12}) (?P<shown>\d{1,12})"
)


def page_of(
    ctx: ReadContext,
    list_name: str,
    listing: Callable[[Reader, int], list[str]],
    limit: int,
    after: str | None,
    read_so_far: int = 0,
) -> tuple[list[str], str | None]:
    """One page of the ids that `listing(record, claims read so far)` gives, and the next cursor."""
    checked_page_size(limit)
    label = _digest((ctx.session.name, list_name))
    then, moment, shown, pinned = ctx.tx, ctx.tx.pin(), 0, None
    if after is not None:
        then, moment, read_so_far, shown, pinned = _opened(ctx, label, after)
    ids = listing(then, read_so_far)
    items = _digest(ids)
    if pinned not in (None, items):
        raise WrongState(
            _("Something in this list was concealed, restored or erased. Start again without the cursor.")
        )
    end = shown + limit
    cursor = urlsafe_b64encode(f"{label} {items} {moment} {read_so_far} {end}".encode()).decode().rstrip("=")
    return ids[shown:end], cursor if ids[end:] else None


def _digest(value: object) -> str:
    return blake2b(ascii(value).encode(), digest_size=4).hexdigest()


def _opened(ctx: ReadContext, label: str, cursor: str) -> tuple[Reader, str, int, int, str]:
    try:
        parts = _CURSOR.fullmatch(urlsafe_b64decode(f"{cursor}=="))
    except ValueError:
        parts = None
    then = ctx.tx.as_of(parts["moment"].decode()) if parts else None
    if not parts or not then or parts["list"].decode() != label:
        raise InvalidInput(_("That cursor is not from this list and reader. Start again without it."))
    return then, parts["moment"].decode(), int(parts["read"]), int(parts["shown"]), parts["items"].decode()
