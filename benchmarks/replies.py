"""How much larger and slower a claim's page gets with ten times the replies."""

import asyncio
from collections.abc import Iterator
from statistics import median

from benchmarks import cpu
from benchmarks.browser import Browser, found
from benchmarks.databases import databases
from benchmarks.measuring import Ratio, divided
from benchmarks.options import Options
from benchmarks.seeding import WAYS_TO_REPLY, Thread, thread
from benchmarks.serving import Server, served

FEW = 200
BYTES_TARGET, TIME_TARGET = 1.5, 4

_READERS = 5
# Each round that writes adds a reply, and the smaller claim must stay about a tenth of the larger.
_MOST_ROUNDS = 11


def measure(options: Options) -> Iterator[Ratio]:
    path, few = options.folder / "replies.db", options.sized(FEW, 3)
    threads = [thread(str(path), replies) for replies in (few, 10 * few)]
    for database in databases(options):
        with served(database.copy_of(path)) as server:
            name = f"A claim with {10 * few:,} replies against {few:,}, on {database.name}"
            ratios = asyncio.run(_compare(name, server, threads, min(options.rounds, _MOST_ROUNDS)))
        yield from ratios


async def _compare(name: str, server: Server, threads: list[Thread], rounds: int) -> list[Ratio]:
    writer = await Browser(server.port).register("Writer")
    readers = [await Browser(server.port).sign_up(f"Reader {number}") for number in range(_READERS)]
    # A first visit marks the claim as read, which is a write.
    for reader in readers:
        for each in threads:
            await reader.get(f"/c/{each.claim}")
    await cpu.idle(server.pid)

    ratios = []
    for writes, when in ((False, "with nothing written"), (True, "after each new reply")):
        sizes: list[list[float]] = [[], []]
        seconds: list[list[float]] = [[], []]
        for round_ in range(rounds):
            reader, how = readers[round_ % _READERS], WAYS_TO_REPLY[round_ % 3]
            for side in (round_ % 2, 1 - round_ % 2):
                debate, claim = threads[side]
                if writes:
                    await writer.say(debate, f"Tram {round_} is late too.", reply_to=claim, **how)
                page = await reader.get(f"/c/{claim}")
                found("on winter nights", page)
                sizes[side].append(len(page) / 1000)
                seconds[side].append(reader.seconds[-1] * 1000)
        for what, (small, large), unit, target in (
            ("bytes", sizes, "KB", BYTES_TARGET),
            ("time", seconds, "ms", TIME_TARGET),
        ):
            detail = f"{median(large):,.1f} {unit}; {median(small):,.1f} {unit} with the fewer"
            title = f"{name}: {what}, {when}"
            ratios.append(Ratio(title, divided(large, small), target, at_least=False, detail=detail))
    return ratios
