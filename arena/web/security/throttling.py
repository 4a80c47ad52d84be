"""Limits on how often something may be tried. Those by address leave room for a class of 200 behind one."""

import math
import secrets
import time
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256

from arena.errors import ArenaError, StoreError
from arena.features.accounts.tries import Batch, add_tries, tries_of
from arena.features.operating.policy import READS_PER_ADDRESS, READS_PER_PERSON, READS_SECONDS
from arena.messages import N_, _
from arena.scaffold import Store

_MOST_KEYS = 50_000
_BATCHES_IN_A_LIMIT = 10
_SCANS_FOR_A_READ = 20
_TRIED_TOO_OFTEN = N_("That was tried too often. Wait {seconds} seconds, then try again.")
_READ_TOO_OFTEN = N_(
    "You have asked for many downloads or large pages in a short time."
    " Wait {seconds} seconds, then try again."
)
_READ_TOO_OFTEN_HERE = N_(
    "Many downloads or large pages were asked for from your network in a short time."
    " Wait {seconds} seconds, then try again."
)


class TooOften(ArenaError):
    def __init__(self, seconds: int, message: str = _TRIED_TOO_OFTEN) -> None:
        super().__init__(_(message, seconds=seconds))
        self.seconds = seconds


@dataclass(slots=True)
class _Tries:
    """When each of this server's own tries stops counting, how many are `untold`, and the others' tries."""

    own: list[float] = field(default_factory=list)
    untold: int = 0
    elsewhere: list[Batch] = field(default_factory=list)


class Throttle:
    """At most `times` in any stretch of `seconds`, for each key. Threads that race may let in one more.

    Servers tell each other of an `exact` throttle's every try. Of other tries they tell in batches of a
    tenth of the limit, so that an ordinary action costs the store nothing.
    """

    def __init__(self, times: int, seconds: int, *, exact: bool = False) -> None:
        self.times, self.seconds, self._exact = times, seconds, exact
        self._recent: OrderedDict[str, _Tries] = OrderedDict()
        self._store: Store | None = None
        self._name = self._server = ""

    def share(self, store: Store, name: str, server: str) -> None:
        self._store, self._name, self._server = store, name, server

    def check(self, key: str, times: int | None = None, message: str = _TRIED_TOO_OFTEN) -> None:
        """`times` is the operator's choice, in place of the default."""
        times = times or self.times
        if self._exact:
            self._hear(key)
        tries, now = self._recent.get(key) or _Tries(), time.time()
        del tries.own[: bisect_right(tries.own, now)]
        elsewhere = [batch for batch in tries.elsewhere if batch.until > now]
        if len(tries.own) + sum(batch.tries for batch in elsewhere) >= times:
            # After a limit was lowered, more than the oldest try has to run out.
            ends = sorted([*tries.own, *(batch.until for batch in elsewhere for _try in range(batch.tries))])
            raise TooOften(math.ceil(ends[-times:][0] - now) if ends else 1, message)

    def note(self, key: str, times: int | None = None) -> None:
        tries, until = self._tries(key), time.time() + self.seconds
        # What the others were never told of, and has run out, need not be told.
        tries.untold = min(tries.untold, len(tries.own)) + 1
        tries.own.append(until)
        if self._store and (self._exact or tries.untold * _BATCHES_IN_A_LIMIT >= (times or self.times)):
            batch, tries.untold = Batch(until, tries.untold), 0
            # While the store is away, each server still holds the limit for itself.
            with suppress(StoreError):
                add_tries(self._store, self._shared_key(key), self._server, batch)
            if not self._exact:
                self._hear(key)

    def spend(self, key: str) -> None:
        self.check(key)
        self.note(key)

    def _hear(self, key: str) -> None:
        with suppress(StoreError):
            if self._store and (heard := tries_of(self._store, self._shared_key(key), but=self._server)):
                self._tries(key).elsewhere = heard

    def _shared_key(self, key: str) -> str:
        return sha256(ascii((self._name, key)).encode()).hexdigest()

    def _tries(self, key: str) -> _Tries:
        tries = self._recent.setdefault(key, _Tries())
        with suppress(KeyError):
            self._recent.move_to_end(key)
            if len(self._recent) > _MOST_KEYS:
                self._recent.popitem(last=False)
        return tries


class CostlyRead:
    """One read that goes through a whole debate or store. It counts against its reader and their address."""

    def __init__(
        self, throttles: "Throttles", keys: tuple[str, str], chosen: Sequence[int | None], *, is_scan: bool
    ) -> None:
        """A scan shows one page of what it finds, so it costs less than a download, and is counted apart."""
        pair = throttles.reads_by_person, throttles.reads_by_address
        if is_scan:
            pair = throttles.scans_by_person, throttles.scans_by_address
            chosen = [times and times * _SCANS_FOR_A_READ for times in chosen]
        self._limits = list(zip(pair, keys, chosen, (_READ_TOO_OFTEN, _READ_TOO_OFTEN_HERE), strict=True))

    def check(self) -> None:
        for throttle, key, times, message in self._limits:
            throttle.check(key, times, message)

    def note(self) -> None:
        for throttle, key, times, _message in self._limits:
            throttle.note(key, times)


def _reads(times: int) -> Throttle:
    return Throttle(times, READS_SECONDS)


@dataclass
class Throttles:
    writes_by_person: Throttle = field(default_factory=lambda: Throttle(120, 60))
    writes_by_address: Throttle = field(default_factory=lambda: Throttle(12_000, 60))
    entries_by_address: Throttle = field(default_factory=lambda: Throttle(1_000, 600))
    wrong_codes_by_address: Throttle = field(default_factory=lambda: Throttle(600, 600, exact=True))
    # The tight limit is for one name from one address, so that a stranger cannot shut its owner out.
    wrong_passwords_by_pair: Throttle = field(default_factory=lambda: Throttle(10, 300, exact=True))
    wrong_passwords_by_name: Throttle = field(default_factory=lambda: Throttle(100, 3_600, exact=True))
    imports_by_person: Throttle = field(default_factory=lambda: Throttle(30, 600))
    imports_by_address: Throttle = field(default_factory=lambda: Throttle(300, 600))
    mails_by_address: Throttle = field(default_factory=lambda: Throttle(400, 3_600))
    # Each erasure rewrites the whole store.
    erasures_by_address: Throttle = field(default_factory=lambda: Throttle(200, 3_600))
    reads_by_person: Throttle = field(default_factory=lambda: _reads(READS_PER_PERSON))
    reads_by_address: Throttle = field(default_factory=lambda: _reads(READS_PER_ADDRESS))
    scans_by_person: Throttle = field(default_factory=lambda: _reads(READS_PER_PERSON * _SCANS_FOR_A_READ))
    scans_by_address: Throttle = field(default_factory=lambda: _reads(READS_PER_ADDRESS * _SCANS_FOR_A_READ))

    def share(self, store: Store) -> None:
        """Count together with every other server on this store."""
        server = secrets.token_hex(8)
        for name, throttle in vars(self).items():
            throttle.share(store, name, server)
