"""Which pairs have been compared, without a row for each pair.

Every wording gets a place, and is compared with those in earlier places. Wordings enter in batches. A batch
goes through its pairs twice, first for the likely ones, and remembers how far it has got, outside the record.
"""

from collections import Counter
from dataclasses import asdict, dataclass, field, replace
from hashlib import blake2b
from itertools import accumulate
from typing import NamedTuple

from arena.core.lookup import heads
from arena.core.vocabulary import FINDINGS, Thing
from arena.features.counts.claims import ClaimCounts
from arena.features.counts.projection import claim_counts
from arena.scaffold import Data, Reader

COVERAGE_TOPIC = "coverage"
LIKELY, OTHERS, DONE = range(3)
_READ_AT_ONCE = 2_000


class Said(NamedTuple):
    wording: str
    claim: str
    author: str | None
    text: str


def lot_of(first: str, second: str) -> int:
    """A wording meets the earlier ones in this order, which owes nothing to when they arrived."""
    return int.from_bytes(blake2b(f"{first} {second}".encode(), digest_size=6).digest())


@dataclass
class Batch:
    """The pairs before `reached` are done, in the order of (sweep, place, lot).

    For each of its wordings, `early` counts the pairs of the first sweep, and `missed` those that were passed
    without an answer. Of those, the ones that `failed` are tried again.
    """

    start: int
    wordings: list[str]
    reached: tuple[int, int, int]
    early: list[int]
    missed: list[int]
    failed: list[list[int]]

    @property
    def end(self) -> int:
        return self.start + len(self.wordings)

    @property
    def is_done(self) -> bool:
        return self.reached[0] == DONE

    def to_data(self) -> Data:
        return {**asdict(self), "reached": list(self.reached)}


@dataclass
class Progress:
    """`present` holds today's unerased wordings. One that has left never comes back."""

    debate: str
    topic: str
    present: dict[str, Said]
    counts: ClaimCounts
    # How many findings of each kind each claim has.
    findings: Counter[tuple[str, Thing]]
    batches: list[Batch] = field(default_factory=list)

    @property
    def places(self) -> list[str]:
        return [wording for batch in self.batches for wording in batch.wordings]

    def coverage(self, version: str) -> Data:
        places = self.places
        present_before = [0, *accumulate(wording in self.present for wording in places)]
        passed = missed = 0
        for batch in self.batches:
            sweep, row, _lot = batch.reached
            for offset, place in enumerate(range(batch.start, batch.end)):
                if places[place] in self.present:
                    is_past = (sweep, row) > (OTHERS, place)
                    pairs = (
                        present_before[place] if is_past else min(present_before[place], batch.early[offset])
                    )
                    passed += pairs
                    missed += min(pairs, batch.missed[offset])
        return {
            "version": version,
            "compared": passed - missed,
            "missed": missed,
            "failed": any(batch.failed for batch in self.batches),
            "present": len(self.present),
            "wordings": self.counts.wordings,
            "replaced": self.counts.replaced,
        }


def read_progress(tx: Reader, debate: str, version: str) -> Progress:
    found = Counter(
        (str(claim), thing)
        for thing in FINDINGS
        for each in tx.members(thing, scope=debate)
        for claim in (each.parent, each.origin)
    )
    progress = Progress(
        debate, f"compared by {version}", _present(tx, debate), claim_counts(tx, debate), found
    )
    for data in sorted(tx.all_scratch(debate, progress.topic).values(), key=lambda data: data["start"]):
        progress.batches.append(replace(Batch(**data), reached=tuple(data["reached"])))
    return progress


def has_failed_pairs(tx: Reader, debate: str, secretary: str) -> bool:
    return bool((tx.scratch(debate, COVERAGE_TOPIC, secretary) or {}).get("failed"))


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
