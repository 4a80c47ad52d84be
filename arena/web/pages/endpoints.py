"""How a page is run: in its turn, with its reader and everything that it shows read on one snapshot."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial, wraps
from inspect import signature
from typing import Any

from fastapi import Response

from arena.core.context import Session
from arena.errors import ArenaError
from arena.web.visit import Visit

Page = Callable[..., Response]
# A page, and what to note of its having been read.
Noted = tuple[Response, Callable[[Session], object] | None]

_SECONDS_TO_NOTE = 0.25


def reads(page: Page) -> Callable[..., Awaitable[Response]]:
    @wraps(page)
    async def endpoint(visit: Visit, **arguments: Any) -> Response:
        return await visit.site.reads.run(visit.on_one_snapshot, partial(page, visit, **arguments))

    return endpoint


def reads_then_notes(page: Callable[..., Noted]) -> Callable[..., Awaitable[Response]]:
    def quietly(visit: Visit, note: Callable[[Session], object]) -> None:
        # A full disk is no reason to refuse a reader.
        with suppress(ArenaError):
            note(visit.me)

    async def endpoint(visit: Visit, **arguments: Any) -> Response:
        response, note = await visit.site.reads.run(visit.on_one_snapshot, partial(page, visit, **arguments))
        if note and visit.is_shown:
            # A reader does not wait long for a busy store. The note is written when its turn comes.
            noting = asyncio.create_task(visit.site.writes.run(quietly, visit, note))
            await asyncio.wait([noting], timeout=_SECONDS_TO_NOTE)
        return response

    vars(endpoint)["__signature__"] = signature(page).replace(return_annotation=Response)
    return endpoint


def scans(page: Page) -> Callable[..., Awaitable[Response]]:
    """For a page that may go through a whole debate. These wait for each other, not the rest for them."""

    @wraps(page)
    async def endpoint(visit: Visit, **arguments: Any) -> Response:
        return await visit.scan(partial(page, visit, **arguments))

    return endpoint
