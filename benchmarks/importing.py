"""`arena import` of a generated Polis export, against a bare csv read and executemany of the same rows."""

import csv
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import asctime, gmtime

import arena
from benchmarks.measuring import Ratio, divided, interleaved

VOTERS, VOTES, COMMENTS = 35_000, 2_000_000, 2_000
TARGET, GROWTH_TARGET, MEGABYTES = 6, 1.5, 500
# A round takes many seconds.
MOST_ROUNDS = 3

_START = 1_600_000_000_000
_BARE = """
import csv, sqlite3, sys
database = sqlite3.connect(sys.argv[2])
database.execute("PRAGMA journal_mode = WAL")
database.execute("PRAGMA synchronous = FULL")
for name in ("comments", "votes"):
    with open(f"{sys.argv[1]}/{name}.csv", newline="", encoding="utf-8") as file:
        rows = csv.reader(file)
        columns = [f"c{index}" for index, _ in enumerate(next(rows))]
        database.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
        database.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns))})", rows)
database.commit()
database.close()
"""
# A child's peak memory starts from its parent's, so the parent must be a small process.
_WITH_PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def write_export(folder: Path, divisor: int = 1) -> dict[str, int]:
    """Write the export, or that fraction of it, and return its latest votes. Some votes get changed."""
    voters, votes, comments = VOTERS // divisor, VOTES // divisor, COMMENTS // divisor
    random, cast, latest = Random(0), Counter[tuple[int, int]](), Counter[int]()
    folder.mkdir()
    with open(folder / "votes.csv", "w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["timestamp", "datetime", "comment-id", "voter-id", "vote"])
        for voter in range(voters):
            at, standing = _START + random.randrange(30 * 86_400_000), {}
            for comment in random.choices(range(comments), k=votes // voters + (voter < votes % voters)):
                at += random.randrange(1_000, 9_000)
                standing[comment] = vote = random.choice((1, 1, 1, -1, -1, 0))
                cast[comment, vote] += 1
                written = asctime(gmtime(at // 1_000))
                rows.writerow([at, f"{written[:-4]}UTC {written[-4:]}", comment, voter, vote])
            latest.update(standing.values())
    with open(folder / "comments.csv", "w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["comment-id", "author-id", "agrees", "disagrees", "moderated", "comment-body"])
        for comment in range(comments):
            text = f"Night bus {comment} should run every {random.randrange(5, 90)} minutes, all year round."
            state = random.choice((1, 1, 1, 0, -1))
            rows.writerow(
                [comment, random.randrange(voters), cast[comment, 1], cast[comment, -1], state, text]
            )
    (folder / "summary.csv").write_text("topic,Should the town run night buses?\n", encoding="utf-8")
    return {"agree": latest[1], "disagree": latest[-1], "pass": latest[0]}


def measure(folder: Path, rounds: int) -> Iterator[Ratio]:
    whole, tenth = folder / "polis", folder / "polis-tenth"
    expected = {whole: write_export(whole), tenth: write_export(tenth, 10)}
    peaks: list[float] = []

    def run(*arguments: object) -> tuple[str, float]:
        done = subprocess.run(
            [sys.executable, "-c", _WITH_PEAK, *map(str, arguments)],
            cwd=Path(arena.__file__).parents[1],
            capture_output=True,
            encoding="utf-8",
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        output, _, peak = done.stdout.rstrip().rpartition("\n")
        return output, int(peak) / 1e6

    def bare(export: Path) -> None:
        with TemporaryDirectory(dir=folder) as store:
            run("-c", _BARE, export, Path(store, "bare.db"))

    def imported(export: Path) -> None:
        with TemporaryDirectory(dir=folder) as store:
            output, peak = run(
                "-m", "arena", "import", export, "--db", Path(store, "arena.db"), "--as", "Host", "--json"
            )
        if json.loads(output)["votes"] != expected[export]:
            raise RuntimeError("the import's counts are not the export's")
        if export == whole:
            peaks.append(peak)

    sides = [partial(side, export) for export in (whole, tenth) for side in (imported, bare)]
    ours, theirs, our_tenth, their_tenth = interleaved(sides, min(rounds, MOST_ROUNDS))
    yield Ratio(
        f"Import of {VOTES:,} votes",
        divided(ours, theirs),
        TARGET,
        at_least=False,
        detail=f"{median(ours):.1f} s; {median(theirs):.1f} s for csv and executemany",
    )
    our_growth, their_growth = divided(ours, our_tenth), divided(theirs, their_tenth)
    yield Ratio(
        "Its growth from a tenth of them",
        divided(our_growth, their_growth),
        GROWTH_TARGET,
        at_least=False,
        detail=f"{median(our_growth):.1f} times as long; {median(their_growth):.1f} for the bare import",
    )
    yield Ratio(
        f"Its peak memory, against {MEGABYTES} MB",
        [peak / MEGABYTES for peak in peaks],
        1,
        at_least=False,
        detail=f"{max(peaks):.0f} MB resident at most",
    )
