"""Running a transaction again when another got in its way."""

import random
import time
from collections.abc import Callable
from typing import TypeVar

from arena.errors import StoreError
from arena.messages import _
from arena.scaffold.driver import PATIENCE_SECONDS, Contended

T = TypeVar("T")

# What a constraint has refused so often, it will go on refusing.
_CLASHES = 5
_FIRST_PAUSE_SECONDS = 0.004
_LONGEST_PAUSE_SECONDS = 0.25

# Its own generator, so that programs which seed the shared one do not pause in step.
_jitter = random.SystemRandom()


def retried(attempt: Callable[[], T]) -> T:
    clashes, pause, deadline = 0, _FIRST_PAUSE_SECONDS, None
    while True:
        try:
            return attempt()
        except Contended as clash:
            clashes += not clash.by_chance
            deadline = deadline or time.monotonic() + PATIENCE_SECONDS
            if clashes == _CLASHES or time.monotonic() > deadline:
                raise StoreError(_("Other writers kept getting in the way. Try again.")) from clash
        time.sleep(_jitter.uniform(0, pause))
        pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
