"""One worker process. It knows nothing of the others, and reports once, when it is done."""

import json
import os
import sys
from dataclasses import asdict
from functools import partial

from arena.api import Arena, to_json
from arena.audit.rig.fixtures import Client, Fixtures
from arena.audit.rig.publishing import publish
from arena.audit.rig.races import VARIANTS
from arena.features.working.worker import worker_on

# Not an argument, since a store's URL may hold a password and anyone can list arguments.
STORE_VARIABLE = "ARENA_RIG_STORE"
REMARK = "remark"


def run(client: Client) -> None:
    """Read every fixture and write some drafts first, then act on those stale reads."""
    rounds = [dict(zip(VARIANTS, subjects, strict=True)) for subjects in client.fixtures.rounds]
    stale_reads = [{race: race.read(client, subjects[race]) for race in VARIANTS} for subjects in rounds]
    # Remarks keep ids being issued, and put in the feed even a worker that loses every race.
    remarks = [
        to_json(
            client.myself.submit(client.fixtures.debate, f"Crossing {round_} suits worker {client.number}.")
        )
        for round_ in range(len(rounds))
    ]
    for round_, (subjects, remark) in enumerate(zip(rounds, remarks, strict=True)):
        for race in VARIANTS:
            if seen := stale_reads[round_][race]:
                race.act(client, round_, subjects[race], seen)
                _read_outline(client)
        client.attempt(REMARK, remark["id"], REMARK, None, partial(publish, client.myself, remark))
        _read_outline(client)


def _read_outline(client: Client) -> None:
    # People read between writes. A process that only writes keeps the store to itself until it is done.
    client.myself.outline(client.fixtures.debate)


def main(fixtures: str, number: str, language: str) -> None:
    location = os.environ[STORE_VARIABLE]
    with Arena(location, create=False, language=language) as arena, worker_on(location, "rules") as secretary:
        client = Client(arena, secretary, Fixtures(**json.loads(fixtures)), int(number))
        try:
            run(client)
        finally:
            print(json.dumps([asdict(attempt) for attempt in client.attempts]))


if __name__ == "__main__":
    main(*sys.argv[1:])
