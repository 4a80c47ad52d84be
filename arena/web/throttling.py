"""Limits on how often something may be tried. Those by address leave room for a class of 200 behind one."""

import math
import time
from collections import OrderedDict, deque
from contextlib import suppress
from dataclasses import dataclass, field

from arena.errors import ArenaError
from arena.messages import _

_MOST_KEYS = 50_000


class TooOften(ArenaError):
    def __init__(self, seconds: int) -> None:
        super().__init__(
            _("That was tried too often. Wait {seconds} seconds, then try again.", seconds=seconds)
        )
        self.seconds = seconds


class Throttle:
    """At most `times` in any stretch of `seconds`, for each key. Threads that race may let in one more."""

    def __init__(self, times: int, seconds: int) -> None:
        self.times, self.seconds = times, seconds
        self._recent: OrderedDict[str, deque[float]] = OrderedDict()

    def check(self, key: str) -> None:
        recent = self._recent.get(key, deque())
        if len(recent) == self.times and (left := recent[0] + self.seconds - time.monotonic()) > 0:
            raise TooOften(math.ceil(left))

    def note(self, key: str) -> None:
        self._recent.setdefault(key, deque(maxlen=self.times)).append(time.monotonic())
        with suppress(KeyError):
            self._recent.move_to_end(key)
            if len(self._recent) > _MOST_KEYS:
                self._recent.popitem(last=False)

    def spend(self, key: str) -> None:
        self.check(key)
        self.note(key)


@dataclass
class Throttles:
    writes_by_person: Throttle = field(default_factory=lambda: Throttle(120, 60))
    writes_by_address: Throttle = field(default_factory=lambda: Throttle(12_000, 60))
    entries_by_address: Throttle = field(default_factory=lambda: Throttle(1_000, 600))
    wrong_codes_by_address: Throttle = field(default_factory=lambda: Throttle(600, 600))
    # The tight limit is for one name from one address, so that a stranger cannot shut its owner out.
    wrong_passwords_by_pair: Throttle = field(default_factory=lambda: Throttle(10, 300))
    wrong_passwords_by_name: Throttle = field(default_factory=lambda: Throttle(100, 3_600))
    # Each erasure rewrites the whole store.
    erasures_by_address: Throttle = field(default_factory=lambda: Throttle(200, 3_600))
