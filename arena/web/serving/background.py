"""Other processes for work on a whole debate, such as an export, so that it slows nobody's pages."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, Concatenate, ParamSpec, TypeVar

from arena.core.context import Visitor
from arena.messages import speaking
from arena.scaffold import InDoubt, Store, open_store

P = ParamSpec("P")
T = TypeVar("T")

_PROCESSES = 2
_Who = tuple[str, str, str | None, bool, str | None, int, bool]


class Background:
    """They start when they are first needed. Without the store's `location`, threads do the work."""

    def __init__(self, location: str | None = None) -> None:
        self._location = location
        self._pool: ProcessPoolExecutor | None = None

    async def run(
        self, work: Callable[Concatenate[Visitor, P], T], me: Visitor, /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`work` is a function of a module. Its arguments and its result are pickled."""
        if self._location is None:
            return await asyncio.to_thread(work, me, *args, **kwargs)
        pool = self._pool = self._pool or ProcessPoolExecutor(
            _PROCESSES, multiprocessing.get_context("spawn"), _end_with_the_server
        )
        who = me.name, me.language, me.person, me.is_operator, me.confined_to, me.since, me.is_shown
        try:
            return await asyncio.wrap_future(
                pool.submit(_as_visitor, self._location, who, work, args, kwargs)
            )
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise InDoubt("A background process was killed.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _as_visitor(location: str, who: _Who, work: Callable[..., T], args: Any, kwargs: Any) -> T:
    name, language, person, is_operator, confined_to, since, is_shown = who
    with speaking(language):
        me = Visitor(_store(location), name, language, person, is_operator=is_operator)
        me.confined_to, me.since, me.is_shown = confined_to, since, is_shown
        return work(me, *args, **kwargs)


@cache
def _store(location: str) -> Store:
    return open_store(location, create=False)


def _end_with_the_server() -> None:
    def wait() -> None:
        if server := multiprocessing.parent_process():
            server.join()
        os._exit(0)

    # Ctrl-C reaches every process, and the server lets its requests finish.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
