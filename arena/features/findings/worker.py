"""The worker: it follows the feed, and gives a turn to each debate whose words have changed."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import NoReturn

from arena.core.feed import WHOLE_STORE, Consumer
from arena.core.vocabulary import Thing
from arena.errors import StoreError
from arena.features.findings.secretaries import chosen_comparer, why_not_compared
from arena.features.findings.turns import Secretary, begin_turn, take_turn
from arena.messages import _
from arena.scaffold import Data, Reader, Store, open_store
from arena.secretary.comparer import CannotCompare

# Every other event may have changed a debate's words, so a new kind of action is never overlooked.
_WORDLESS = ("finding_", "relation_", "poll_", "position_", "evidence_", "kind_", "reply_")
_IDLE_SECONDS = 0.5
_BREATH_SECONDS = 0.05


class Worker:
    """Any number may run on one store, and any may be killed: all their progress is in the store."""

    def __init__(self, store: Store, secretary: Secretary) -> None:
        self.version = secretary.comparer.version
        self._store = store
        self._secretary = secretary
        self._feed = Consumer(f"findings by {secretary.name}")
        self._failed: set[str] = set()

    def take_round(self, complain: Callable[[str], None]) -> bool:
        """Give each waiting debate one turn. False if none was waiting. A failed one waits for new words."""
        before, cursor, changed = self._store.read(self._changed)
        self._failed -= changed
        waiting = changed.union(before.get("waiting", ()))
        debates = random.sample(sorted(waiting - self._failed), len(waiting - self._failed))
        for debate in debates:
            try:
                if not take_turn(self._store, self._secretary, debate):
                    waiting.discard(debate)
            except CannotCompare as failure:
                self._failed.add(debate)
                complain(
                    _(
                        "The claims of {id} were not compared: {cause}",
                        id=debate,
                        cause=why_not_compared(failure),
                    )
                )
        after = {"cursor": cursor, "version": self.version, "waiting": sorted(waiting)}
        if after != before:
            self._store.write(
                lambda tx: self._feed.advance(tx, WHOLE_STORE, before, after), serializable=False
            )
        return bool(debates)

    def begin_turn(self, debate: str) -> Callable[[], bool]:
        """For the race rig, which lets others write between the reading and the rest."""
        return begin_turn(self._store, self._secretary, debate)

    def _changed(self, tx: Reader) -> tuple[Data, str, set[str]]:
        position, (events, cursor) = self._feed.read(tx, WHOLE_STORE)
        if events is None or position["version"] != self.version:
            return position, cursor, {debate.id for debate in tx.members(Thing.DEBATE)}
        scopes = {event.scope for event in events if not event.action.startswith(_WORDLESS)}
        return position, cursor, {debate.id for debate in tx.members(Thing.DEBATE, ids=scopes)}


@contextmanager
def worker_on(location: str, secretary: str) -> Iterator[Worker]:
    with closing(open_store(location, create=False)) as store:
        yield Worker(store, Secretary(secretary, chosen_comparer(secretary)))


def keep_working(worker: Worker, complain: Callable[[str], None]) -> NoReturn:
    """An outage of the store is reported once, and waited out."""
    last_complaint = ""
    while True:
        try:
            busy, last_complaint = worker.take_round(complain), ""
        except StoreError as failure:
            if str(failure) != last_complaint:
                complain(str(failure))
            busy, last_complaint = False, str(failure)
        time.sleep(_BREATH_SECONDS if busy else _IDLE_SECONDS)
