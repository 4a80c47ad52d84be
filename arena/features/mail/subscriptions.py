"""Who has chosen a digest, when their next one is due, and what the earlier ones held."""

from collections.abc import Collection
from enum import StrEnum

from arena.core.limits import one_of
from arena.features.mail import outbox
from arena.features.mail.quotas import DAY
from arena.scaffold import Reader, Writer
from arena.scaffold.scratch_queue import Queued, ScratchQueue

_TOPIC, _MAILED = "digest", "mailed"
_CHOICE, _LAST = "choice", "last"


class Frequency(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    NONE = "none"


PERIODS: dict[str, int] = {Frequency.DAILY: DAY, Frequency.WEEKLY: 7 * DAY}
SCHEDULE = ScratchQueue("digest due")


def frequency_of(tx: Reader, person: str) -> str | None:
    chosen = tx.scratch(person, _TOPIC, _CHOICE)
    return chosen["frequency"] if chosen else None


def choose(tx: Writer, person: str, frequency: str) -> None:
    """Digests come at the time of day at which they were chosen, so no time zone is needed."""
    if (frequency := one_of(frequency, Frequency)) == frequency_of(tx, person):
        return
    if frequency in PERIODS:
        SCHEDULE.clear(tx, person)
        SCHEDULE.add(tx, person, tx.now + PERIODS[frequency], {"period": PERIODS[frequency]})
    else:
        forget(tx, person)
    tx.keep_scratch(person, _TOPIC, [_CHOICE], {"frequency": frequency})


def forget(tx: Writer, person: str) -> None:
    SCHEDULE.clear(tx, person)
    outbox.cancel(tx, person, [outbox.Purpose.DIGEST])
    for topic in (_TOPIC, _MAILED):
        tx.drop_all_scratch(person, topic)


def reschedule(tx: Writer, slot: Queued) -> None:
    """Times that passed while no server ran are not made up for."""
    period = slot.data["period"]
    SCHEDULE.remove(tx, slot.holder, slot.key)
    SCHEDULE.add(tx, slot.holder, tx.now + period - (tx.now - slot.due) % period, slot.data)


def last_digest_at(tx: Reader, person: str) -> int | None:
    last = tx.scratch(person, _TOPIC, _LAST)
    return last["at"] if last else None


def already_mailed(tx: Reader, person: str) -> set[str]:
    return set(tx.all_scratch(person, _MAILED))


def note_digest(tx: Writer, person: str, at: int, held: Collection[str]) -> None:
    """Mailing marks nothing as read: the inbox keeps its items until they are opened."""
    tx.keep_scratch(person, _TOPIC, [_LAST], {"at": at})
    tx.add_scratch(person, _MAILED, held, {})
