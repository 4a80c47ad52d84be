"""Which pairs have been compared, without a row for each pair.

Every wording gets a place, and is compared with those in earlier places. Wordings enter in batches,
and a batch remembers how far through its pairs it has got. This is working state, outside the record.
"""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from arena.core.lookup import heads
from arena.core.vocabulary import Thing
from arena.features.counts.claims import ClaimCounts
from arena.features.counts.projection import claim_counts
from arena.scaffold import Data, Reader

COVERAGE_TOPIC = "coverage"
_READ_AT_ONCE = 2_000


class Said(NamedTuple):
    wording: str
    claim: str
    author: str | None
    text: str


@dataclass
class Batch:
    """Pairs are (place, earlier place), and those before `reached` are done.

    `missed` counts, for each of its wordings, the pairs that were passed without an answer.
    """

    start: int
    wordings: list[str]
    reached: tuple[int, int]
    missed: list[int]

    @property
    def end(self) -> int:
        return self.start + len(self.wordings)

    @property
    def is_done(self) -> bool:
        return self.reached[0] == self.end

    def to_data(self) -> Data:
        return {"wordings": self.wordings, "reached": list(self.reached), "missed": self.missed}


@dataclass
class Progress:
    """`present` holds today's unerased wordings. One that has left never comes back."""

    debate: str
    topic: str
    present: dict[str, Said]
    counts: ClaimCounts
    batches: list[Batch] = field(default_factory=list)

    @property
    def places(self) -> list[str]:
        return [wording for batch in self.batches for wording in batch.wordings]

    def coverage(self, version: str) -> Data:
        places = self.places
        present_before = [0, *accumulate(wording in self.present for wording in places)]
        passed = missed = 0
        for batch in self.batches:
            row, column = batch.reached
            for place in range(batch.start, min(row + 1, batch.end)):
                if places[place] in self.present:
                    pairs = present_before[column if place == row else place]
                    passed += pairs
                    missed += min(pairs, batch.missed[place - batch.start])
        return {
            "version": version,
            "compared": passed - missed,
            "missed": missed,
            "present": len(self.present),
            "wordings": self.counts.wordings,
            "replaced": self.counts.replaced,
        }


def read_progress(tx: Reader, debate: str, version: str) -> Progress:
    progress = Progress(debate, f"compared by {version}", _present(tx, debate), claim_counts(tx, debate))
    stored = {int(start): data for start, data in tx.all_scratch(debate, progress.topic).items()}
    for start, data in sorted(stored.items()):
        progress.batches.append(Batch(start, data["wordings"], tuple(data["reached"]), data["missed"]))
    return progress


def _present(tx: Reader, debate: str) -> dict[str, Said]:
    """Concealed and withdrawn claims too: they may come back, and must not have missed their turn."""
    claims, found = tx.members(Thing.CLAIM, scope=debate), {}
    for start in range(0, len(claims), _READ_AT_ONCE):
        authors = {claim.id: claim.agent for claim in claims[start : start + _READ_AT_ONCE]}
        wordings = [head for revisions in tx.revisions(authors).values() for head in heads(revisions)]
        texts = tx.texts([wording.text for wording in wordings])
        for wording in wordings:
            if (text := texts[wording.text].body) is not None:
                found[wording.id] = Said(wording.id, wording.artifact, authors[wording.artifact], text)
    return found
