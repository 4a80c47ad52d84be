"""Ballots and claim pages under 64 clients of wrk, beside the bare app on the same database."""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from arena.features.accounts.actions import Secret
from benchmarks.city import City, sign_in
from benchmarks.measuring import Ratio, divided
from benchmarks.options import Options
from benchmarks.serving import Server, served
from tools.installing import apt_commands, succeeds

CLIENTS = 64
SECONDS = 5
VOTERS = 5_000
MEGABYTES = 300
PARTS = ("ballot-rate", "claim-rate")

_MOST_ROUNDS = 5


class _Run(NamedTuple):
    rate: float
    p99: float
    errors: int


def measure(options: Options, database: str, location: str, city: City) -> Iterator[Ratio]:
    """The baseline leaves two tables in the store."""
    tokens = sign_in(location, city.people[:VOTERS], Secret.TOKEN)
    ballots = [
        _request(number, "/api/v1/vote", {"poll": city.poll, "option": option}, token)
        for number, (token, option) in enumerate(zip(tokens, cycle(city.options)))
    ]
    with served(location) as arena, served(location, bare=True) as bare:
        pairs = {
            "ballot-rate": (ballots, [_request(0, "/insert", {"option": city.options[0]})]),
            "claim-rate": ([_request(0, f"/c/{claim}") for claim in city.claims], [_request(0, "/read")]),
        }
        runs: dict[str, tuple[list[_Run], list[_Run]]] = {
            part: ([], []) for part in filter(options.wants, PARTS)
        }
        megabytes = []
        for round_ in range(min(options.rounds, _MOST_ROUNDS) + 1):
            for part, sides in runs.items():
                for server, requests, side in zip((arena, bare), pairs[part], sides, strict=True):
                    side.append(_wrk(options.folder, server, requests, round_))
            megabytes.append(arena.megabytes())

    if "ballot-rate" in runs:
        votes, inserts = (side[1:] for side in runs["ballot-rate"])
        yield _rates(f"Ballots over HTTP, on {database}", votes, inserts, 0.5)
        ours, theirs = [run.p99 for run in votes], [run.p99 for run in inserts]
        detail = f"{median(ours):.0f} ms; {median(theirs):.0f} ms bare"
        yield Ratio("Their 99th percentile", divided(ours, theirs), 3, at_least=False, detail=detail)
    if "claim-rate" in runs:
        pages, reads = (side[1:] for side in runs["claim-rate"])
        yield _rates(f"A claim's page, on {database}", pages, reads, 0.2)
    shares = [each / MEGABYTES for each in megabytes[-3:]]
    detail = f"Megabytes after each round: {megabytes}"
    yield Ratio(f"The server's memory, against {MEGABYTES} MB", shares, 1, at_least=False, detail=detail)


def _rates(name: str, ours: Sequence[_Run], theirs: Sequence[_Run], target: float) -> Ratio:
    rates, bare = [run.rate for run in ours], [run.rate for run in theirs]
    if errors := sum(run.errors for run in (*ours, *theirs)):
        raise RuntimeError(f"{name}: {errors} requests failed")
    detail = f"{median(rates):,.0f} a second, with no error; {median(bare):,.0f} bare"
    return Ratio(name, divided(rates, bare), target, at_least=True, detail=detail)


def _request(number: int, path: str, body: object = None, token: str = "") -> str:
    content = json.dumps(body) if body else ""
    lines = [
        f"{'POST' if body else 'GET'} {path} HTTP/1.1",
        "Host: localhost",
        f"X-Forwarded-For: 192.0.2.{number % 250}",
        *([f"Authorization: Bearer {token}"] if token else []),
        *(["Content-Type: application/json", f"Content-Length: {len(content)}"] if body else []),
    ]
    return "\r\n".join([*lines, "", content])


def _wrk(folder: Path, server: Server, requests: Sequence[str], seed: int) -> _Run:
    if not shutil.which("wrk") and not (all(map(succeeds, apt_commands("wrk"))) and shutil.which("wrk")):
        raise RuntimeError("The load tool wrk is needed, and could not be installed.")
    listed = folder / "requests"
    listed.write_bytes("\0".join(requests).encode())
    options = [
        "-t1",
        f"-c{CLIENTS}",
        f"-d{SECONDS}s",
        "--timeout=30s",
        "-s",
        Path(__file__).with_suffix(".lua"),
    ]
    command = ["wrk", *options, f"http://127.0.0.1:{server.port}", "--", listed, seed]
    said = subprocess.check_output([str(word) for word in command], text=True)
    done, microseconds, p99, errors = map(float, said.splitlines()[-1].split())
    if not done:
        raise RuntimeError("No request was answered.")
    # What the server still had in hand must not slow the next side.
    time.sleep(1)
    return _Run(done / microseconds * 1e6, p99 / 1000, int(errors))
