"""Posting to a server with 2,000 live listeners, against posting to one with none."""

import asyncio
import json
import multiprocessing
import re
import secrets
import sys
import time
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from multiprocessing.connection import Connection
from statistics import median
from typing import Any, NamedTuple

from arena import Arena
from benchmarks.databases import databases
from benchmarks.measuring import Ratio, divided
from benchmarks.options import Options
from benchmarks.serving import Server, served

LISTENERS = 2_000
TARGET = 0.5
WRITERS = 8
SECONDS = 5

_MOST_ROUNDS = 5
_PATIENCE_SECONDS = 120
_CURSOR = re.compile(rb"^id: (\w+)\n", re.MULTILINE)


class _Stage(NamedTuple):
    location: str
    debate: str
    server: Server


def measure(options: Options) -> Iterator[Ratio]:
    for database in databases(options):
        yield _compare(database.name, database.empty(), database.empty(), min(options.rounds, _MOST_ROUNDS))


def _compare(database: str, first: str, second: str, rounds: int) -> Ratio:
    with ExitStack() as running:
        unheard, heard = running.enter_context(_staged(first)), running.enter_context(_staged(second))
        ours, theirs = multiprocessing.Pipe()
        audience = multiprocessing.get_context("spawn").Process(target=_listen, args=(heard, theirs))
        audience.start()
        running.callback(audience.join)
        running.callback(audience.kill)
        theirs.close()
        _require_all_heard(heard, ours)
        alone, listened_to, megabytes = [], [], []
        for _round in range(rounds + 1):
            alone.append(_posts_a_second(unheard))
            listened_to.append(_posts_a_second(heard))
            events = _require_all_heard(heard, ours)
            megabytes.append(heard.server.megabytes())
    detail = (
        f"{median(listened_to[1:]):,.0f} posts a second; {median(alone[1:]):,.0f} with none listening."
        f" Each listener had all {events:,} events. Megabytes after each round: {megabytes}"
    )
    name = f"Posting with {LISTENERS:,} live listeners, on {database}"
    return Ratio(name, divided(listened_to[1:], alone[1:]), TARGET, at_least=True, detail=detail)


@contextmanager
def _staged(location: str) -> Iterator[_Stage]:
    with Arena(location) as arena:
        debate = arena.participant("Host").ask("Should the town run night buses?")
    with served(location) as server:
        yield _Stage(location, debate, server)


def _posts_a_second(stage: _Stage) -> float:
    """A post is a draft and its confirmation, and makes one event."""

    def keep_posting(writer: int) -> int:
        headers, posts = {"X-Forwarded-For": f"192.0.2.{writer}"}, 0

        def act(action: str, **body: object) -> Any:
            connection.request("POST", f"/api/v1/{action}", json.dumps(body), headers)
            reply = connection.getresponse()
            if reply.status != 200:
                raise RuntimeError(f"{action}: {reply.read().decode()}")
            return json.load(reply)

        with closing(HTTPConnection("127.0.0.1", stage.server.port)) as connection:
            while time.perf_counter() < start + SECONDS:
                # One person may act only so often.
                if posts % 50 == 0:
                    headers.pop("Authorization", None)
                    headers["Authorization"] = f"Bearer {act('sign_up', name=secrets.token_hex(8))['token']}"
                draft = act("submit", debate=stage.debate, text=f"Bus {secrets.token_hex(4)} is late.")
                act("confirm", draft=draft["id"], answers={p["id"]: "accept" for p in draft["propositions"]})
                posts += 1
        return posts

    start = time.perf_counter()
    with ThreadPoolExecutor(WRITERS) as writers:
        return sum(writers.map(keep_posting, range(WRITERS))) / (time.perf_counter() - start)


def _require_all_heard(stage: _Stage, audience: Connection) -> int:
    cursors: list[str] = []
    with Arena(stage.location) as arena:
        host = arena.participant("Host")
        while events := host.feed(stage.debate, after=cursors[-1] if cursors else None, limit=1000).events:
            cursors += [event.cursor for event in events]
    expected, deadline = zlib.crc32("".join(cursors).encode()), time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        audience.send(None)
        if audience.recv() == [expected] * LISTENERS:
            return len(cursors)
        time.sleep(0.2)
    raise RuntimeError("a listener missed or repeated an event")


def _listen(stage: _Stage, asker: Connection) -> None:
    """Whenever asked, it tells each listener's checksum of the cursors that it has had."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(
            resource.RLIMIT_NOFILE, (2 * LISTENERS, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        )
    checksums = [0] * LISTENERS

    async def listen(number: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", stage.server.port)
        writer.write(f"GET /d/{stage.debate}/live HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        await reader.readuntil(b"\r\n\r\n")
        while size := int(await reader.readline(), 16):
            cursors = _CURSOR.findall(await reader.readexactly(size + 2))
            checksums[number] = zlib.crc32(b"".join(cursors), checksums[number])

    async def run() -> None:
        async with asyncio.TaskGroup() as listeners:
            for number in range(LISTENERS):
                listeners.create_task(listen(number))
            while True:
                await asyncio.to_thread(asker.recv)
                asker.send(checksums)

    asyncio.run(run())
