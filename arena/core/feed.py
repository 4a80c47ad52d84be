"""The one way to do work after a write: read the feed on from a position.

A `Consumer` stores its position. A `Projection` is a consumer that keeps derived rows.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from arena.core.limits import PAGE
from arena.scaffold import Data, Event, Reader, Store, Writer
from arena.scaffold.derived import Derived

WHOLE_STORE = ""
_TOPIC = "feed position"


class Backlog(NamedTuple):
    """The events up to `cursor`. They are None where there was no position to go on from."""

    events: list[Event] | None
    cursor: str


def read_on(tx: Reader, scope: str, cursor: str | None, *, private: bool = False) -> Backlog:
    """A cursor is unknown to a store that has been put back to a time before it."""
    if cursor == tx.moment(scope):
        return Backlog([], cursor)
    events: list[Event] = []
    while cursor is not None and (more := tx.events(scope, cursor, PAGE, private=private)) is not None:
        events += more
        cursor = more[-1].id if more else cursor
        if len(more) < PAGE:
            return Backlog(events, cursor)
    return Backlog(None, tx.moment(scope))


class Consumer:
    """Its position is a cursor, with whatever else it must remember. Any number may run under one name."""

    def __init__(self, name: str, *, private: bool = False) -> None:
        self._name, self._private = name, private

    def position(self, tx: Reader, scope: str) -> Data:
        return tx.scratch(scope, _TOPIC, self._name) or {}

    def read(self, tx: Reader, scope: str) -> tuple[Data, Backlog]:
        position = self.position(tx, scope)
        return position, read_on(tx, scope, position.get("cursor"), private=self._private)

    def advance(self, tx: Writer, scope: str, before: Data, after: Data) -> bool:
        """False if another has moved the position meanwhile."""
        if self.position(tx, scope) != before:
            return False
        tx.keep_scratch(scope, _TOPIC, [self._name], after)
        return True


Update = Callable[[Reader, Derived, str, list[Event] | None], None]


class Projection(Consumer):
    """`update` works out again whatever some events were about, or everything if there is no position.

    It may be given an event twice. A reader applies the backlog in memory, so it sees its own snapshot
    however far behind the stored rows are, and no action has to keep them in its own transaction.
    """

    def __init__(self, name: str, update: Update, *, whole_store: bool = False) -> None:
        super().__init__(name, private=whole_store)
        self._update, self._whole_store = update, whole_store
        PROJECTIONS.append(self)

    def rows(self, tx: Reader, scope: str = WHOLE_STORE) -> Derived:
        if (self, scope) not in tx.local:
            rows, save = self._caught_up(tx, scope)
            tx.local[self, scope] = rows
            if save:
                tx.after_commit.append(lambda store: store.write_if_free(save))
        found: Derived = tx.local[self, scope]
        return found

    def catch_up(self, store: Store, debate: str) -> None:
        store.read(partial(self.rows, scope=WHOLE_STORE if self._whole_store else debate))

    def rebuild(self, store: Store, scope: str = WHOLE_STORE) -> None:
        """Writers are not kept waiting while it is worked out."""

        def afresh(tx: Reader) -> tuple[Derived, str]:
            self._update(tx, rows := Derived(tx, scope, afresh=True), scope, None)
            return rows, tx.moment(scope)

        def replace(tx: Writer) -> None:
            tx.keep_scratch(scope, _TOPIC, [self._name], {"cursor": cursor, "rebuilt": tx.issue_id("")})
            rows.save(tx)

        rows, cursor = store.read(afresh)
        store.write(replace, serializable=False)

    def _caught_up(self, tx: Reader, scope: str) -> tuple[Derived, Callable[[Writer], None] | None]:
        position, (events, cursor) = self.read(tx, scope)
        rows = Derived(tx, scope, afresh=events is None)
        visible = None if events is None else events + tx.unsettled_events(scope, private=self._private)
        if visible != []:
            self._update(tx, rows, scope, visible)

        def save(writer: Writer) -> None:
            if self.advance(writer, scope, position, {"cursor": cursor}):
                rows.save(writer)

        return rows, save if cursor and events != [] else None


PROJECTIONS: list[Projection] = []


def catch_up_after(tx: Writer, debate: str) -> None:
    """So that no backlog grows long for want of a reader."""
    tx.after_commit += (partial(projection.catch_up, debate=debate) for projection in PROJECTIONS)
