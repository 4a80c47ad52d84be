"""The operations that need a server: those that take a password or a link's secret, and those it limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from arena.core.operations import SILENT, Form, operation
from arena.errors import NotAllowed, NotFound, NotSignedIn
from arena.features.accounts import actions as accounts
from arena.features.accounts.actions import Secret
from arena.features.hosting import joining
from arena.features.mail import addresses, resets
from arena.features.mail.settings import mail_is_on, require_mail
from arena.features.moderation import erasure
from arena.messages import N_, _
from arena.web.security import passwords
from arena.web.visit import Visit

_PASSWORD_SET = Form(N_("Your password is set. Other logins and tokens have ended."))
_RESET_REQUESTED = Form(N_("If an account has that address, a link is on its way to it."))


@operation(form=SILENT, writes=True, entrance=True)
def sign_up(visit: Visit, name: str, password: str | None = None) -> str:
    """Take a name that nobody has. Without a password you are a guest, and can set one later."""
    return accounts.sign_up(visit.me_once, name, passwords.hashed(password) if password else None)


@operation(form=SILENT, writes=True, entrance=True)
def sign_in(visit: Visit, name: str, password: str) -> str:
    """Prove who you are with your password."""
    if person := _whose_password(visit, name, password):
        return person
    if mail_is_on():
        raise NotSignedIn(_("That name and password do not match."))
    raise NotSignedIn(_("That name and password do not match. The operator can give you a reset link."))


@operation(form=_PASSWORD_SET, writes=True, entrance=True)
def reset_password(visit: Visit, secret: str, password: str) -> str:
    """Set a new password with a reset link's secret. All logins and tokens end."""
    with guessing(visit):
        accounts.require_working_link(visit.me, Secret.RESET, secret)
        return accounts.reset_password(visit.me_once, secret, passwords.hashed(password))


@operation(form=Form(N_("You are now an operator of this server.")), writes=True, entrance=True)
def become_operator(visit: Visit, secret: str, name: str = "", password: str = "") -> str:
    """Use the one-time link that the server printed: as yourself, or with a new name and password."""
    with guessing(visit):
        password_hash = None if visit.identity else passwords.hashed(password)
        return accounts.become_operator(visit.me_once, secret, name, password_hash)


@operation(form=_PASSWORD_SET, writes=True)
def set_password(visit: Visit, password: str, current: str = "") -> None:
    """Keep a guest account, or change your password. Your other logins and tokens end."""
    me = visit.require_name()
    if not me.is_guest and _whose_password(visit, me.name, current) != me.person:
        raise NotAllowed(_("That is not your present password."))
    accounts.set_password(visit.me_once, passwords.hashed(password), visit.secret)


@operation(form=SILENT, writes=True)
def acknowledge_returns(visit: Visit) -> None:
    """Stop this login from being told that your slip was used on another device."""
    accounts.acknowledge_returns(visit.me_once, visit.kind or Secret.LOGIN, visit.secret)


@operation(form=_RESET_REQUESTED, writes=True, needs_login=False)
def request_reset(visit: Visit, address: str) -> None:
    """Have a reset link mailed to an account's verified address. The reply is the same for any address."""
    visit.site.throttles.mails_by_address.check(visit.address)
    resets.request_reset(visit.me_once, address)
    visit.site.throttles.mails_by_address.note(visit.address)


@operation(form=Form(N_("Your address is confirmed.")), writes=True, needs_login=False)
def confirm_mail(visit: Visit, secret: str, frequency: str | None = None) -> None:
    """Verify an address with the secret in its link. `frequency` is as for `set_digest`."""
    require_mail()
    with guessing(visit):
        addresses.confirm_address(visit.me_once, secret, frequency)


def set_mail(visit: Visit, address: str) -> None:
    visit.site.throttles.mails_by_address.check(visit.address)
    addresses.set_mail(visit.me_once, address)
    visit.site.throttles.mails_by_address.note(visit.address)


def accept_invitation(
    visit: Visit, code: str, name: str | None = None, *, switch: bool = False
) -> joining.Joined:
    with guessing(visit):
        return joining.accept_invitation(visit.me_once, code, name, switch=switch)


def welcome(visit: Visit, code: str) -> joining.Welcome:
    with guessing(visit):
        return joining.welcome(visit.me, code)


def erase_myself(visit: Visit, name: str) -> erasure.Erasure:
    visit.site.throttles.erasures_by_address.spend(visit.address)
    return erasure.erase_myself(visit.me_once, name)


# The server calls each of these in place of the operation of the same name.
THROTTLED: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (accept_invitation, welcome, erase_myself, set_mail)
}


def _whose_password(visit: Visit, name: str, password: str) -> str | None:
    person, password_hash = accounts.stored_password(visit.me, name) or (None, None)
    # By person, since many spellings of a name lead to one.
    throttles, whose = visit.site.throttles, person or f"name {name}"
    limits = (
        (throttles.wrong_passwords_by_pair, f"{visit.address} {whose}"),
        (throttles.wrong_passwords_by_name, whose),
    )
    for throttle, key in limits:
        throttle.check(key)
    if passwords.matches(password, password_hash):
        return person
    for throttle, key in limits:
        throttle.note(key)
    return None


@contextmanager
def guessing(visit: Visit) -> Iterator[None]:
    wrong_codes = visit.site.throttles.wrong_codes_by_address
    wrong_codes.check(visit.address)
    try:
        yield
    except NotFound:
        wrong_codes.note(visit.address)
        raise
