"""The mail server and the sender, as the environment names them."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from email.headerregistry import Address
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from arena.errors import InvalidInput, WrongState
from arena.features.mail.syntax import checked_address
from arena.messages import _

SERVER, SENDER = "ARENA_SMTP_URL", "ARENA_MAIL_FROM"

_PORTS = {"smtp": 25, "smtps": 465}


@dataclass(frozen=True)
class MailSettings:
    host: str
    port: int
    implicit_tls: bool
    user: str
    password: str = field(repr=False)
    sender: Address


def mail_is_on() -> bool:
    return bool(os.environ.get(SERVER) and os.environ.get(SENDER))


def require_mail() -> None:
    if not mail_is_on():
        raise WrongState(
            _("Mail is not set up here. It needs {server} and {sender}.", server=SERVER, sender=SENDER),
            plain=_("There is nothing at this address."),
        )


def mail_settings() -> MailSettings | None:
    """None if neither is set. A refusal repeats no part of the URL, which may hold a password."""
    url, sender = (os.environ.get(name, "").strip() for name in (SERVER, SENDER))
    if not (url or sender):
        return None
    if not (url and sender):
        raise InvalidInput(_("Set both {server} and {sender}, or neither.", server=SERVER, sender=SENDER))
    with suppress(ValueError):
        parts = urlsplit(url)
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        has_more = parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme in _PORTS and parts.hostname and not has_more and (user + password).isascii():
            port = parts.port or _PORTS[parts.scheme]
            return MailSettings(parts.hostname, port, parts.scheme == "smtps", user, password, _from(sender))
    raise InvalidInput(
        _(
            "{server} must look like smtp://user:password@mail.example.org:587, or start with smtps://."
            " The user and the password are ASCII, with signs such as / # ? percent-encoded.",
            server=SERVER,
        )
    )


def _from(sender: str) -> Address:
    name, address = parseaddr(sender)
    try:
        local, _at, domain = checked_address(address, local_domain=True).partition("@")
        return Address(" ".join(name.split()), local, domain)
    except InvalidInput:
        raise InvalidInput(
            _("{sender} must look like arena@example.org, or Arena <arena@example.org>.", sender=SENDER)
        ) from None
