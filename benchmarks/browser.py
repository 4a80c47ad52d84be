"""One person's browser. It speaks HTTP by hand, since a client library would take the server's CPU."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from html import unescape
from time import perf_counter
from typing import Any, Self
from urllib.parse import urlencode

_Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]
_Head = tuple[int, dict[str, str]]

_FORM = "application/x-www-form-urlencoded"
_HIDDEN = re.compile(rb'<input type="hidden" name="([^"]+)" value="([^"]*)"')
_PATIENCE_SECONDS = 600


class Failed(RuntimeError):
    """A request was refused, or a page lacks what a person would use."""


def found(pattern: str, page: bytes) -> list[str]:
    if matches := re.findall(pattern.encode(), page):
        return [unescape(each.decode()) for each in matches]
    raise Failed(f"the page has no {pattern}")


def hidden_fields(page: bytes, action: str) -> dict[str, str]:
    """Those of the first form that posts to `action`."""
    if (start := page.find(f'action="{action}"'.encode())) < 0:
        raise Failed(f"the page has no form for {action}")
    fields = _HIDDEN.findall(page, start, page.index(b"</form>", start))
    return {name.decode(): unescape(value.decode()) for name, value in fields}


class Browser:
    """It keeps cookies and connections, and the `seconds` that each request took."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.seconds: list[float] = []
        self._token = ""
        self._cookies: dict[str, str] = {}
        self._idle: list[_Connection] = []

    async def sign_up(self, name: str) -> Self:
        """As a guest, for the pages."""
        await self.submit(await self.get("/sign-up"), "/do/sign_up", {"name": name}, follow=False)
        return self

    async def register(self, name: str) -> Self:
        """For both the pages and the API."""
        account = {"name": name, "password": "seven green lamps"}
        self._token = (await self.act("sign_up", **account))["token"]
        await self.submit(await self.get("/sign-in"), "/do/sign_in", account, follow=False)
        return self

    async def get(self, path: str) -> bytes:
        return await self.request(path)

    async def submit(self, page: bytes, action: str, typed: dict[str, str], *, follow: bool = True) -> bytes:
        body = urlencode(hidden_fields(page, action) | typed).encode()
        return await self.request(action, body, _FORM, follow=follow)

    async def view(self, name: str, /, **arguments: object) -> Any:
        return json.loads(await self.get(f"/api/v1/{name}?{urlencode(arguments)}"))

    async def act(self, name: str, /, **arguments: object) -> Any:
        body = json.dumps(arguments).encode()
        return json.loads(await self.request(f"/api/v1/{name}", body, "application/json"))

    async def say(self, debate: str, text: str, **how: object) -> None:
        draft = await self.act("submit", debate=debate, text=text, **how)
        await self.act(
            "confirm", draft=draft["id"], answers={p["id"]: "accept" for p in draft["propositions"]}
        )

    async def request(self, path: str, body: bytes = b"", media: str = "", *, follow: bool = True) -> bytes:
        start = perf_counter()
        while self._idle and self._idle[-1][0].at_eof():
            self._idle.pop()[1].close()
        connection = self._idle.pop() if self._idle else await asyncio.open_connection("127.0.0.1", self.port)
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                status, headers = await self._send(connection, path, body, media)
                content = b"".join([chunk async for chunk in _body(connection[0], headers)])
        except BaseException:
            connection[1].close()
            raise
        self._idle.append(connection)
        self.seconds.append(perf_counter() - start)
        if status not in (200, 303):
            raise Failed(f"{path} gave {status}")
        return await self.get(headers["location"].partition("#")[0]) if status == 303 and follow else content

    async def stream(self, path: str) -> AsyncIterator[bytes]:
        connection = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            status, headers = await self._send(connection, path)
            if status != 200:
                raise Failed(f"{path} gave {status}")
            async for chunk in _body(connection[0], headers):
                yield chunk
        finally:
            connection[1].close()

    def hang_up(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()

    async def _send(self, connection: _Connection, path: str, body: bytes = b"", media: str = "") -> _Head:
        lines = [f"{'POST' if media else 'GET'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}"]
        if not path.startswith("/api/"):
            lines += ["Sec-Fetch-Site: same-origin", f"Cookie: {'; '.join(self._cookies.values())}".strip()]
        elif self._token:
            lines.append(f"Authorization: Bearer {self._token}")
        if media:
            lines += [f"Content-Type: {media}", f"Content-Length: {len(body)}"]
        connection[1].write("\r\n".join([*lines, "", ""]).encode() + body)
        first, *rest = (await connection[0].readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
        headers = [(name.lower(), value) for name, _colon, value in (line.partition(": ") for line in rest)]
        for cookie in (value for name, value in headers if name == "set-cookie"):
            name, pair = cookie.partition("=")[0], cookie.partition(";")[0]
            self._cookies[name] = pair
            if "Max-Age=0" in cookie:
                del self._cookies[name]
        return int(first.split()[1]), dict(headers)


async def _body(reader: asyncio.StreamReader, headers: dict[str, str]) -> AsyncIterator[bytes]:
    if "content-length" in headers:
        yield await reader.readexactly(int(headers["content-length"]))
        return
    while size := int(await reader.readuntil(b"\r\n"), 16):
        yield (await reader.readexactly(size + 2))[:-2]
    await reader.readexactly(2)
