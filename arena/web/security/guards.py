"""What every request passes through: its language, its size limit, and the headers that protect it."""

import re
import secrets
from collections.abc import AsyncIterator
from string import punctuation
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from arena.errors import ArenaError
from arena.messages import LANGUAGES, _, speaking
from arena.web.site import Site

MOST_BODY_BYTES = 1_000_000

BROWSER_COOKIE = "arena_browser"
LANGUAGE_COOKIE = "arena_language"
YEAR_SECONDS = 365 * 24 * 3_600

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self';"
        " form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # A debate's address may be all that guards it.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
}
_WITHOUT_COOKIES = ("/api/", "/static/", "/healthz", "/readyz", "/openapi.json")
_BROWSER_KEY = re.compile(r"[\w-]{32,64}", re.ASCII)


class TooLarge(ArenaError):
    def __init__(self, limit: int) -> None:
        super().__init__(_("The request is larger than the limit of {limit:,} bytes.", limit=limit))


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        # Starlette fails on a query with raw bytes that are not UTF-8.
        scope["query_string"] = quote(scope["query_string"], safe=punctuation).encode()
        request = Request(scope)
        known = request.cookies.get(BROWSER_COOKIE, "")
        request.state.browser = known if _BROWSER_KEY.fullmatch(known) else secrets.token_urlsafe(32)
        cookie = Response()
        if request.state.browser != known and not scope["path"].startswith(_WITHOUT_COOKIES):
            set_cookie(request, cookie, BROWSER_COOKIE, request.state.browser, YEAR_SECONDS)

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
                for value in cookie.headers.getlist("set-cookie"):
                    headers.append("set-cookie", value)
            await send(message)

        with speaking(_language(request)):
            await self._app(scope, receive, guarded)


async def body_of(request: Request) -> bytes:
    return b"".join([chunk async for chunk in chunks_of(request, MOST_BODY_BYTES)])


async def chunks_of(request: Request, limit: int) -> AsyncIterator[bytes]:
    """The only way in which a body is read. It stops at the limit, whatever the request declares."""
    declared = request.headers.get("content-length", "")
    if declared.isascii() and declared.isdecimal() and (len(declared) > 9 or int(declared) > limit):
        raise TooLarge(limit)
    received = 0
    async for chunk in request.stream():
        received += len(chunk)
        if received > limit:
            raise TooLarge(limit)
        yield chunk


def set_cookie(request: Request, response: Response, name: str, value: str, seconds: int) -> None:
    site: Site = request.app.state.site
    secure = request.url.scheme == "https" or (site.public_url or "").startswith("https:")
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="lax", secure=secure)


def _language(request: Request) -> str:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wishes = (request.cookies.get(LANGUAGE_COOKIE), *accepted)
    return next((wish for wish in wishes if wish in LANGUAGES), "en")
