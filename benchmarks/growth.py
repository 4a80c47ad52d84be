"""How much slower a page gets when its debate, or its list, grows."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from itertools import cycle
from statistics import median
from time import perf_counter
from typing import NamedTuple

from arena import Arena
from arena.features.accounts.actions import Secret
from benchmarks.city import COMMON_WORD, RARE_WORD, City, sign_in
from benchmarks.measuring import Ratio, divided
from benchmarks.serving import served

_Pages = dict[str, Callable[[City], str]]

PAGES: dict[str, tuple[str, Callable[[City], str]]] = {
    "debate": ("Debate page", lambda city: f"/d/{city.debate}"),
    "claim": ("Claim page", lambda city: f"/c/{city.claims[0]}"),
    "disputes": ("Disputes", lambda city: f"/d/{city.debate}/disputes"),
    "quantities": ("Four quantities", lambda city: f"/d/{city.debate}/overview"),
    "poll": ("Poll results", lambda city: f"/p/{city.poll}"),
    "search": ("Selective search", lambda city: f"/d/{city.debate}/claims?q={RARE_WORD}+{COMMON_WORD}"),
}
_READERS = 50


class Stored(NamedTuple):
    location: str
    city: City


def tenfold(database: str, pages: _Pages, small: Stored, large: Stored, rounds: int) -> Iterator[Ratio]:
    for name, seconds in _timed(pages, small, large, rounds):
        yield _ratio(f"{name}, in a debate ten times as large, on {database}", seconds, 2)


def siblings(database: str, few: Stored, many: Stored, rounds: int) -> Iterator[Ratio]:
    for name, seconds in _timed({"A page": lambda city: f"/d/{city.debate}/claims"}, few, many, rounds):
        yield _ratio(f"{name} of {len(many.city.people):,} siblings, on {database}", seconds, 10)


def _ratio(name: str, seconds: list[list[float]], target: float) -> Ratio:
    small, large = seconds
    detail = f"{median(large) * 1000:.1f} ms; {median(small) * 1000:.1f} ms in the smaller"
    return Ratio(name, divided(large, small), target, at_least=False, detail=detail)


def _timed(
    pages: _Pages, small: Stored, large: Stored, rounds: int
) -> Iterator[tuple[str, list[list[float]]]]:
    """Signed-in readers take turns. A private draft precedes each request."""
    with (
        served(small.location) as first,
        served(large.location) as second,
        Arena(small.location) as small_store,
        Arena(large.location) as large_store,
    ):
        sides = [
            partial(_seconds, server.port, store, stored.city, _logins(stored))
            for server, store, stored in ((first, small_store, small), (second, large_store, large))
        ]
        for name, path in pages.items():
            timings = [[side(path) for side in sides] for _round in range(rounds + 1)]
            yield name, [list(side) for side in zip(*timings[1:], strict=True)]


def _logins(stored: Stored) -> Iterator[str]:
    return cycle(sign_in(stored.location, stored.city.people[-_READERS:], Secret.LOGIN))


def _seconds(
    port: int, store: Arena, city: City, logins: Iterator[str], path: Callable[[City], str]
) -> float:
    store.participant("Host").submit(city.debate, "A draft")
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        start = perf_counter()
        connection.request("GET", path(city), headers={"Cookie": f"arena_login={next(logins)}"})
        reply = connection.getresponse()
        page = reply.read()
        seconds = perf_counter() - start
    if reply.status != 200 or b'href="/account"' not in page:
        raise RuntimeError(f"{path(city)} gave {reply.status}, or did not know its reader")
    return seconds
