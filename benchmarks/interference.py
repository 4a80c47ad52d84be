"""How long other people's claim pages and ballots wait while the server does something slow."""

import asyncio
import json
import math
import secrets
from collections.abc import Awaitable, Coroutine, Iterator
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from time import perf_counter

from arena import Arena
from benchmarks import city, cpu, growth, seeding
from benchmarks.browser import Browser, Failed, hidden_fields
from benchmarks.checkouts import CURRENT, RELEASE, released, run
from benchmarks.city import COMMON_WORD, City
from benchmarks.databases import Database, databases
from benchmarks.growth import Stored
from benchmarks.measuring import Ratio, percentile
from benchmarks.options import Options
from benchmarks.serving import Server, served

CLAIMS, REPLIES, INVITATIONS, READERS = 14_000, 2_000, 1_000, 10
SECONDS = 5
# Ten busy readers must not cost a bystander more than an equal share of the server would.
IDLE_TARGET = 10
UPLOAD_TARGET = 0.25

_SLOW = {
    "replies": ("the claim with many replies", "/c/{claim}"),
    "export": ("an html export", "/d/{debate}/export?format=html"),
    "whole-debate": ("the API's whole_debate", "/api/v1/whole_debate?debate={debate}"),
    "search": ("a search for a common word", f"/d/{{debate}}/claims?q={COMMON_WORD}"),
    "no-judge": ("/no-judge", "/no-judge"),
    "invitations": ("the page of invitations", "/d/{invited}/invitations"),
}
PARTS = (*_SLOW, "upload", "no-judge-growth")

_BYSTANDERS = 40
_GAP_SECONDS = 0.2


@dataclass
class _Waits:
    """A request that failed waited for ever. `slow` is the load's own requests."""

    pages: list[float]
    ballots: list[float]
    slow: list[float]


def measure(options: Options) -> Iterator[Ratio]:
    claims, stores = options.sized(CLAIMS, 100), []
    if parts := list(filter(options.wants, (*_SLOW, "upload"))):
        # The release builds it, since only this tree can open the stores of both.
        path, replies = options.folder / "slow.db", options.sized(REPLIES) if "replies" in parts else 0
        built = run(released(options.folder), str(path), seeding.__file__, claims, replies)
        (_debate, claim), made = json.loads(built)
    if options.wants("no-judge-growth"):
        files = {size: options.folder / f"city-{size}.db" for size in (max(claims // 10, 50), claims)}
        stores = [(file, city.build(file, size)) for size, file in files.items()]

    def waits(checkout: Path, database: Database) -> dict[str, _Waits]:
        location = database.copy_of(path, checkout)
        if checkout == CURRENT:
            # The load is the very thing that the limit on costly reads would refuse.
            with Arena(location) as arena:
                arena.participant("Operator").set_policy(reads_per_person=10**6, reads_per_address=10**6)
        with served(location, checkout=checkout) as server:
            return asyncio.run(_waits(server, City(**made), claim, parts, options))

    for database in databases(options):
        if parts:
            ours = waits(CURRENT, database)
            theirs = waits(released(options.folder), database) if options.baseline else {}
            for part in filter(_SLOW.__contains__, parts):
                yield from _beside_readers(database.name, part, ours, theirs)
            if "upload" in parts:
                yield _beside_upload(database.name, claims, ours["upload"], theirs.get("upload"))
        if stores:
            small, large = (Stored(database.copy_of(file), each) for file, each in stores)
            pages = {"/no-judge": lambda _city: "/no-judge"}
            yield from growth.tenfold(database.name, pages, small, large, options.rounds)


def _beside_readers(
    database: str, part: str, ours: dict[str, _Waits], theirs: dict[str, _Waits]
) -> Iterator[Ratio]:
    slow = ours[part].slow
    for kind, name in (("pages", "Claim pages"), ("ballots", "Ballots")):
        busy, idle = (percentile(getattr(ours[each], kind), 90) for each in (part, "idle"))
        detail = f"90th percentile {busy * 1000:,.0f} ms; {idle * 1000:,.0f} ms idle"
        if theirs:
            before = percentile(getattr(theirs[part], kind), 90)
            detail += f"; {busy / before:.2f}x {RELEASE}'s {before * 1000:,.0f} ms"
        detail += f". The readers had {len(slow)} answers, median {percentile(slow, 50):.2f} s"
        if failed := slow.count(math.inf):
            busy, detail = math.inf, f"{detail}; {failed} FAILED"
        title = f"{name} beside {READERS} readers of {_SLOW[part][0]}, against idle, on {database}"
        yield Ratio(title, [busy / idle], IDLE_TARGET, at_least=False, detail=detail)


def _beside_upload(database: str, lines: int, ours: _Waits, theirs: _Waits | None) -> Ratio:
    def told(waits: _Waits) -> str:
        return f"{max(waits.ballots):.2f} s, in an upload of {waits.slow[0]:.1f} s"

    compared = theirs and math.isfinite(max(theirs.ballots))
    return Ratio(
        f"A ballot's longest wait during an upload of {lines:,} lines, against {RELEASE}, on {database}",
        [max(ours.ballots) / max(theirs.ballots)] if theirs and compared else [],
        UPLOAD_TARGET,
        at_least=False,
        detail=told(ours) + (f"; {RELEASE}: {told(theirs)}" if theirs else ""),
    )


async def _waits(
    server: Server, town: City, claim: str, parts: list[str], options: Options
) -> dict[str, _Waits]:
    host = await Browser(server.port).register("Organiser")
    invited = (await host.act("ask", question="Who is coming?", visibility="private"))["id"]
    if "invitations" in parts:
        await host.act(
            "invite", debate=invited, names=[f"Guest {n}" for n in range(options.sized(INVITATIONS))]
        )
    readers = [await Browser(server.port).sign_up(f"Reader {number}") for number in range(READERS)]
    people = [await Browser(server.port).sign_up(f"Bystander {number}") for number in range(_BYSTANDERS)]
    bystanders = _Bystanders(town, [(each, await each.get(f"/p/{town.poll}")) for each in people])
    await bystanders.beside(asyncio.sleep(1, []))
    seconds, waits = max(2, SECONDS * options.size), {}
    for part in ("idle", *parts):
        await cpu.idle(server.pid)
        # The server closes a connection that has long been idle.
        for browser in (host, *readers, *people):
            browser.hang_up()
        if part == "idle":
            waits[part] = await bystanders.beside(asyncio.sleep(seconds, []))
        elif part == "upload":
            waits[part] = await bystanders.beside(_upload(host, len(town.claims)))
        else:
            path = _SLOW[part][1].format(claim=claim, debate=town.debate, invited=invited)
            load = _keep_reading([host] * READERS if part == "invitations" else readers, path, seconds)
            waits[part] = await bystanders.beside(load, seconds)
    if "upload" in parts:
        debates = [
            each["id"] for each in (await host.view("debates"))["debates"] if each["question"] == "Why?"
        ]
        sizes = [len((await host.view("whole_debate", debate=each))["claims"]) for each in debates]
        if sizes != [len(town.claims)]:
            raise RuntimeError("the upload did not arrive whole")
    return waits


class _Bystanders:
    """They ask at a fixed rate, answered or not, so that a stall counts for as long as it lasts."""

    def __init__(self, town: City, people: list[tuple[Browser, bytes]]) -> None:
        self._town, self._people, self._chance = town, cycle(people), Random(0)

    async def beside(self, load: Coroutine[None, None, list[float]], seconds: float = math.inf) -> _Waits:
        pages, ballots, end = [], [], perf_counter() + seconds
        async with asyncio.TaskGroup() as tasks:
            running = tasks.create_task(load)
            while not running.done() and perf_counter() < end:
                (browser, poll_page), choose = next(self._people), self._chance.choice
                ballot = {"option": choose(self._town.options), "once": secrets.token_urlsafe()}
                pages.append(tasks.create_task(_timed(browser.get(f"/c/{choose(self._town.claims)}"))))
                await asyncio.sleep(_GAP_SECONDS / 2)
                voting = browser.submit(poll_page, "/do/vote", ballot, follow=False)
                ballots.append(tasks.create_task(_timed(voting)))
                await asyncio.sleep(_GAP_SECONDS / 2)
        return _Waits(
            [each.result() for each in pages], [each.result() for each in ballots], running.result()
        )


async def _timed(request: Awaitable[object]) -> float:
    start = perf_counter()
    try:
        await request
    except (Failed, OSError):
        return math.inf
    return perf_counter() - start


async def _keep_reading(readers: list[Browser], path: str, seconds: float) -> list[float]:
    end, taken = perf_counter() + seconds, []

    async def read(reader: Browser) -> None:
        while perf_counter() < end:
            taken.append(await _timed(reader.get(path)))

    await asyncio.gather(*map(read, readers))
    return taken


async def _upload(host: Browser, lines: int) -> list[float]:
    fields = hidden_fields(await host.get("/import"), "/import") | {"question": "Why?", "format": "lines"}
    parts = {f'name="{name}"': value for name, value in fields.items()}
    text = "\n".join(f"Night bus {number} should run every hour, all year round." for number in range(lines))
    parts['name="file"; filename="comments.txt"'] = text
    body = "".join(f"--cut\r\nContent-Disposition: form-data; {h}\r\n\r\n{v}\r\n" for h, v in parts.items())
    await host.request("/import", f"{body}--cut--\r\n".encode(), "multipart/form-data; boundary=cut")
    return host.seconds[-1:]
