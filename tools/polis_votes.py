"""Check a secretary's findings against the votes in Polis exports. Votes serve this measurement only.

People should tend to vote oppositely on two comments that conflict, and alike on two that say the same.
"""

import argparse
import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from statistics import StatisticsError, correlation

from arena.errors import ArenaError
from arena.features.findings.secretaries import chosen_comparer
from arena.secretary.comparer import CannotCompare, Comparer
from arena.secretary.comparing import NAMES

FEWEST_VOTERS = 20
ROWS = ("all pairs", "conflict", "same", "not compared")

# How many pairs of each row have votes that are, and are not, negatively correlated.
Tally = Counter[tuple[str, bool]]


def voted_pairs(folder: Path) -> Iterator[tuple[str, str, bool]]:
    """Two comments, and whether their shared voters' latest votes are negatively correlated."""
    texts = {row["comment-id"]: row["comment-body"] for row in rows_of(folder / "comments.csv")}
    votes: dict[str, dict[str, int]] = defaultdict(dict)
    for row in sorted(rows_of(folder / "votes.csv"), key=lambda row: int(row["timestamp"])):
        votes[row["comment-id"]][row["voter-id"]] = int(row["vote"])
    for one, other in combinations(texts, 2):
        if (found := _correlation(votes[one], votes[other])) is not None:
            yield texts[one], texts[other], found < 0


def tally(pairs: Sequence[tuple[str, str, bool]], comparer: Comparer) -> Tally:
    counts: Tally = Counter()
    for first, second, negative in pairs:
        counts["all pairs", negative] += 1
        try:
            if finding := comparer.compare(first, second):
                counts[finding, negative] += 1
        except CannotCompare:
            counts["not compared", negative] += 1
    return counts


def rows_of(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8-sig", newline="") as source:
        return list(csv.DictReader(source))


def _correlation(one: Mapping[str, int], other: Mapping[str, int]) -> float | None:
    voters = sorted(one.keys() & other.keys())
    if len(voters) < FEWEST_VOTERS:
        return None
    try:
        # Rounded, so that an exact zero is not made negative by the order of addition.
        return round(correlation([one[voter] for voter in voters], [other[voter] for voter in voters]), 9)
    except StatisticsError:
        return None


def _show(title: str, counts: Tally) -> None:
    print(title)
    for row in ROWS:
        negative, pairs = counts[row, True], counts[row, True] + counts[row, False]
        figure = f"{negative:,} of {pairs:,} ({negative / pairs:.0%}) negative" if pairs else "no such pair"
        print(f"  {row}: {figure}", flush=True)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.polis_votes", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each with comments.csv and votes.csv")
    parser.add_argument("--secretary", choices=NAMES, default="models")
    arguments = parser.parse_args(argv)
    try:
        exports = {folder: list(voted_pairs(folder)) for folder in arguments.folders}
        comparer = chosen_comparer(arguments.secretary)
    except (OSError, ArenaError) as failure:
        parser.error(str(failure))
    except (KeyError, TypeError, ValueError, csv.Error) as failure:
        parser.error(f"not a Polis export: {failure!r}")
    print(f"{comparer.version}; pairs of comments with {FEWEST_VOTERS} or more shared voters")
    together: Tally = Counter()
    for folder, pairs in exports.items():
        counts = tally(pairs, comparer)
        _show(folder.resolve().name, counts)
        together += counts
    if len(exports) > 1:
        _show("Together", together)
    return 0


if __name__ == "__main__":
    sys.exit(main())
