"""How a page is run: in its turn, with its reader and everything that it shows read on one snapshot."""

from collections.abc import Awaitable, Callable
from functools import partial, wraps
from typing import Any

from fastapi import Response

from arena.web.visit import Visit

Page = Callable[..., Response]


def reads(page: Page) -> Callable[..., Awaitable[Response]]:
    @wraps(page)
    async def endpoint(visit: Visit, **arguments: Any) -> Response:
        return await visit.site.reads.run(visit.on_one_snapshot, partial(page, visit, **arguments))

    return endpoint


def scans(page: Page) -> Callable[..., Awaitable[Response]]:
    """For a page that may go through a whole debate. These wait for each other, not the rest for them."""

    @wraps(page)
    async def endpoint(visit: Visit, **arguments: Any) -> Response:
        return await visit.site.scans.run(visit.on_one_snapshot, partial(page, visit, **arguments))

    return endpoint
