"""HEAD is answered wherever GET is, with the status and headers that GET would give."""

from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class _HeadersSent(Exception):
    """Ends the response before its body, which for a live stream would never end."""


class HeadAsGet:
    """Routes see a GET whose scope says `is_head`, so no route declares HEAD, and OpenAPI lists none."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "HEAD":
            await self._app(scope, receive, send)
            return

        async def headers_only(start: Message) -> None:
            # A page clears the cookie of the notice that it shows, and this one shows nothing.
            await send({**start, "headers": [each for each in start["headers"] if each[0] != b"set-cookie"]})
            await send({"type": "http.response.body"})
            raise _HeadersSent

        with suppress(_HeadersSent):
            await self._app({**scope, "method": "GET", "is_head": True}, receive, headers_only)
