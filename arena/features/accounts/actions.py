"""Names, passwords, logins and one-time links. Only the name is in the record.

Passwords arrive already hashed, and secrets are kept only as digests.
"""

import re
import secrets
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256

from arena.core import limits, permissions
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.operations import SHOWN_ONCE, operation
from arena.errors import InvalidInput, NotFound, WrongState
from arena.messages import _
from arena.scaffold import Data, Reader, Writer

_DAY = 24 * 3_600_000
_ACCOUNT = "account"
_NOBODY = ""
_MOST_TOKENS = 50
# Joiners, fillers and variation selectors take up no room of their own.
_UNSEEN = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0100-\U000e01ef]"
)


class Secret(StrEnum):
    LOGIN = "login"
    TOKEN = "token"
    RESET = "reset"
    OPERATOR_LINK = "operator link"


# A token lasts until it is revoked.
LIFETIMES = {Secret.LOGIN: 180 * _DAY, Secret.RESET: 2 * _DAY, Secret.OPERATOR_LINK: _DAY}


@dataclass(frozen=True)
class Identity:
    """A guest has no password yet, and so no way back in once their login is gone."""

    person: str
    name: str
    is_guest: bool
    is_operator: bool


@dataclass(frozen=True)
class Issued:
    """The `secret` is shown once. Only its digest is stored, and its `id` is part of that."""

    id: str
    secret: str


def identify(tx: Reader, kind: Secret, secret: str, now: int) -> Identity | None:
    found = tx.holder_of(kind, _digest(secret), now, _ACCOUNT)
    return _identity(*found) if found else None


@view
def stored_password(ctx: ReadContext, name: str) -> tuple[str, str] | None:
    """The person with this name, and their password's hash. A name made on the command line has none."""
    person = ctx.tx.agent_named(limits.checked_name(name)) or ctx.tx.agent_named(_web_name(name))
    kept = ctx.tx.scratch(person, _ACCOUNT, "password") if person else None
    return (person, kept["hash"]) if person and kept else None


@view
def has_operator(ctx: ReadContext) -> bool:
    return ctx.tx.find_scratch(_ACCOUNT, "operator", 0) is not None


@action
def sign_up(ctx: WriteContext, name: str, password_hash: str | None) -> str:
    """Take a name that nobody has. Without a password, as a guest. Returns the person."""
    register(ctx, name)
    if password_hash:
        _set_password(ctx.tx, ctx.person, password_hash)
    return ctx.person


@action
def start_login(ctx: WriteContext, person: str, kind: Secret, label: str = "") -> Issued:
    """For a server that has just seen proof of who this is."""
    return _start_login(ctx, person, kind, label)


@operation(form=SHOWN_ONCE)
@action
def make_token(ctx: WriteContext, label: str = "") -> Issued:
    """Make an API token. Its secret is shown this once."""
    return _start_login(ctx, ctx.person, Secret.TOKEN, label)


def _start_login(ctx: WriteContext, person: str, kind: Secret, label: str) -> Issued:
    ctx.tx.drop_expired_scratch()
    if kind == Secret.TOKEN and len(ctx.tx.all_scratch(person, kind)) >= _MOST_TOKENS:
        raise WrongState(_("You have {most} tokens. Revoke one first.", most=_MOST_TOKENS))
    label = label and limits.checked_text(label, _("The label"), limits.NAME)
    return _issue(ctx.tx, person, kind, {"label": label, "at": ctx.tx.now})


@action
def end_login(ctx: WriteContext, secret: str) -> None:
    ctx.tx.drop_scratch(ctx.person, Secret.LOGIN, _digest(secret))


@operation()
@action
def revoke_token(ctx: WriteContext, token: str) -> str:
    """Stop one of your API tokens from working."""
    for digest in ctx.tx.all_scratch(ctx.person, Secret.TOKEN):
        if token_id(digest) == token:
            ctx.tx.drop_scratch(ctx.person, Secret.TOKEN, digest)
            return token
    raise NotFound(_("You have no such token."), limits.excerpt(token))


@action
def set_password(ctx: WriteContext, password_hash: str, keep_secret: str) -> None:
    """Every login and token ends but the one in use."""
    _set_password(ctx.tx, ctx.person, password_hash)
    _end_secrets(ctx.tx, ctx.person, but=_digest(keep_secret))


@operation(form=SHOWN_ONCE)
@action
def make_reset_link(ctx: WriteContext, name: str) -> Issued:
    """Operator: let someone set a new password. It works once, for two days."""
    permissions.require_operator(ctx)
    person = ctx.tx.agent_named(limits.checked_name(name))
    if person is None:
        raise NotFound(_("Nobody here is named {name}.", name=name))
    _end_secrets(ctx.tx, person, kinds=(Secret.RESET,))
    return _issue(ctx.tx, person, Secret.RESET, {})


@action
def reset_password(ctx: WriteContext, secret: str, password_hash: str) -> str:
    person = _redeem(ctx.tx, Secret.RESET, secret)
    _set_password(ctx.tx, person, password_hash)
    _end_secrets(ctx.tx, person)
    return person


@action
def make_operator_link(ctx: WriteContext) -> Issued:
    """A new link ends the last one."""
    permissions.require_operator(ctx)
    _end_secrets(ctx.tx, _NOBODY, kinds=(Secret.OPERATOR_LINK,))
    return _issue(ctx.tx, _NOBODY, Secret.OPERATOR_LINK, {})


@action
def become_operator(ctx: WriteContext, secret: str, name: str, password_hash: str | None) -> str:
    """As the person who is signed in, or else with a new account."""
    _redeem(ctx.tx, Secret.OPERATOR_LINK, secret)
    if ctx.me is None:
        register(ctx, name)
        _set_password(ctx.tx, ctx.person, str(password_hash))
    ctx.tx.keep_scratch(ctx.person, _ACCOUNT, ["operator"], {})
    return ctx.person


@view
def require_working_link(ctx: ReadContext, kind: Secret, secret: str) -> None:
    if ctx.tx.find_scratch(kind, _digest(secret), ctx.session.store.clock()) is None:
        raise _spent()


def register(ctx: WriteContext, name: str) -> None:
    """A name that exists is never handed over, whether or not it has a password."""
    typed, name = limits.checked_name(name), _web_name(name)
    if name.startswith(("[", "［", "【")):
        raise InvalidInput(_("A name cannot start with a bracket: Arena's own markers do."))
    # The database knows the capitals of ASCII only.
    if any(map(ctx.tx.agents_named_like, {typed, name, name.lower(), name.upper(), name.title()})):
        raise WrongState(_("The name {name} is taken. Add an initial or a number, or sign in.", name=name))
    ctx.me = ctx.tx.add_agent(name)


def identity_of(ctx: ReadContext, person: str) -> Identity | None:
    name = ctx.tx.names([person]).get(person)
    return _identity(person, name, ctx.tx.all_scratch(person, _ACCOUNT)) if name else None


def _identity(person: str, name: str, account: Collection[str]) -> Identity:
    return Identity(person, name, "password" not in account, "operator" in account)


def token_id(digest: str) -> str:
    return digest[:12]


def _web_name(name: str) -> str:
    """Full-width letters or unseen characters would make a second "Ann" that looks like the first."""
    name = limits.checked_name(name)
    plain = "".join(unicodedata.normalize("NFKC", c) if c.isalnum() else c for c in _UNSEEN.sub("", name))
    return limits.checked_name(plain)


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _issue(tx: Writer, holder: str, kind: Secret, data: Data) -> Issued:
    secret = secrets.token_urlsafe(32)
    expires = tx.now + LIFETIMES[kind] if kind in LIFETIMES else None
    tx.keep_scratch(holder, kind, [_digest(secret)], data, expires=expires)
    return Issued(token_id(_digest(secret)), secret)


def _redeem(tx: Writer, kind: Secret, secret: str) -> str:
    found = tx.find_scratch(kind, _digest(secret), tx.now)
    if found is None:
        raise _spent()
    tx.drop_scratch(found[0], kind, _digest(secret))
    return found[0]


def _spent() -> NotFound:
    return NotFound(_("That link does not work. It has been used, or has expired. Ask for a new one."))


def _set_password(tx: Writer, person: str, password_hash: str) -> None:
    tx.keep_scratch(person, _ACCOUNT, ["password"], {"hash": password_hash})


def _end_secrets(
    tx: Writer, holder: str, *, kinds: tuple[Secret, ...] = tuple(Secret), but: str = ""
) -> None:
    for kind in kinds:
        for digest in tx.all_scratch(holder, kind).keys() - {but}:
            tx.drop_scratch(holder, kind, digest)
