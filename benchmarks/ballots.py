"""A ballot through the Python API, against a bare one-row insert that is just as durable."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

from arena import Arena, to_json
from benchmarks.measuring import Ratio, divided, interleaved

TARGET = 0.4
# Long enough for a round to pay for its own checkpoints.
BATCH = 300
# Ballots cast before timing starts. By then each write-ahead log has stopped growing, as in steady use.
WARM_UP = 1_200


def measure(folder: Path, rounds: int) -> Iterator[Ratio]:
    with Arena(folder / "arena.db") as arena, closing(_bare_database(folder / "bare.db")) as bare:
        host = arena.participant("Host")
        poll = host.open_poll(host.ask("Should the town run night buses?"), "Which?", ["Hourly", "Never"])
        options = cycle([option.id for option in host.poll(poll).options])
        newcomers, returning = count(), count()

        def insert(times: int = BATCH) -> None:
            for option in islice(options, times):
                bare.execute("INSERT INTO ballots (choice) VALUES (?)", (option,))

        def vote(voters: Iterator[int], times: int = BATCH) -> None:
            for voter in islice(voters, times):
                # As a server would vote, which is the dearer way.
                arena.participant(f"Voter {voter}", holds_database=False).vote(poll, next(options))

        insert(WARM_UP)
        vote(newcomers, WARM_UP)
        baseline, first, again = interleaved(
            [insert, lambda: vote(newcomers), lambda: vote(returning)], rounds
        )
        host.close_poll(poll)
        if to_json(host.results(poll))["voters"] != next(newcomers):
            raise RuntimeError("the poll's result does not hold every voter")

    for name, seconds in (("Ballot by a new voter", first), ("Ballot that replaces one", again)):
        detail = (
            f"{BATCH / median(seconds):,.0f} ballots a second; {BATCH / median(baseline):,.0f} bare inserts"
        )
        yield Ratio(name, divided(baseline, seconds), TARGET, at_least=True, detail=detail)


def _bare_database(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None)
    for setting in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = ON"):
        database.execute(f"PRAGMA {setting}")
    database.execute("CREATE TABLE ballots (id INTEGER PRIMARY KEY, choice TEXT)")
    return database
