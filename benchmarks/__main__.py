"""Run benchmarks. The exit status is 1 if a target was missed, and 2 if one was not measured in full."""

import argparse
import os
import platform
import sqlite3
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    ballots,
    burst,
    grouping,
    importing,
    interference,
    listeners,
    mail,
    refusing,
    replies,
    scale,
    splitting,
    startup,
    writers,
)
from benchmarks.measuring import Ratio
from benchmarks.options import POSTGRES, SQLITE, Options

_BENCHMARKS: dict[str, Callable[[Options], Iterator[Ratio]]] = {
    "ballots": lambda options: ballots.measure(options.folder, options.rounds),
    "splitting": lambda options: splitting.measure(options.rounds),
    "grouping": lambda options: grouping.measure(options.folder, options.rounds),
    "startup": lambda options: startup.measure(options.folder, options.rounds),
    "importing": lambda options: importing.measure(options.folder, options.rounds),
    "refusing": lambda options: refusing.measure(options.folder, options.rounds),
    "scale": scale.measure,
    "listeners": listeners.measure,
    "burst": burst.measure,
    "replies": replies.measure,
    "interference": interference.measure,
    "writers": writers.measure,
    "mail": lambda options: mail.measure(options.folder, options.rounds),
}
_PARTS = {"scale": scale.PARTS, "interference": interference.PARTS}
_DATABASES = {"sqlite": SQLITE, "postgres": POSTGRES}


def main() -> int:
    arguments = _arguments()
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {platform.system()},"
        f" {os.cpu_count()} cores. Medians of up to {arguments.rounds} interleaved rounds.\n"
    )
    ratios = []
    for name, parts in arguments.names or map(_chosen, _BENCHMARKS):
        with TemporaryDirectory(prefix=".bench-", dir=arguments.folder) as folder:
            options = Options(
                Path(folder).resolve(),
                arguments.rounds,
                tuple(each for key, each in _DATABASES.items() if arguments.database in (None, key)),
                arguments.size,
                parts,
                baseline=not arguments.no_baseline,
            )
            for ratio in _BENCHMARKS[name](options):
                print(ratio, flush=True)
                ratios.append(ratio)
    if arguments.size < 1:
        print(f"\nA trial at {arguments.size:g} of the size. The targets are for the full size.")
    if any(ratio.rounds and not ratio.met for ratio in ratios):
        return 1
    return 0 if arguments.size == 1 and all(ratio.met for ratio in ratios) else 2


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    listed = ", ".join(
        f"{name} ({', '.join(_PARTS[name])})" if name in _PARTS else name for name in _BENCHMARKS
    )
    add("names", nargs="*", type=_chosen, metavar="NAME[:PART,...]", help=f"only these, of: {listed}")
    add("--database", choices=_DATABASES, help="only this one, in the benchmarks that run on both")
    add(
        "--size",
        type=float,
        default=1,
        help="a fraction of the full size, for scale, burst, replies, interference and writers",
    )
    add("--no-baseline", action="store_true", help="run only this tree, and not the release")
    add("--rounds", type=int, default=31, help="timings of each side (default: 31)")
    # The system's temporary folder is often in memory, where a durable commit costs nothing.
    add("--folder", default=".", help="a folder on the disk to measure (default: this one)")
    arguments = parser.parse_args()
    if arguments.rounds < 3:
        parser.error("--rounds must be 3 or more")
    if not 0 < arguments.size <= 1:
        parser.error("--size must be above 0, and at most 1")
    if not os.path.isdir(arguments.folder) or not os.access(arguments.folder, os.W_OK):
        parser.error(f"{arguments.folder} is not a folder that can be written to")
    return arguments


def _chosen(word: str) -> tuple[str, tuple[str, ...]]:
    name, colon, listed = word.partition(":")
    parts = tuple(listed.split(",")) if colon else ()
    if name not in _BENCHMARKS or not set(parts) <= set(_PARTS.get(name, ())):
        raise argparse.ArgumentTypeError(f"there is no benchmark {word}")
    return name, parts


if __name__ == "__main__":
    sys.exit(main())
