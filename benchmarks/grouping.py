"""The CPU time and memory that suggesting themes takes, as `arena group` in a process of its own."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from textblob.en import lexicon

from benchmarks.measuring import Ratio, divided

CLAIMS, SUBJECTS = 5_000, 20
MOST_GROWTH, MOST_SECONDS, MOST_MEGABYTES = 15, 60, 1_000


def measure(folder: Path, rounds: int) -> Iterator[Ratio]:
    # Twenty claims cost little more than loading the libraries, which would hide the growth.
    sizes = (SUBJECTS, CLAIMS // 10, CLAIMS)
    runs = [[_grouped(folder, size) for size in sizes] for _round in range(min(rounds, 3))]
    start, small, large = ([each[place][0] for each in runs] for place in range(len(sizes)))
    net = ([seconds - median(start) for seconds in side] for side in (large, small))
    detail = f"{median(large):.1f} s against {median(small):.1f} s, of which {median(start):.1f} s to start"
    yield Ratio("Grouping ten times the claims", divided(*net), MOST_GROWTH, False, detail)
    yield Ratio(f"Its CPU, of {MOST_SECONDS} s", [each / MOST_SECONDS for each in large], 1, False, detail)
    peaks = [each[-1][1] for each in runs]
    shares = [peak / MOST_MEGABYTES for peak in peaks]
    yield Ratio(f"Its memory, of {MOST_MEGABYTES:,} MB", shares, 1, False, f"{median(peaks):.0f} MB")


def _texts(count: int) -> Iterator[str]:
    """Each has six nouns of its subject's sixty, among ten words of any kind."""
    draw, words = random.Random(count), sorted(word for word in lexicon if word.isalpha() and word.islower())
    nouns = [word for word in words if lexicon[word] == "NN"]
    subjects = [draw.sample(nouns, 60) for _subject in range(SUBJECTS)]
    for _text in range(count):
        yield " ".join(draw.sample([*draw.sample(draw.choice(subjects), 6), *draw.sample(words, 10)], 16))


def _grouped(folder: Path, count: int) -> tuple[float, float]:
    """Seconds of CPU, and megabytes."""
    given, made = folder / "texts.jsonl", folder / "themes.jsonl"
    lines = (json.dumps({"id": id_, "text": text}) for id_, text in enumerate(_texts(count)))
    given.write_text("\n".join(lines))
    with given.open() as source, made.open("w") as output:
        command = [sys.executable, "-m", "arena", "group", "--jsonl"]
        _pid, status, used = os.wait4(subprocess.Popen(command, stdin=source, stdout=output).pid, 0)
    themes = [json.loads(line)["theme"] for line in made.read_text().splitlines()]
    if status or (count > SUBJECTS and themes.count(None) > count / 2):
        raise RuntimeError(f"most of {count} claims were not grouped")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
