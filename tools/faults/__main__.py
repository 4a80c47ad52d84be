"""python -m tools.faults [FAULT...]. Exits 0 (holds), 1 (violated) or 2 (cannot tell)."""

import argparse
import sys
from itertools import groupby
from statistics import median

from tools.faults.journal import ACKNOWLEDGED, REFUSED, TRIED
from tools.faults.scenarios import FAULTS, POSTGRES, SQLITE, Outcome, run_fault


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.faults")
    parser.add_argument("faults", nargs="*", metavar="FAULT", help=f"any of {', '.join(FAULTS)}; else all")
    parser.add_argument("--database", choices=(SQLITE, POSTGRES), help="else both")
    parser.add_argument("--times", type=int, help="how often each fault happens; else as in a full run")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if unknown := set(asked.faults) - FAULTS.keys():
        parser.error(f"there is no fault {', '.join(sorted(unknown))}")
    results = set()
    for name in asked.faults or FAULTS:
        fault, databases, times = FAULTS[name]
        for database in (each for each in databases if asked.database in (None, each)):
            outcome = run_fault(fault, database, asked.times or times, asked.seed)
            print(f"{name} x {asked.times or times} on {database}: {_described(outcome)}", flush=True)
            results.add(outcome.result)
    return 1 if "violated" in results else 0 if results == {"holds"} else 2


def _described(outcome: Outcome) -> str:
    writes, lines = outcome.writes, [f"{outcome.result} ({outcome.how})"]
    if writes:
        lines += [
            f"writes: {writes[ACKNOWLEDGED]} acknowledged, {writes[REFUSED]} refused,"
            f" {writes[TRIED]} left unknown, of which {outcome.stored_unacknowledged} were stored",
            f"errors that clients got: {dict(outcome.errors)}",
            f"events heard live: {outcome.events_received}",
        ]
    if outcome.seconds_to_resume:
        usual, longest = median(outcome.seconds_to_resume), max(outcome.seconds_to_resume)
        lines.append(f"until every client wrote again: median {usual:.1f} s, longest {longest:.1f} s")
    for kind, group in groupby(sorted(outcome.anomalies), lambda anomaly: anomaly.partition(":")[0]):
        first, *others = group
        lines += [first, f"{kind}: {len(others)} more"] if others else [first]
    return "\n    ".join(lines)


if __name__ == "__main__":
    sys.exit(main())
