"""The worker: it follows the feed, and gives a turn to each debate whose words have changed."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from math import inf
from typing import NoReturn

from arena.core.context import Session
from arena.core.feed import WHOLE_STORE, Consumer
from arena.core.vocabulary import Thing
from arena.errors import StoreError
from arena.features.findings.progress import has_failed_pairs
from arena.features.findings.secretaries import chosen_comparer, why_not_compared
from arena.features.findings.turns import Secretary, begin_turn, take_turn
from arena.features.rounds.revealing import reveal_due_rounds
from arena.features.themes import turns as themes
from arena.messages import _
from arena.scaffold import Data, Reader, Store, open_store
from arena.secretary import grouping
from arena.secretary.comparer import CannotCompare, MissingLibrary
from arena.secretary.grouping import loading

# Every other event may have changed a debate's words, so a new kind of action is never overlooked.
_WORDLESS = ("finding_", "relation_", "poll_", "position_", "evidence_", "kind_", "reply_", "round_")
_IDLE_SECONDS = 0.5
_BREATH_SECONDS = 0.05
_RETRY_SECONDS = 60
# A turn reads the whole debate, so a busy one is seen to only now and then. Themes can wait longer.
_REST_SECONDS, _REST_FOR_EACH_SECOND = 5, 20

Complain = Callable[[str], None]


class _Job:
    """One kind of work, with its own place in the feed. `turn` says whether a debate is done with."""

    def __init__(
        self, name: str, version: str, wordless: tuple[str, ...], turn: Callable[[str, Complain], bool]
    ) -> None:
        self._feed, self._version, self._wordless, self._turn = Consumer(name), version, wordless, turn
        # When a debate may have its next turn. A change ends the wait after a failure, but not a rest.
        self.failed_until: dict[str, float] = {}
        self.resting_until: dict[str, float] = {}

    def take_round(self, store: Store, complain: Complain) -> bool:
        before, cursor, changed = store.read(self._changed)
        now = time.monotonic()
        self.failed_until = {
            id_: at for id_, at in self.failed_until.items() if at > now and id_ not in changed
        }
        self.resting_until = {id_: at for id_, at in self.resting_until.items() if at > now}
        waiting = changed.union(before.get("waiting", ()))
        ready = sorted(waiting.difference(self.failed_until, self.resting_until))
        debates = random.sample(ready, len(ready))
        waiting -= {debate for debate in debates if self._turn(debate, complain)}
        after = {"cursor": cursor, "version": self._version, "waiting": sorted(waiting)}
        if after != before:
            store.write(lambda tx: self._feed.advance(tx, WHOLE_STORE, before, after), serializable=False)
        return bool(debates)

    def _changed(self, tx: Reader) -> tuple[Data, str, set[str]]:
        position, (events, cursor) = self._feed.read(tx, WHOLE_STORE)
        if events is None or position["version"] != self._version:
            return position, cursor, {debate.id for debate in tx.members(Thing.DEBATE)}
        scopes = {event.scope for event in events if not event.action.startswith(self._wordless)}
        return position, cursor, {debate.id for debate in tx.members(Thing.DEBATE, ids=scopes)}


class Worker:
    """Any number may run on one store, and any may be killed: all their progress is in the store."""

    def __init__(self, store: Store, secretary: Secretary) -> None:
        self.version = secretary.comparer.version
        # A worker that runs for good rests between a debate's turns.
        self.rests = False
        self._store, self._secretary = store, secretary
        self._grouper = cache(partial(loading.grouper, secretary.comparer))
        self._findings = _Job(
            f"findings by {secretary.name}", self.version, (*_WORDLESS, "theme"), self._compare
        )
        self._themes = _Job("themes", grouping.VERSION, _WORDLESS, self._group)

    def take_round(self, complain: Complain) -> bool:
        """Give each waiting debate one turn. False if none was waiting. A failed one waits a while."""
        reveal_due_rounds(Session(self._store, "[secretary]", holds_database=True))
        grouped = grouping.is_installed() and self._themes.take_round(self._store, complain)
        return self._findings.take_round(self._store, complain) or grouped

    def begin_turn(self, debate: str) -> Callable[[], bool]:
        """For the race rig, which lets others write between the reading and the rest."""
        return begin_turn(self._store, self._secretary, debate)

    def _compare(self, debate: str, complain: Complain) -> bool:
        try:
            began = time.monotonic()
            if take_turn(self._store, self._secretary, debate):
                # A long turn means that more is waiting.
                if self.rests and (took := time.monotonic() - began) < _REST_SECONDS:
                    self._findings.resting_until[debate] = began + min(
                        _REST_SECONDS, _REST_FOR_EACH_SECOND * took
                    )
                return False
            if not self._store.read(lambda tx: has_failed_pairs(tx, debate, self._secretary.name)):
                return True
        except CannotCompare as failure:
            complain(
                _("The claims of {id} were not compared: {cause}", id=debate, cause=why_not_compared(failure))
            )
        self._findings.failed_until[debate] = time.monotonic() + _RETRY_SECONDS
        return False

    def _group(self, debate: str, complain: Complain) -> bool:
        try:
            began = time.monotonic()
            if not themes.take_turn(self._store, self._grouper, debate):
                return True
            if self.rests:
                rest = max(_REST_SECONDS, _REST_FOR_EACH_SECOND * (time.monotonic() - began))
                self._themes.resting_until[debate] = time.monotonic() + min(_RETRY_SECONDS, rest)
        except MissingLibrary as failure:
            complain(themes.why_not_grouped(failure))
            (self._themes.resting_until if self.rests else self._themes.failed_until)[debate] = inf
        return False


@contextmanager
def worker_on(location: str, secretary: str) -> Iterator[Worker]:
    with closing(open_store(location, create=False)) as store:
        yield Worker(store, Secretary(secretary, chosen_comparer(secretary)))


def keep_working(worker: Worker, complain: Callable[[str], None]) -> NoReturn:
    """An outage of the store is reported once, and waited out."""
    last_complaint, worker.rests = "", True
    while True:
        try:
            busy, last_complaint = worker.take_round(complain), ""
        except StoreError as failure:
            if str(failure) != last_complaint:
                complain(str(failure))
            busy, last_complaint = False, str(failure)
        time.sleep(_BREATH_SECONDS if busy else _IDLE_SECONDS)
