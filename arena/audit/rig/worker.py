"""One worker process. It knows nothing of the others, and reports once, when it is done."""

import json
import os
import sys
from dataclasses import asdict
from functools import partial

from arena.api import Arena, to_json
from arena.audit.rig.publishing import publish
from arena.audit.rig.races import FORMS
from arena.audit.rig.table import Seat, Table
from arena.features.findings.worker import worker_on

# Not an argument, since a store's URL may hold a password and anyone can list arguments.
STORE_VARIABLE = "ARENA_RIG_STORE"
REMARK = "remark"


def play(seat: Seat) -> None:
    """Like someone with many tabs open: read everything, write some drafts, then go through the tabs."""
    rounds = [dict(zip(FORMS, subjects, strict=True)) for subjects in seat.table.rounds]
    tabs = [{race: race.look(seat, subjects[race]) for race in FORMS} for subjects in rounds]
    # Remarks keep ids being issued, and put in the feed even a worker that loses every race.
    remarks = [
        to_json(seat.myself.submit(seat.table.debate, f"Crossing {round_} suits worker {seat.number}."))
        for round_ in range(len(rounds))
    ]
    for round_, (subjects, remark) in enumerate(zip(rounds, remarks, strict=True)):
        for race in FORMS:
            if seen := tabs[round_][race]:
                race.act(seat, round_, subjects[race], seen)
                _read_on(seat)
        seat.attempt(REMARK, remark["id"], REMARK, None, partial(publish, seat.myself, remark))
        _read_on(seat)


def _read_on(seat: Seat) -> None:
    # People read between writes. A process that only writes keeps the store to itself until it is done.
    seat.myself.outline(seat.table.debate)


def main(table: str, number: str, language: str) -> None:
    location = os.environ[STORE_VARIABLE]
    with Arena(location, create=False, language=language) as arena, worker_on(location, "rules") as secretary:
        seat = Seat(arena, secretary, Table(**json.loads(table)), int(number))
        try:
            play(seat)
        finally:
            print(json.dumps([asdict(move) for move in seat.moves]))


if __name__ == "__main__":
    main(*sys.argv[1:])
