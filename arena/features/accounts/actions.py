"""Names, passwords, logins and one-time links. Only the name is in the record.

Passwords arrive already hashed, and secrets are kept only as digests.
"""

import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from hashlib import sha256

from arena.core import limits, permissions
from arena.core.access import circles_touched
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.names import account_named
from arena.core.operations import SHOWN_ONCE, operation
from arena.errors import NotAllowed, NotFound, WrongState
from arena.features.accounts.names import person_on_server, register
from arena.features.operating.operators import ACCOUNT
from arena.features.operating.policy import MAY_ASK, require_may_sign_up
from arena.messages import _
from arena.scaffold import Data, Reader, Writer

MAILED_RESET_HOURS = 2

_HOUR = 3_600_000
_DAY = 24 * _HOUR
_NOBODY = ""
_MOST_TOKENS = 50
_MOST_RETURNS = 20


class Secret(StrEnum):
    LOGIN = "login"
    TOKEN = "token"
    SLIP = "slip"
    RESET = "reset"
    OPERATOR_LINK = "operator link"
    NEW_ADDRESS = "new address"


# A token lasts until it is revoked.
LIFETIMES = {Secret.LOGIN: 180 * _DAY, Secret.RESET: 2 * _DAY, Secret.OPERATOR_LINK: _DAY}


@dataclass(frozen=True)
class Identity:
    """A guest has no password yet, and so no way back in but a slip.

    `confined_to` and `since` are as for a session. `returns` are the times at which others have come back by
    this person's slip since this login began, until they have been told.
    """

    person: str
    name: str
    is_guest: bool
    is_operator: bool
    confined_to: str | None = None
    since: int = 0
    returns: tuple[int, ...] = ()


@dataclass(frozen=True)
class Issued:
    """The `secret` is shown once. Only its digest is stored, and its `id` is part of that."""

    id: str
    secret: str


def identify(tx: Reader, kind: Secret, secret: str, now: int) -> Identity | None:
    found = tx.holder_of(kind, digest_of(secret), now, ACCOUNT)
    return _identity(*found) if found else None


@view
def stored_password(ctx: ReadContext, name: str) -> tuple[str, str] | None:
    """The person with this name, and their password's hash. A name made on the command line has none."""
    person = account_named(ctx.tx, name)
    kept = ctx.tx.scratch(person, ACCOUNT, "password") if person else None
    return (person, kept["hash"]) if person and kept else None


@view
def has_operator(ctx: ReadContext) -> bool:
    return ctx.tx.find_scratch(ACCOUNT, "operator", 0) is not None


@action
def sign_up(ctx: WriteContext, name: str, password_hash: str | None) -> str:
    """Take a name that nobody has. Without a password, as a guest. Returns the person."""
    require_may_sign_up(ctx)
    register(ctx, name)
    if password_hash:
        _set_password(ctx.tx, ctx.person, password_hash)
    return ctx.person


@action
def start_login(
    ctx: WriteContext, person: str, kind: Secret, label: str = "", circle: str | None = None
) -> Issued:
    """For a server that has just seen proof of who this is: a slip to one `circle`, or better."""
    return _start_login(ctx, person, kind, label, circle)


@operation(form=SHOWN_ONCE)
@action
def make_token(ctx: WriteContext, label: str = "") -> Issued:
    """Make an API token. Its secret is shown this once."""
    permissions.require_whole_account(ctx)
    return _start_login(ctx, ctx.person, Secret.TOKEN, label)


def _start_login(
    ctx: WriteContext, person: str, kind: Secret, label: str, circle: str | None = None
) -> Issued:
    ctx.tx.drop_expired_scratch()
    if kind == Secret.TOKEN and len(ctx.tx.all_scratch(person, kind)) >= _MOST_TOKENS:
        raise WrongState(_("You have {most} tokens. Revoke one first.", most=_MOST_TOKENS))
    label = label and limits.checked_text(label, _("The label"), limits.NAME)
    return _issue(ctx.tx, person, kind, {"label": label, "at": ctx.tx.now, "circle": circle})


@action
def end_login(ctx: WriteContext, secret: str) -> None:
    ctx.tx.drop_scratch(ctx.person, Secret.LOGIN, digest_of(secret))


@operation()
@action
def revoke_token(ctx: WriteContext, token: str) -> str:
    """Stop one of your API tokens from working."""
    permissions.require_whole_account(ctx)
    for digest in ctx.tx.all_scratch(ctx.person, Secret.TOKEN):
        if token_id(digest) == token:
            ctx.tx.drop_scratch(ctx.person, Secret.TOKEN, digest)
            return token
    raise NotFound(_("You have no such token."), limits.excerpt(token))


@action
def set_password(ctx: WriteContext, password_hash: str, keep_secret: str) -> None:
    """Every login, token and slip ends but the one in use."""
    kinds = set(Secret)
    if circle := ctx.session.confined_to:
        _lift_confinement(ctx, circle, digest_of(keep_secret))
    elif is_guest(ctx.tx, ctx.person):
        # A newcomer gives an address and a password on one page, in either order.
        kinds.remove(Secret.NEW_ADDRESS)
    _set_password(ctx.tx, ctx.person, password_hash)
    _end_secrets(ctx.tx, ctx.person, kinds=sorted(kinds), but=digest_of(keep_secret))


def _lift_confinement(ctx: WriteContext, circle: str, digest: str) -> None:
    """This may be a host with a slip. So there must be nothing else to open, and what was hidden stays so."""
    tx, me = ctx.tx, ctx.person
    if tx.all_scratch(me, ACCOUNT).keys() & {"operator", MAY_ASK} or circles_touched(tx, me) - {circle}:
        raise NotAllowed(
            _(
                "This account is used elsewhere on this server too, which a slip does not open."
                " Set the password where you first joined, or ask the operator for a reset link."
            )
        )
    tx.keep_scratch(me, ACCOUNT, ["since"], {"at": ctx.session.since})
    for kind in (Secret.LOGIN, Secret.TOKEN):
        if login := tx.scratch(me, kind, digest):
            _change_login(tx, me, kind, digest, login | {"circle": None})


def note_return(tx: Writer, person: str, circle: str) -> None:
    earlier = tx.scratch(person, ACCOUNT, "returns") or {"each": []}
    tx.keep_scratch(
        person, ACCOUNT, ["returns"], {"each": [*earlier["each"], [tx.now, circle]][-_MOST_RETURNS:]}
    )


@action
def acknowledge_returns(ctx: WriteContext, kind: Secret, secret: str) -> None:
    """For this login alone, or whoever came in could keep it from the person."""
    if login := ctx.tx.scratch(ctx.person, kind, digest_of(secret)):
        _change_login(ctx.tx, ctx.person, kind, digest_of(secret), login | {"told": ctx.tx.now})


def returns_of(ctx: ReadContext) -> list[int]:
    """When someone came back by this person's slips."""
    return _returns(ctx.tx.all_scratch(str(ctx.me), ACCOUNT), ctx.session.confined_to)


def _returns(account: Mapping[str, Data], confined_to: str | None) -> list[int]:
    return [at for at, circle in account.get("returns", {}).get("each", ()) if confined_to in (None, circle)]


def _change_login(tx: Writer, person: str, kind: Secret, digest: str, data: Data) -> None:
    expires = data["at"] + LIFETIMES[kind] if kind in LIFETIMES else None
    tx.keep_scratch(person, kind, [digest], data, expires=expires)


@operation(form=SHOWN_ONCE)
@action
def make_reset_link(ctx: WriteContext, name: str) -> Issued:
    """Operator: let someone set a new password. It works once, for two days."""
    permissions.require_operator(ctx)
    person = person_on_server(ctx, name)
    if person is None:
        raise NotFound(_("Nobody here is named {name}.", name=name))
    _end_secrets(ctx.tx, person, kinds=(Secret.RESET,))
    return _issue(ctx.tx, person, Secret.RESET, {})


def issue_mailed_reset_link(tx: Writer, person: str) -> str:
    """Earlier ones go on working: a stranger can ask for another at any time."""
    return _issue(tx, person, Secret.RESET, {"mailed": True}, MAILED_RESET_HOURS * _HOUR).secret


def end_mailed_reset_links(tx: Writer, person: str) -> None:
    for digest, link in tx.all_scratch(person, Secret.RESET).items():
        if link.get("mailed"):
            tx.drop_scratch(person, Secret.RESET, digest)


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
    permissions.require_whole_account(ctx)
    _redeem(ctx.tx, Secret.OPERATOR_LINK, secret)
    if ctx.me is None:
        register(ctx, name)
        _set_password(ctx.tx, ctx.person, str(password_hash))
    ctx.tx.keep_scratch(ctx.person, ACCOUNT, ["operator"], {})
    return ctx.person


@view
def require_working_link(ctx: ReadContext, kind: str, secret: str) -> tuple[str, Data]:
    """Its holder, and what was kept with it."""
    if found := ctx.tx.find_scratch(kind, digest_of(secret), ctx.session.store.clock()):
        return found
    raise _spent()


def identity_of(ctx: ReadContext, person: str) -> Identity | None:
    name = ctx.tx.names([person]).get(person)
    return _identity(person, name, {}, ctx.tx.all_scratch(person, ACCOUNT)) if name else None


def guests_among(tx: Reader, people: Collection[str]) -> set[str]:
    """An erased person is none."""
    named = {person for person, name in tx.names(people).items() if name}
    return named - tx.holders_among(named, ACCOUNT, "password")


def is_guest(tx: Reader, person: str) -> bool:
    return bool(guests_among(tx, [person]))


def _identity(person: str, name: str, login: Data, account: Mapping[str, Data]) -> Identity:
    circle, began = login.get("circle"), int(login.get("at", 0))
    told = int(login.get("told", began))
    return Identity(
        person,
        name,
        is_guest="password" not in account,
        is_operator="operator" in account and not circle,
        confined_to=circle,
        since=began if circle else account.get("since", {}).get("at", 0),
        returns=tuple(at for at in _returns(account, circle) if at > told),
    )


def token_id(digest: str) -> str:
    return digest[:12]


def digest_of(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _issue(tx: Writer, holder: str, kind: Secret, data: Data, lifetime: int | None = None) -> Issued:
    secret, lifetime = secrets.token_urlsafe(32), lifetime or LIFETIMES.get(kind)
    expires = tx.now + lifetime if lifetime else None
    tx.keep_scratch(holder, kind, [digest_of(secret)], data, expires=expires)
    return Issued(token_id(digest_of(secret)), secret)


def _redeem(tx: Writer, kind: Secret, secret: str) -> str:
    found = tx.find_scratch(kind, digest_of(secret), tx.now)
    if found is None:
        raise _spent()
    tx.drop_scratch(found[0], kind, digest_of(secret))
    return found[0]


def _spent() -> NotFound:
    return NotFound(_("That link does not work. It has been used, or has expired. Ask for a new one."))


def _set_password(tx: Writer, person: str, password_hash: str) -> None:
    tx.keep_scratch(person, ACCOUNT, ["password"], {"hash": password_hash})


def _end_secrets(
    tx: Writer, holder: str, *, kinds: Collection[Secret] = tuple(Secret), but: str = ""
) -> None:
    for kind in kinds:
        for digest in tx.all_scratch(holder, kind).keys() - {but}:
            tx.drop_scratch(holder, kind, digest)
