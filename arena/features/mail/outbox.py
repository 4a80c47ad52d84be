"""The outbox. It holds what is to be sent and to whom; the words and links are made only at the sending.

A server takes a lease on a mail and renews it while it sends, so no other sends it unless that one dies.
"""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from arena.features.mail.quotas import DAY
from arena.scaffold import Reader, Writer
from arena.scaffold.scratch_queue import Queued, ScratchQueue

WAITING, FAILED = ScratchQueue("outbox"), ScratchQueue("failed mail")
LEASE_SECONDS = 45

_LEASE = "mail lease"
_FIRST_RETRY = 5_000
_LONGEST_RETRY_IF_BROKEN_OFF, _LONGEST_RETRY = 50_000, 1_800_000
_GIVE_UP_AFTER, _FAILED_KEPT = 5 * DAY, 30 * DAY
# More than the servers that may be sending at one moment.
_LOOK_AHEAD = 64


class Purpose(StrEnum):
    VERIFICATION = "verification"
    ADDRESS_CHANGED = "address_changed"
    RESET = "reset"
    DIGEST = "digest"
    INVITATION = "invitation"
    TEST = "test"


class Failure(StrEnum):
    """An outage comes before the mail is offered. A server that broke off may have done so because of it."""

    OUTAGE = "outage"
    BROKEN_OFF = "broken off"
    TEMPORARY = "temporary"
    PERMANENT = "permanent"


@dataclass(frozen=True)
class Mail:
    """`holder` is the person that it is for, or the invitation that a `host` sends.

    Without an `address`, it goes to the holder's verified one. `cause` is why the last try failed.
    """

    holder: str
    key: str
    id: str
    purpose: str
    language: str
    since: int
    address: str | None = None
    host: str | None = None
    tries: int = 0
    cause: str | None = None
    deferred_since: int | None = None

    @classmethod
    def of(cls, row: Queued) -> "Mail":
        return cls(row.holder, row.key, **row.data)


def enqueue(
    tx: Writer,
    holder: str,
    purpose: Purpose,
    language: str,
    address: str | None = None,
    host: str | None = None,
) -> None:
    """It replaces the holder's earlier mail of this purpose, but a warning is never taken back."""
    if purpose != Purpose.ADDRESS_CHANGED:
        cancel(tx, holder, [purpose])
    # Someone is waiting for each of the others, so they go before a long run of these.
    head_start = 0 if purpose in (Purpose.DIGEST, Purpose.INVITATION) else DAY
    mail = Mail(holder, "", secrets.token_hex(16), purpose, language, tx.now, address, host)
    _put(tx, WAITING, mail, tx.now - head_start)


def cancel(tx: Writer, holder: str, purposes: Collection[Purpose]) -> None:
    for queue in (WAITING, FAILED):
        for mail in mails_in(tx, queue, holder):
            if mail.purpose in purposes:
                queue.remove(tx, holder, mail.key)


def cancel_all_to(tx: Writer, address: str) -> None:
    """For an erasure: a host may have typed the address too."""
    for queue in (WAITING, FAILED):
        for mail in map(Mail.of, queue.due(tx)):
            if mail.purpose == Purpose.INVITATION and str(mail.address).lower() == address.lower():
                tx.drop_all_scratch(mail.holder)


def mails_in(tx: Reader, queue: ScratchQueue, *holders: str) -> list[Mail]:
    return [Mail.of(row) for row in queue.held_by(tx, *holders)]


def next_due(tx: Reader, now: int) -> Mail | None:
    due = [Mail.of(row) for row in WAITING.due(tx, now, _LOOK_AHEAD)]
    leased = tx.unexpired_scratch(_LEASE, [mail.id for mail in due], now)
    return next((mail for mail in due if mail.id not in leased), None)


def lease_next(tx: Writer) -> Mail | None:
    if mail := next_due(tx, tx.now):
        renew_lease(tx, mail)
    return mail


def renew_lease(tx: Writer, mail: Mail) -> None:
    tx.keep_scratch("", _LEASE, [mail.id], {}, expires=tx.now + 1000 * LEASE_SECONDS)


def is_waiting(tx: Reader, mail: Mail) -> bool:
    return WAITING.has(tx, mail.holder, mail.key)


def finish(tx: Writer, mail: Mail) -> bool:
    """False if it was cancelled meanwhile, or erased. Then nothing more may be kept of it."""
    tx.drop_scratch("", _LEASE, mail.id)
    return WAITING.remove(tx, mail.holder, mail.key)


def note_failure(tx: Writer, mail: Mail, failure: Failure, cause: str) -> None:
    """No outage, however long, makes a mail fail for good."""
    if not finish(tx, mail):
        return
    deferred = (mail.deferred_since or tx.now) if failure == Failure.TEMPORARY else None
    tried = replace(mail, tries=mail.tries + 1, cause=cause, deferred_since=deferred)
    if failure == Failure.PERMANENT or (deferred and tx.now - deferred > _GIVE_UP_AFTER):
        _put(tx, FAILED, tried, tx.now, expires=tx.now + _FAILED_KEPT)
    elif failure == Failure.OUTAGE:
        # It keeps its place. The sender itself waits.
        _put(tx, WAITING, tried, Queued(mail.holder, mail.key, {}).due)
    else:
        longest = _LONGEST_RETRY_IF_BROKEN_OFF if failure == Failure.BROKEN_OFF else _LONGEST_RETRY
        _put(tx, WAITING, tried, tx.now + min(longest, _FIRST_RETRY << min(mail.tries, 20)))


def retry_failed(tx: Writer) -> None:
    for mail in map(Mail.of, FAILED.due(tx)):
        FAILED.remove(tx, mail.holder, mail.key)
        _put(tx, WAITING, replace(mail, tries=0, deferred_since=None), tx.now)


def _put(tx: Writer, queue: ScratchQueue, mail: Mail, due: int, expires: int | None = None) -> None:
    data = {name: value for name, value in vars(mail).items() if name not in ("holder", "key")}
    queue.add(tx, mail.holder, due, data, name=mail.id, expires=expires)
