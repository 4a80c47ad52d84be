"""Stores to measure on. Run as a script, it builds one with whichever checkout Python imports."""

import json
import os
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from arena import Arena, Participant
from benchmarks import city

WAYS_TO_REPLY = (
    {"relation": "supports"},
    {"relation": "contradicts"},
    {"relation": "challenged_by", "kind": "challenge"},
)


class Thread(NamedTuple):
    debate: str
    claim: str


def say(person: Participant, debate: str, text: str, **how: Any) -> str:
    draft = person.submit(debate, text, **how)
    return person.confirm(draft.id, {each.id: "accept" for each in draft.propositions}).claims[0].id


def thread(location: str, replies: int) -> Thread:
    """A new debate whose one position has that many replies, two from each author."""
    with Arena(location) as arena:
        host = arena.participant("Host")
        debate = host.ask("Should the town run night buses?")
        claim = say(host, debate, "The town needs night buses.", position=True)
        for number in range(replies):
            author, how = arena.participant(f"Author {number // 2:04}"), WAYS_TO_REPLY[number % 3]
            say(author, debate, f"Bus {number:04} is often late on winter nights.", reply_to=claim, **how)
    return Thread(debate, claim)


if __name__ == "__main__":
    path, claims, replies = os.environ["ARENA_DB"], *map(int, sys.argv[1:])
    json.dump([thread(path, replies), asdict(city.build(Path(path), claims))], sys.stdout)
