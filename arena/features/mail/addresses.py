"""A person's address: giving it, verifying it, and taking it back. Only they are ever shown it."""

import secrets
from dataclasses import dataclass

from arena.core import permissions
from arena.core.context import ReadContext, WriteContext, action, view
from arena.core.operations import Form, operation
from arena.errors import NotSignedIn, WrongState
from arena.features.accounts.actions import Secret, digest_of, end_mailed_reset_links, require_working_link
from arena.features.mail import outbox, quotas, subscriptions
from arena.features.mail.outbox import Purpose
from arena.features.mail.settings import mail_is_on, require_mail
from arena.features.mail.syntax import address_key, checked_address, mailbox_key
from arena.messages import N_, _
from arena.scaffold import Data, Reader, Writer

_TOPIC, _VERIFIED = "mail", "verified"
# An address that waits to be confirmed is kept with its links, so that a new password ends both.
_LINKS, _UNVERIFIED = Secret.NEW_ADDRESS, "unverified"
_BY_ADDRESS, _USED_LINK, _STOP_LINK = "mail address", "mail confirmed", "mail stop"
_LINK_LIFETIME = 7 * quotas.DAY


@dataclass(frozen=True)
class Mailing:
    """`address` is verified, and `unverified` waits for its link to be opened.

    `digest` is None until they have chosen. `undelivered` says that a mail to them failed for good.
    After an entry by a slip, an address from before still works, but is not shown: `has_earlier_address`.
    """

    address: str | None
    unverified: str | None
    digest: str | None
    undelivered: bool
    has_earlier_address: bool


@operation()
@view
def mail(ctx: ReadContext) -> Mailing:
    """Your mail address, and the digest that you chose."""
    require_mail()
    permissions.require_whole_account(ctx)
    if ctx.me is None:
        raise NotSignedIn(_("Sign in, or choose a name, to do that."))
    verified, unverified = _own(ctx).get("address"), _unverified(ctx.tx, ctx.me)
    digest = subscriptions.frequency_of(ctx.tx, ctx.me) if verified else None
    failed = {each.purpose for each in outbox.mails_in(ctx.tx, outbox.FAILED, ctx.me)}
    is_hidden = verified_of(ctx.tx, ctx.me) is not None and not verified
    return Mailing(verified, unverified, digest, bool(failed - {Purpose.ADDRESS_CHANGED}), is_hidden)


@view
def could_get_digests(ctx: ReadContext) -> bool:
    """Whether they have yet to choose, or to decline."""
    is_possible = mail_is_on() and ctx.me and not ctx.session.confined_to
    return bool(is_possible) and subscriptions.frequency_of(ctx.tx, str(ctx.me)) is None


@operation(form=Form(N_("A mail is on its way. Open the link in it to confirm the address.")))
@action
def set_mail(ctx: WriteContext, address: str) -> None:
    """Give your mail address. It is sent a link, and nothing else until that has been confirmed."""
    require_mail()
    permissions.require_whole_account(ctx)
    tx, me, address = ctx.tx, ctx.person, checked_address(address)
    if address == _own(ctx).get("address"):
        raise WrongState(_("That address is confirmed already."))
    if not quotas.VERIFICATIONS_BY_PERSON.spend(tx, me):
        raise WrongState(_("You have asked for too many of these mails today. Try again tomorrow."))
    if not quotas.VERIFICATIONS_TO_ADDRESS.spend(tx, mailbox_key(address)):
        raise WrongState(_("That address was sent too many of these mails today. Try again tomorrow."))
    if address != _unverified(tx, me):
        _drop_unverified(tx, me)
    tx.keep_scratch(me, _LINKS, [_UNVERIFIED], {"address": address})
    outbox.enqueue(tx, me, Purpose.VERIFICATION, ctx.session.language, address)


@operation(form=Form(N_("Your address is removed.")))
@action
def remove_mail(ctx: WriteContext) -> None:
    """Remove your mail address, and with it your digest."""
    permissions.require_whole_account(ctx)
    _drop_unverified(ctx.tx, ctx.person)
    _drop_verified(ctx.tx, ctx.person)
    subscriptions.forget(ctx.tx, ctx.person)


@operation()
@action
def set_digest(ctx: WriteContext, frequency: str) -> None:
    """Choose a "daily" or "weekly" digest, or "none". It comes in the language of this request."""
    require_mail()
    permissions.require_whole_account(ctx)
    if not _own(ctx):
        raise WrongState(_("First give a mail address, and confirm it."))
    subscriptions.choose(ctx.tx, ctx.person, frequency)
    _keep_language(ctx)


@action
def follow_language(ctx: WriteContext) -> None:
    """For someone who has just switched the pages' language."""
    if not ctx.session.confined_to:
        _keep_language(ctx)


def _keep_language(ctx: WriteContext) -> None:
    if verified := _own(ctx):
        ctx.tx.keep_scratch(ctx.person, _TOPIC, [_VERIFIED], verified | {"language": ctx.session.language})


def issue_verification(tx: Writer, waiting: outbox.Mail) -> str | None:
    """The link's secret, if it is still wanted. Its lifetime starts now: an outage may have been long."""
    if _unverified(tx, waiting.holder) != waiting.address:
        return None
    secret, expires = secrets.token_urlsafe(32), tx.now + _LINK_LIFETIME
    entry = {"address": waiting.address, "language": waiting.language, "at": waiting.since}
    tx.keep_scratch(waiting.holder, _LINKS, [_UNVERIFIED, digest_of(secret)], entry, expires=expires)
    return secret


@view
def to_confirm(ctx: ReadContext, secret: str) -> tuple[str, str] | None:
    """The name and the address that a link would join. None if it has done so."""
    if ctx.tx.find_scratch(_USED_LINK, digest_of(secret), ctx.session.store.clock()):
        return None
    person, entry = require_working_link(ctx, _LINKS, secret)
    return str(ctx.tx.names([person])[person]), entry["address"]


@action
def confirm_address(ctx: WriteContext, secret: str, frequency: str | None = None) -> None:
    tx, (person, entry) = ctx.tx, require_working_link(ctx, _LINKS, secret)
    # Every digest repeats it, so it cannot be hashed. All that it can do is stop them.
    stop = (verified_of(tx, person) or {}).get("stop") or secrets.token_urlsafe(32)
    links = tx.all_scratch(person, _LINKS).keys() - {_UNVERIFIED}
    _drop_unverified(tx, person)
    _drop_verified(tx, person, successor=entry["address"])
    tx.keep_scratch(person, _USED_LINK, links, {}, expires=tx.now + _LINK_LIFETIME)
    tx.keep_scratch(person, _TOPIC, [_VERIFIED], entry | {"stop": stop})
    tx.keep_scratch(person, _STOP_LINK, [digest_of(stop)], {})
    tx.keep_scratch(person, _BY_ADDRESS, [address_key(entry["address"])], {})
    if frequency is not None:
        subscriptions.choose(tx, person, frequency)


@view
def gets_digest(ctx: ReadContext, secret: str) -> bool:
    person, _data = require_working_link(ctx, _STOP_LINK, secret)
    return subscriptions.frequency_of(ctx.tx, person) in subscriptions.PERIODS


@action
def stop_digest(ctx: WriteContext, secret: str) -> None:
    person, _data = require_working_link(ctx, _STOP_LINK, secret)
    subscriptions.choose(ctx.tx, person, subscriptions.Frequency.NONE)


def verified_of(tx: Reader, person: str) -> Data | None:
    """Their `address`, the `language` of their mail, and the secret that will `stop` their digest."""
    return tx.scratch(person, _TOPIC, _VERIFIED)


def owners_of(tx: Reader, key: str) -> list[str]:
    """Several accounts may share an address. Refusing the second would tell that there is a first."""
    return tx.scratch_holders(_BY_ADDRESS, key)


def erase_copies(tx: Writer, person: str) -> None:
    """What the person holds goes with their name. This is for what others hold."""
    if entry := verified_of(tx, person):
        outbox.cancel_all_to(tx, entry["address"])


def _unverified(tx: Reader, person: str) -> str | None:
    return (tx.scratch(person, _LINKS, _UNVERIFIED) or {}).get("address")


def _own(ctx: ReadContext) -> Data:
    """Whoever took the account over by a slip is not shown what was given before."""
    entry = verified_of(ctx.tx, str(ctx.me))
    return entry if entry and entry["at"] >= ctx.session.since else {}


def _drop_unverified(tx: Writer, person: str) -> None:
    tx.drop_all_scratch(person, _LINKS)
    outbox.cancel(tx, person, [Purpose.VERIFICATION])


def _drop_verified(tx: Writer, person: str, successor: str = "") -> None:
    """An address can reset the password, so its owner has to hear that it no longer does."""
    before = verified_of(tx, person)
    if before and mail_is_on() and before["address"].lower() != successor.lower():
        outbox.enqueue(tx, person, Purpose.ADDRESS_CHANGED, before["language"], before["address"])
    tx.drop_scratch(person, _TOPIC, _VERIFIED)
    for topic in (_BY_ADDRESS, _USED_LINK, _STOP_LINK):
        tx.drop_all_scratch(person, topic)
    end_mailed_reset_links(tx, person)
    outbox.cancel(tx, person, [Purpose.RESET, Purpose.DIGEST, Purpose.TEST])
