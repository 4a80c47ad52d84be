"""Pages of a list in fair order.

A cursor pins the list to the moment of its first page, so that each item is shown exactly once
however much is written meanwhile. Only concealing or erasing can change a pinned list (a search, say),
and then the cursor is refused rather than let an item be skipped.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable
from hashlib import blake2b
from typing import Self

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
    label = _label(ctx, list_name)
    then, moment, shown, pinned = ctx.tx, None, 0, None
    if after is not None:
        then, moment, read_so_far, shown, pinned = _opened(ctx, label, after)
    ids = listing(then, read_so_far)
    if pinned and pinned != _digest(ids):
        raise WrongState(_("This list has changed since its first page. Start again from the top."))
    end = shown + limit
    if len(ids) <= end:
        return ids[shown:], None
    cursor = f"{label} {pinned or _digest(ids)} {moment or ctx.tx.pin()} {read_so_far} {end}"
    return ids[shown:end], urlsafe_b64encode(cursor.encode()).decode().rstrip("=")


class Pager:
    """Pages the several lists of one view. Without a `limit` or a cursor, each list is whole.

    `after` moves on only the list that gave it. Leaving the `with` block refuses a cursor that none did.
    """

    def __init__(self, ctx: ReadContext, limit: int | None = None, after: str | None = None) -> None:
        self._ctx, self._after = ctx, after
        self._limit = PAGE_SIZE if limit is None and after is not None else limit
        self._pages: dict[str, tuple[list[str], str | None]] = {}
        self._is_used = after is None
        if limit is not None:
            checked_page_size(limit)

    @property
    def is_limited(self) -> bool:
        return self._limit is not None

    def page(self, list_name: str, listing: Callable[[Reader], list[str]]) -> tuple[list[str], str | None]:
        if self._limit is None:
            return listing(self._ctx.tx), None
        if list_name not in self._pages:
            parts = _parts(self._after) if self._after else None
            is_its = parts is not None and parts["list"].decode() == _label(self._ctx, list_name)
            self._is_used |= is_its
            self._pages[list_name] = page_of(
                self._ctx,
                list_name,
                lambda then, _read: listing(then),
                self._limit,
                self._after if is_its else None,
            )
        return self._pages[list_name]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_details: object) -> None:
        if not (failure or self._is_used):
            raise _foreign_cursor()


def _label(ctx: ReadContext, list_name: str) -> str:
    return _digest((ctx.session.name, list_name))


def _parts(cursor: str) -> re.Match[bytes] | None:
    try:
        return _CURSOR.fullmatch(urlsafe_b64decode(f"{cursor}=="))
    except ValueError:
        return None


def _foreign_cursor() -> InvalidInput:
    return InvalidInput(
        _("That cursor is not from this list and reader. Start again without it."),
        plain=_("That place is not in this list, or was for another reader. Start again from the top."),
    )


def _digest(value: object) -> str:
    return blake2b(ascii(value).encode(), digest_size=4).hexdigest()


def _opened(ctx: ReadContext, label: str, cursor: str) -> tuple[Reader, str, int, int, str]:
    parts = _parts(cursor)
    then = ctx.tx.as_of(parts["moment"].decode()) if parts else None
    if not parts or not then or parts["list"].decode() != label:
        raise _foreign_cursor()
    return then, parts["moment"].decode(), int(parts["read"]), int(parts["shown"]), parts["items"].decode()
