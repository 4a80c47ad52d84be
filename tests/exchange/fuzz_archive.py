"""Import damaged archives for ten minutes: python -m tests.exchange.fuzz_archive

Each must be refused, or give a debate that every view and export can show. Anything else is kept.
"""

import argparse
import faulthandler
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp
from time import monotonic, process_time

from arena import Arena
from tests.exchange.archive_damage import damaged, is_accepted
from tests.exchange.lived_in import LivedIn

_HANG_SECONDS = 300
_TRIES_OF_ONE_ARCHIVE = 150


def inputs(seed):
    random = Random(seed)
    while True:
        with Arena(":memory:") as arena:
            world = LivedIn(arena, random.randrange(10**6), moves=random.choice([6, 14, 30]))
            whole = world.host.export_debate(world.debate, "archive")
        for _try in range(_TRIES_OF_ONE_ARCHIVE):
            yield damaged(whole, random)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.exchange.fuzz_archive", description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    outcomes, start = Counter(), monotonic()
    with TemporaryDirectory() as folder:
        path = Path(folder, "debate.json")
        for text in inputs(given.seed):
            path.write_text(text, "utf-8")
            faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
            try:
                outcomes["read" if is_accepted(path) else "refused"] += 1
            except Exception:
                outcomes["FAILED"] += 1
                kept = Path(mkdtemp(prefix="fuzz-"), path.name)
                kept.write_text(text, "utf-8")
                print(f"Kept in {kept}\n{traceback.format_exc(-4)}", flush=True)
            if monotonic() - start > given.minutes * 60:
                break
    faulthandler.cancel_dump_traceback_later()
    print(
        f"{outcomes.total():,} inputs in {(monotonic() - start) / 60:.1f} minutes"
        f" ({process_time() / 60:.1f} of processor time): {dict(outcomes)}"
    )
    return int("FAILED" in outcomes)


if __name__ == "__main__":
    sys.exit(main())
