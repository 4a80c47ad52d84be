"""A class arrives: 200 people read, post, reply and vote within 30 s, each with a live stream open."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from time import perf_counter, process_time

from benchmarks import cpu
from benchmarks.browser import Browser, found
from benchmarks.checkouts import CURRENT, RELEASE, released
from benchmarks.databases import Database, databases
from benchmarks.measuring import Ratio, percentile
from benchmarks.options import Options
from benchmarks.serving import Server, served

PEOPLE, SECONDS = 200, 30
CPU_TARGET = 0.25
# A server has kept pace if everyone has finished this soon after the last arrival.
GRACE_SECONDS = 2

_OPENING_POSTS = 10
# What the secretary puts off counts too.
_WORKERS_REST_SECONDS = 6
_SUBJECTS = "Nurses, Students, Drivers, Bakers, Cleaners, Parents, Waiters, Porters".split(", ")
_SENTENCES = (
    "{who} need the {route} bus because their shifts end late.",
    "Route {route} is cheap, but it stops too early.",
    "{who} do not feel safe at stop {route}.",
    "A taxi to district {route} costs too much.",
    "{who} would leave {route} cars at home.",
)
_WAYS_TO_REPLY = ("supports", "contradicts", "qualifies", "challenged_by:challenge")
_CURSOR = re.compile(rb"^id: (\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class _Outcome:
    cpu: float
    postgres_cpu: float | None
    client_cpu: float
    behind: float
    seconds: list[float]
    arrived: dict[str, int]
    failures: list[str]

    def spent(self) -> str:
        apart = "" if self.postgres_cpu is None else f" (not counting PostgreSQL's {self.postgres_cpu:.1f} s)"
        return f"{self.cpu:.1f} s{apart}"

    def paced(self) -> str:
        middle, p99 = (percentile(self.seconds, each) * 1000 for each in (50, 99))
        requests = f"{len(self.seconds):,} requests, median {middle:,.0f} ms, p99 {p99:,.0f} ms"
        return f"{self.behind:.1f} s behind; {requests}; {len(self.failures)} failed"


def measure(options: Options) -> Iterator[Ratio]:
    people = options.sized(PEOPLE, 2)
    for database in databases(options):
        ours = _run(CURRENT, database, people)
        theirs = None
        if options.baseline:
            theirs = _run(released(options.folder), database, people)
        yield Ratio(
            f"Server CPU time for a burst of {people} people, against {RELEASE}, on {database.name}",
            [ours.cpu / theirs.cpu] if theirs else [],
            CPU_TARGET,
            at_least=False,
            detail=f"With child processes, {ours.spent()}"
            + (f"; {RELEASE}: {theirs.spent()}" if theirs else "")
            + f". The client took {ours.client_cpu:.1f} s.",
        )
        yield Ratio(
            f"Time behind its schedule, against {GRACE_SECONDS} s",
            [ours.behind / GRACE_SECONDS],
            1,
            at_least=False,
            detail=ours.paced() + (f". {RELEASE}: {theirs.paced()}" if theirs else ""),
        )
        counts = [f"{count} {what}" for what, count in ours.arrived.items()]
        yield Ratio(
            "People served in full",
            [min(people - len(ours.failures), *ours.arrived.values()) / people],
            1,
            at_least=True,
            detail=", ".join([*counts, *ours.failures[:3]]),
        )


def _run(checkout: Path, database: Database, people: int) -> _Outcome:
    with served(database.empty(), checkout=checkout, secretary="rules") as server:
        return asyncio.run(_burst(server, database.pid, people))


class _Person:
    def __init__(self, browser: Browser, number: int) -> None:
        self.browser, self.name = browser, f"Person {number}"
        self.chance = Random(number)
        self.post, self.reply = _text(self.chance, 2 + number % 2), _text(self.chance, 1)
        self.option = self.last_event = self.page_cursor = ""
        self.listening: asyncio.Task[None] | None = None

    async def visit(self, debate: str, poll: str) -> None:
        browser, chance = self.browser, self.chance
        debate_page = self._opened(await browser.get(f"/d/{debate}"))
        self.listening = asyncio.create_task(self._listen(f"/d/{debate}/live?after={self.page_cursor}"))
        claim_page = self._opened(await browser.get(chance.choice(found(r'href="(/c/\w+)', debate_page))))
        await self._publish(debate_page, {"text": self.post})
        await self._publish(claim_page, {"text": self.reply, "how": chance.choice(_WAYS_TO_REPLY)})
        poll_page = self._opened(await browser.get(f"/p/{poll}"))
        self.option = chance.choice(found(r'name="option" value="(\w+)"', poll_page))
        self._opened(await browser.submit(poll_page, "/do/vote", {"option": self.option}))

    async def stop_listening(self) -> None:
        if self.listening:
            self.listening.cancel()
            await asyncio.wait([self.listening])

    async def _publish(self, page: bytes, typed: dict[str, str]) -> None:
        draft = await self.browser.submit(page, "/do/submit", typed)
        if b'"/do/confirm_all"' in draft:
            self._opened(await self.browser.submit(draft, "/do/confirm_all", {"way": "pieces"}))
        else:
            answers = dict.fromkeys(found(r'name="(answers\.[^"]+)"', draft), "accept")
            self._opened(await self.browser.submit(draft, "/do/confirm", answers))

    async def _listen(self, path: str) -> None:
        async for chunk in self.browser.stream(path):
            if cursors := _CURSOR.findall(chunk):
                self.last_event = cursors[-1].decode()

    def _opened(self, page: bytes) -> bytes:
        self.page_cursor = found(r'data-cursor="([^"]*)"', page)[0]
        return page


async def _burst(server: Server, postgres: int | None, size: int) -> _Outcome:
    host = await Browser(server.port).register("Host")
    # A first visit, to another debate, pays for the imports and templates that load on first use.
    first = _Person(host, size)
    await first.visit(*await _open_debate(host))
    await first.stop_listening()
    debate, poll = await _open_debate(host)
    people = [_Person(Browser(server.port), number) for number in range(size)]
    for person in people:
        (await person.browser.sign_up(person.name)).hang_up()
        person.browser.seconds.clear()
    await cpu.idle(server.pid)

    async def arrive(person: _Person, delay: float) -> None:
        await asyncio.sleep(delay)
        await person.visit(debate, poll)

    gap = SECONDS / PEOPLE
    server_cpu, postgres_cpu = cpu.seconds(server.pid), cpu.seconds(postgres) if postgres else 0
    client_cpu, start = process_time(), perf_counter()
    visits = (arrive(person, number * gap) for number, person in enumerate(people))
    endings = await asyncio.gather(*visits, return_exceptions=True)
    behind = perf_counter() - start - (size - 1) * gap
    await cpu.idle(server.pid, _WORKERS_REST_SECONDS)
    return _Outcome(
        cpu=cpu.seconds(server.pid) - server_cpu,
        postgres_cpu=cpu.seconds(postgres) - postgres_cpu if postgres else None,
        client_cpu=process_time() - client_cpu,
        behind=behind,
        seconds=[each for person in people for each in person.browser.seconds],
        arrived=await _arrived(host, debate, poll, people),
        failures=[repr(ending) for ending in endings if ending],
    )


async def _open_debate(host: Browser) -> tuple[str, str]:
    debate = (await host.act("ask", question="Should the town run night buses?"))["id"]
    for number in range(_OPENING_POSTS):
        await host.say(debate, _text(Random(f"Host {number}"), 1), position=number < 3)
    poll = await host.act("open_poll", debate=debate, question="How often?", options=["Hourly", "Never"])
    return debate, poll["id"]


async def _arrived(host: Browser, debate: str, poll: str, people: list[_Person]) -> dict[str, int]:
    """How many people's post, reply and ballot are there exactly once, and how many missed no event."""
    said = {person.name: Counter[str]() for person in people}
    for claim in (await host.view("whole_debate", debate=debate))["claims"]:
        said.get(claim["author"], Counter()).update(_numbers(claim["text"]))
    heard = Counter(person.last_event for person in people if person.last_event)
    current = [
        n for at, n in heard.items() if not (await host.view("feed", debate=debate, after=at))["events"]
    ]
    await host.act("close_poll", poll=poll)
    cast = Counter(person.option for person in people)
    counted = (await host.view("results", poll=poll)).get("options", [])
    return {
        "posts": sum(all(said[p.name][each] == 1 for each in _numbers(p.post)) for p in people),
        "replies": sum(all(said[p.name][each] == 1 for each in _numbers(p.reply)) for p in people),
        "ballots": sum(each["ballots"] for each in counted if each["ballots"] <= cast[each["id"]]),
        "live streams up to date": sum(current),
    }


def _text(chance: Random, sentences: int) -> str:
    """Each sentence holds a number by which it can be found again."""
    return " ".join(
        each.format(who=chance.choice(_SUBJECTS), route=chance.randrange(10**6))
        for each in chance.sample(_SENTENCES, sentences)
    )


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text)
