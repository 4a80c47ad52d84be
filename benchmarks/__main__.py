"""Run every benchmark. The exit status is 1 if any target was missed."""

import argparse
import os
import platform
import sqlite3
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import ballots, importing, listeners, scale, splitting, startup
from benchmarks.measuring import Ratio

_BENCHMARKS: dict[str, Callable[[Path, int], Iterator[Ratio]]] = {
    "ballots": ballots.measure,
    "splitting": lambda _folder, rounds: splitting.measure(rounds),
    "startup": startup.measure,
    "importing": importing.measure,
    "scale": scale.measure,
    "listeners": lambda folder, rounds: listeners.measure(folder, min(rounds, 5)),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(_BENCHMARKS)}")
    parser.add_argument("--rounds", type=int, default=31, help="timings of each side (default: 31)")
    # The system's temporary folder is often in memory, where a durable commit costs nothing.
    parser.add_argument("--folder", default=".", help="a folder on the disk to measure (default: this one)")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(_BENCHMARKS):
        parser.error(f"there is no benchmark {min(unknown)}")
    if arguments.rounds < 3:
        parser.error("--rounds must be 3 or more")
    if not os.path.isdir(arguments.folder) or not os.access(arguments.folder, os.W_OK):
        parser.error(f"{arguments.folder} is not a folder that can be written to")

    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.system()},"
        f" {os.cpu_count()} cores. Medians of up to {arguments.rounds} interleaved rounds.\n"
    )
    missed = False
    with TemporaryDirectory(prefix=".bench-", dir=arguments.folder) as name:
        folder, rounds = Path(name).resolve(), arguments.rounds
        for benchmark in arguments.names or _BENCHMARKS:
            for ratio in _BENCHMARKS[benchmark](folder, rounds):
                print(ratio, flush=True)
                missed |= not ratio.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
