"""Eight processes posting in one debate on PostgreSQL, against one."""

import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import replace
from functools import cache, partial
from multiprocessing.synchronize import Barrier
from statistics import median

from arena import Arena
from benchmarks.databases import databases
from benchmarks.measuring import Ratio, divided
from benchmarks.options import POSTGRES, Options
from benchmarks.seeding import WAYS_TO_REPLY, Thread, say, thread

WRITERS = 8
TARGET = 1
SECONDS = 5

_NAME = f"Posts a second of {WRITERS} writers in one debate, against one writer, on {POSTGRES}"
_MOST_ROUNDS = 5
_SECONDS_TO_GATHER = 0.5


def measure(options: Options) -> Iterator[Ratio]:
    if POSTGRES not in options.databases:
        yield Ratio(_NAME, [], TARGET, at_least=True, detail="SQLite takes one writer at a time.")
        return
    for database in databases(replace(options, databases=(POSTGRES,))):
        location, seconds = database.empty(), max(1, SECONDS * options.size)
        Arena(location).close()
        spawning = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(WRITERS, spawning, _warm_up, (location, spawning.Barrier(WRITERS))) as pool:
            rates: dict[int, list[float]] = {WRITERS: [], 1: []}
            for _round in range(min(options.rounds, _MOST_ROUNDS) + 1):
                for writers, side in rates.items():
                    side.append(_posts_a_second(pool, location, writers, seconds))
        many, one = rates[WRITERS][1:], rates[1][1:]
        detail = f"{median(many):,.1f} posts a second; {median(one):,.1f} alone. Every post arrived."
        yield Ratio(_NAME, divided(many, one), TARGET, at_least=True, detail=detail)


def _posts_a_second(pool: Executor, location: str, writers: int, seconds: float) -> float:
    """In a new debate, so that each side starts from the same size."""
    shared, start = thread(location, 0), time.time() + _SECONDS_TO_GATHER
    posts = sum(pool.map(partial(_keep_posting, location, shared, start, start + seconds), range(writers)))
    elapsed = time.time() - start
    with Arena(location) as arena:
        if len(arena.participant("Host").whole_debate(shared.debate).claims) != posts + 1:
            raise RuntimeError("the debate does not hold every post exactly once")
    return posts / elapsed


@cache
def _opened(location: str) -> Arena:
    return Arena(location)


def _warm_up(location: str, everyone: Barrier) -> None:
    _opened(location)
    everyone.wait()


def _keep_posting(location: str, shared: Thread, start: float, end: float, writer: int) -> int:
    """Every other post replies to the one position, whose counts all the writers then share."""
    person, posts = _opened(location).participant(f"Writer {writer}", holds_database=False), 0
    time.sleep(max(0, start - time.time()))
    while time.time() < end:
        how = {"reply_to": shared.claim, **WAYS_TO_REPLY[posts % 3]} if posts % 2 else {}
        say(person, shared.debate, f"Bus {writer} was late on night {posts}.", **how)
        posts += 1
    return posts
