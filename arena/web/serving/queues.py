"""Running requests' work a few at a time, in order of arrival.

Many threads at once spend most of their time handing Python's interpreter to one another. So work waits its
turn, and what takes longer than its time slice goes on beside the next, which therefore never waits for long.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_MOST_THREADS = 32


class WorkQueue:
    """Use it from one event loop at a time. It decides when work starts, and keeps nothing apart."""

    def __init__(self, at_once: int, slice_seconds: float) -> None:
        self._free, self._slice_seconds = at_once, slice_seconds
        self._running = 0
        self._waiting: deque[Callable[[], None]] = deque()
        self._threads = ThreadPoolExecutor(_MOST_THREADS)

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        # The context holds the request's language.
        call = partial(copy_context().run, partial(work, *args, **kwargs))
        started: asyncio.Future[asyncio.Future[T]] = asyncio.get_running_loop().create_future()
        self._waiting.append(partial(self._start, call, started))
        self._start_next()
        return await (await started)

    def _start_next(self) -> None:
        while self._free and self._waiting:
            self._waiting.popleft()()

    def _start(self, call: Callable[[], T], started: "asyncio.Future[asyncio.Future[T]]") -> None:
        if started.cancelled():
            return

        def give_way() -> None:
            if not timer.cancelled():
                timer.cancel()
                self._free += 1
                self._start_next()

        def finish(_running: object) -> None:
            self._running -= 1
            give_way()

        self._free -= 1
        self._running += 1
        loop = started.get_loop()
        running = loop.run_in_executor(self._threads, call)
        running.add_done_callback(finish)
        # Work that shares the interpreter is slower. With a fixed slice, each thread would start another.
        timer = loop.call_later(self._slice_seconds * self._running, give_way)
        started.set_result(running)
