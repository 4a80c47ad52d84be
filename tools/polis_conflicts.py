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
from hashlib import sha256
from pathlib import Path
from time import process_time

from arena.errors import ArenaError
from arena.features.findings.secretaries import chosen_comparer
from arena.secretary.comparer import Comparer, TooLong
from arena.secretary.comparing import NAMES
from tools.polis_votes import rows_of

LABELS = Path(__file__).with_suffix(".csv")
Comment = Mapping[str, str]


def half_of(export: str, first: str, second: str) -> str:
    """The cuts are chosen on one half of the pairs alone."""
    return ("development", "held out")[sha256(f"{export} {first} {second}".encode()).digest()[0] % 2]


def conflicts(comments: Sequence[Comment], comparer: Comparer) -> Iterator[tuple[Comment, Comment]]:
    """The worker's first sweep that has any pair. No other can find a conflict."""
    texts = [each["comment-body"] for each in comments]
    for row, column in sorted(comparer.likely(texts, texts)) or sorted(
        comparer.worth_comparing(texts, texts)
    ):
        first, second = comments[row], comments[column]
        if row < column and first["author-id"] != second["author-id"]:
            with suppress(TooLong):
                if comparer.compare(texts[row], texts[column]) == "conflict":
                    yield first, second


def accepted_in(folder: Path) -> list[Comment]:
    accepted = [row for row in rows_of(folder / "comments.csv") if row["moderated"] == "1"]
    return sorted(accepted, key=lambda row: int(row["comment-id"]))


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.polis_conflicts", description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="each with comments.csv")
    parser.add_argument("--secretary", choices=NAMES, default="models")
    arguments = parser.parse_args(argv)
    try:
        exports = {folder.resolve().name: accepted_in(folder) for folder in arguments.folders}
        comparer = chosen_comparer(arguments.secretary)
    except (OSError, KeyError, ArenaError) as failure:
        parser.error(repr(failure))
    labels = {(row["export"], row["first"], row["second"]): row["label"] for row in rows_of(LABELS)}
    for name, comments in exports.items():
        began, counts = process_time(), Counter[tuple[str, str]]()
        for first, second in conflicts(comments, comparer):
            pair = name, first["comment-id"], second["comment-id"]
            counts[half_of(*pair), labels.get(pair, "unlabelled")] += 1
            if pair not in labels:
                csv.writer(sys.stdout).writerow((*pair, first["comment-body"], second["comment-body"]))
        print(f"{name}: {len(comments)} comments in {process_time() - began:.0f} s of CPU")
        found = [f"  {half}: {count} {label}" for (half, label), count in sorted(counts.items())]
        print(*found or ["  no conflict found"], sep="\n", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
