"""How many of the conflicts found in Polis exports are clear ones, by the labels in polis_conflicts.csv.

The labels are a model's. They name comments by id, so no text is shipped. A finding that has no label is
printed, and counts neither way.
"""

import argparse
import csv
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from time import process_time

from arena.errors import ArenaError
from arena.features.findings.secretaries import chosen_comparer
from arena.secretary.comparer import Comparer, TooLong
from arena.secretary.comparing import NAMES
from tools.polis_votes import rows_of

LABELS = Path(__file__).with_suffix(".csv")


def conflicts(texts: Mapping[str, str], comparer: Comparer) -> Iterator[tuple[str, str]]:
    """The worker's first sweep, which has every pair that can be found to conflict."""
    ids = sorted(texts, key=int)
    listed = [texts[each] for each in ids]
    for row, column in sorted(comparer.likely(listed, listed)):
        with suppress(TooLong):
            if row < column and comparer.compare(listed[row], listed[column]) == "conflict":
                yield ids[row], ids[column]


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.polis_conflicts", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each with comments.csv")
    parser.add_argument("--secretary", choices=NAMES, default="models")
    arguments = parser.parse_args(argv)
    try:
        exports = {
            folder.resolve().name: {
                row["comment-id"]: row["comment-body"] for row in rows_of(folder / "comments.csv")
            }
            for folder in arguments.folders
        }
        comparer = chosen_comparer(arguments.secretary)
    except (OSError, KeyError, ArenaError) as failure:
        parser.error(repr(failure))
    labels = {(row["export"], row["first"], row["second"]): row["label"] for row in rows_of(LABELS)}
    for name, texts in exports.items():
        began, counts = process_time(), Counter[str]()
        for first, second in conflicts(texts, comparer):
            counts[label := labels.get((name, first, second), "unlabelled")] += 1
            if label == "unlabelled":
                csv.writer(sys.stdout).writerow((name, first, second, texts[first], texts[second]))
        found = ", ".join(f"{count} {label}" for label, count in sorted(counts.items())) or "no conflict"
        print(
            f"{name}: {found}, of {len(texts)} comments in {process_time() - began:.0f} s of CPU", flush=True
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
