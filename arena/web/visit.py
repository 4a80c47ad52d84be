"""One request: who is asking, and the session in which they act."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from typing import Annotated

from fastapi import Depends, Request

from arena.core.context import Visitor
from arena.core.idempotency import IdempotencyKey
from arena.errors import NotSignedIn
from arena.features.accounts.actions import Identity, Secret, identify
from arena.messages import _, language
from arena.web.site import Site

LOGIN_COOKIE = "arena_login"


@dataclass
class Visit:
    """`sender` tells one browser or client from another. `secret` is their login or token."""

    request: Request
    sender: str
    secret: str
    identity: Identity | None = None
    once: IdempotencyKey | None = None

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
        if self.identity is None:
            return Visitor(self.site.store, f"[{digest('reader', self.sender)[:32]}]", language.get())
        who = self.identity
        return Visitor(self.site.store, who.name, language.get(), who.person, is_operator=who.is_operator)

    @property
    def me_once(self) -> Visitor:
        """For the one action that the request is about."""
        session = self.me
        session.once = self.once
        return session

    @property
    def csrf(self) -> str:
        return digest("csrf", self.sender)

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
    visit = request.state.visit = Visit(request, request.state.browser, request.cookies.get(LOGIN_COOKIE, ""))
    if visit.secret:
        visit.identity = identify(visit.me, Secret.LOGIN, visit.secret)
    return visit


def from_client(request: Request) -> Visit:
    """The API never looks at cookies, so no other site can make a browser call it as someone."""
    authorization = request.headers.get("authorization")
    scheme, _space, token = (authorization or "").partition(" ")
    visit = Visit(request, "", token.strip())
    visit.sender = f"{visit.address} {request.headers.get('user-agent', '')}"
    if authorization is not None:
        visit.identity = (
            identify(visit.me, Secret.TOKEN, visit.secret) if scheme.lower() == "bearer" else None
        )
        if visit.identity is None:
            raise NotSignedIn(_("That token does not work. It is mistyped, or has been revoked."))
        visit.sender = visit.identity.person
    return visit


Browsing = Annotated[Visit, Depends(from_browser)]
Calling = Annotated[Visit, Depends(from_client)]
