"""Threads set aside for the two requests that come in crowds: ballots and claims' pages.

Each is short and asks the store many small questions. Forty of them at once spend most of their time handing
Python's interpreter to one another, so they wait their turn for a few threads instead.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import ParamSpec, TypeVar

from arena.scaffold import is_postgres

P = ParamSpec("P")
T = TypeVar("T")

# A server across the network leaves a thread waiting. SQLite does not, and takes one writer at a time.
_THREADS_ON_POSTGRES = 4


class Lane:
    def __init__(self, location: str) -> None:
        self._threads = ThreadPoolExecutor(_THREADS_ON_POSTGRES if is_postgres(location) else 1)

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        # The context holds the request's language.
        call = partial(copy_context().run, partial(work, *args, **kwargs))
        return await asyncio.get_running_loop().run_in_executor(self._threads, call)
