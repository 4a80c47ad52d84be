"""One request: who is asking, and the session in which they act."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool

from arena.core.context import ReadContext, Visitor, view
from arena.core.idempotency import IdempotencyKey
from arena.errors import NotSignedIn, StoreError
from arena.features.accounts.actions import LIFETIMES, Identity, Secret, identify
from arena.features.operating import policy
from arena.lazy import lazy
from arena.messages import _, language
from arena.scaffold import Reader
from arena.web.security.guards import set_cookie
from arena.web.security.throttling import CostlyRead
from arena.web.site import Site

T = TypeVar("T")

LOGIN_COOKIE = "arena_login"
# Browsers share cookies between the ports of a host, so it holds the logins of other Arenas too.
_MOST_LOGINS = 8
_SECRET = re.compile(r"[\w-]{43}", re.ASCII)


@dataclass
class Visit:
    """`sender` tells one browser or client from another. `secret` is their login or token.

    Of the secrets that a browser has `held`, at most one is this store's.

    The store is first asked who they are when that is needed, so that it can be on the page's own snapshot.
    """

    request: Request
    sender: str
    secret: str
    kind: Secret | None = None
    once: IdempotencyKey | None = None
    held: list[str] = field(default_factory=list)
    _on_snapshot: Visitor | None = None

    @lazy
    def identity(self) -> Identity | None:
        return self.site.store.read(self._identify) if self.kind else None

    def on_one_snapshot(self, work: Callable[[], T]) -> T:
        """Every view that `work` calls as `me` reads it. It may be run again."""

        def run(tx: Reader) -> T:
            self._on_snapshot, self.identity = None, self._identify(tx)
            session = self._on_snapshot = self.me
            session.snapshot = ReadContext(session, tx, session.person)
            return work()

        try:
            return self.site.store.read(run)
        finally:
            # The context refers back to its session. Left alone, the two would wait for the collector.
            if self._on_snapshot:
                self._on_snapshot.snapshot = None
            self._on_snapshot = None

    def _identify(self, tx: Reader) -> Identity | None:
        for secret in ([self.secret] if self.secret else self.held) if self.kind else ():
            if found := identify(tx, Secret(str(self.kind)), secret, self.site.store.clock()):
                self.secret = secret
                if self.kind == Secret.TOKEN:
                    self.sender = found.person
                return found
        if self.kind == Secret.TOKEN:
            raise _bad_token()
        return None

    def hold_login(self, secret: str) -> None:
        """In place of this store's present one. `rendering` puts it in the cookie of the next response."""
        self.held = [each for each in (secret, *self.held) if each and each != self.secret][:_MOST_LOGINS]
        self.secret, self.kind = secret, Secret.LOGIN
        self.request.state.login_changed = True
        self.identity = self.site.store.read(self._identify)

    def write_login_cookie(self, response: Response) -> None:
        seconds = LIFETIMES[Secret.LOGIN] // 1000 if self.held else 0
        set_cookie(self.request, response, LOGIN_COOKIE, ".".join(self.held), seconds)

    @property
    def site(self) -> Site:
        return site_of(self.request)

    @property
    def address(self) -> str:
        """For rate limits. One subscriber holds a whole /64 of IPv6, so that counts as one address."""
        host = self.request.client.host if self.request.client else ""
        if ":" in host:
            with suppress(ValueError):
                address = IPv6Address(host)
                return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
        return host

    @property
    def me(self) -> Visitor:
        if self._on_snapshot:
            return self._on_snapshot
        alias, who = f"[{digest('reader', self.sender)[:32]}]", self.identity
        if who is None:
            session = Visitor(self.site.store, alias, language.get())
        else:
            session = Visitor(
                self.site.store, who.name, language.get(), who.person, is_operator=who.is_operator
            )
            session.confined_to, session.since = who.confined_to, who.since
        session.alias, session.reads_likenesses = alias, self.request.scope["path"].startswith("/api/")
        session.is_shown = self.is_shown
        return session

    async def session(self) -> Visitor:
        """`me`, for a read in the background. Asking for it counts against the limit on costly reads."""

        def admit() -> Visitor:
            self._costly_read(is_scan=False).note()
            return self.me

        return await run_in_threadpool(admit)

    async def scan(self, work: Callable[[], T]) -> T:
        """For a page or a view that may go through a whole debate. These wait only for each other."""

        def run() -> T:
            read, result = self.on_one_snapshot(lambda: (self._costly_read(is_scan=True), work()))
            # Telling the other servers is a write, so it waits until the snapshot has ended.
            read.note()
            return result

        return await self.site.scans.run(run)

    def _costly_read(self, *, is_scan: bool) -> CostlyRead:
        keys = self.identity.person if self.identity else self.sender, self.address
        read = CostlyRead(self.site.throttles, keys, policy.chosen_limits(self.me), is_scan=is_scan)
        read.check()
        return read

    @lazy
    def barred(self) -> policy.Barred:
        """For a page to leave out what would be refused. One about a failing store must still be shown."""
        try:
            return policy.barred(self.me)
        except StoreError:
            return policy.Barred()

    @property
    def me_once(self) -> Visitor:
        """For the one action that the request is about."""
        session = self.me
        session.once = self.once
        return session

    @property
    def is_shown(self) -> bool:
        return not self.request.scope.get("is_head")

    @property
    def wants_fragment(self) -> bool:
        return "hx-request" in self.request.headers

    @property
    def csrf(self) -> str:
        return digest("csrf", self.sender)

    def made(self, thing: str) -> bool:
        """By id, since the name that is shown beside something need not be its maker's account's."""
        return view(lambda ctx: (found := ctx.tx.artifact(thing)) is not None and ctx.made(found))(self.me)

    def require_name(self) -> Identity:
        if self.identity is None:
            raise NotSignedIn(_("Sign in, or choose a name, to do that."))
        return self.identity

    def absolute(self, path: str) -> str:
        return (self.site.public_url or str(self.request.base_url)).rstrip("/") + path


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()


def from_browser(request: Request) -> Visit:
    held = _SECRET.findall(request.cookies.get(LOGIN_COOKIE, ""))[:_MOST_LOGINS]
    visit = request.state.visit = Visit(
        request, request.state.browser, "", Secret.LOGIN if held else None, held=held
    )
    return visit


def from_client(request: Request) -> Visit:
    """The API never looks at cookies, so no other site can make a browser call it as someone."""
    authorization = request.headers.get("authorization")
    scheme, _space, token = (authorization or "").partition(" ")
    visit = Visit(request, "", token.strip())
    visit.sender = f"{visit.address} {request.headers.get('user-agent', '')}"
    if authorization is not None:
        if scheme.lower() != "bearer":
            raise _bad_token()
        visit.kind = Secret.TOKEN
    return visit


def _bad_token() -> NotSignedIn:
    return NotSignedIn(_("That token does not work. It is mistyped, or has been revoked."))


# FastAPI would send a dependency that is not a coroutine to a thread.
async def _browsing(request: Request) -> Visit:
    return from_browser(request)


async def _calling(request: Request) -> Visit:
    return from_client(request)


Browsing = Annotated[Visit, Depends(_browsing)]
Calling = Annotated[Visit, Depends(_calling)]
