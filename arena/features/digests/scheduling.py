"""Feeding the outbox: the feed says where something has happened, and the schedule whose digest is due."""

from arena.core.feed import WHOLE_STORE, Consumer
from arena.features.mail import outbox
from arena.features.mail.addresses import verified_of
from arena.features.mail.subscriptions import SCHEDULE, reschedule
from arena.scaffold import Reader, Store, Writer

_FEED = Consumer("mail")
_TOPIC, _KEY = "digest", "active"
_AT_ONCE = 50


def digests_are_due(store: Store) -> bool:
    return bool(store.read(lambda tx: SCHEDULE.due(tx, store.clock(), 1)))


def enqueue_digests(store: Store) -> None:
    """Any number of servers may do this at once. Whether a digest holds anything shows at the sending."""
    before, (events, cursor) = store.read(lambda tx: _FEED.read(tx, WHOLE_STORE))

    def note_activity(tx: Writer) -> None:
        # Without a position, anything may have happened anywhere.
        after = before | {"cursor": cursor} | ({"lost": tx.now} if events is None else {})
        if _FEED.advance(tx, WHOLE_STORE, before, after):
            for debate in sorted({event.scope for event in events or () if event.scope and event.agent}):
                tx.keep_scratch(debate, _TOPIC, [_KEY], {"at": tx.now})

    def enqueue_due(tx: Writer) -> None:
        for slot in SCHEDULE.due(tx, tx.now, _AT_ONCE):
            reschedule(tx, slot)
            person, verified = slot.holder, verified_of(tx, slot.holder)
            waiting = {mail.purpose for mail in outbox.mails_in(tx, outbox.WAITING, person)}
            if verified and outbox.Purpose.DIGEST not in waiting:
                outbox.enqueue(tx, person, outbox.Purpose.DIGEST, verified["language"])

    if events != []:
        store.write(note_activity, serializable=False)
    if digests_are_due(store):
        store.write(enqueue_due)


def active_since(tx: Reader, debates: set[str], since: int | None) -> set[str]:
    """Those in which a person has done something in public."""
    if since is None or _FEED.position(tx, WHOLE_STORE).get("lost", 0) > since:
        return debates
    return {debate for debate in debates if (tx.scratch(debate, _TOPIC, _KEY) or {"at": 0})["at"] > since}
