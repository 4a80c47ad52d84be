"""How many claims and wordings a debate has, and how much of its evidence has been examined."""

import json
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from arena.core.lookup import heads
from arena.core.vocabulary import YES, Aspect, Kind
from arena.core.words import unreadable
from arena.features.counts import turnout
from arena.features.evidence.examinations import latest_examinations, offered_as_evidence, status_from
from arena.scaffold import Reader
from arena.scaffold.derived import Derived

# One row for each claim: what it adds to the sums, so that a change can take that back.
_CLAIM = "per claim"


class ClaimCounts(NamedTuple):
    """`wordings` are today's, one for each branch. `replaced` are the earlier ones."""

    claims: int
    wordings: int
    replaced: int


def recount(tx: Reader, derived: Derived, claims: Collection[str]) -> set[str]:
    """Returns the claims whose row changed. It holds all of a claim that Argument Support depends on."""
    before = derived.by_key(_CLAIM, claims)
    marks = {(mark.subject, mark.aspect): mark.value for mark in tx.marks(claims)}
    revisions, withheld = tx.revisions(claims), unreadable(tx, claims)
    evidence = {claim for claim in claims if marks.get((claim, Aspect.KIND)) == Kind.EVIDENCE}
    examinations, offered = latest_examinations(tx, evidence), offered_as_evidence(tx, evidence)

    rows, change = {}, Counter[str]()
    for claim in claims:
        wordings = len(heads(revisions[claim]))
        adds = {"claims": 1, "wordings": wordings, "replaced": len(revisions[claim]) - wordings}
        flags = [each for each in (Aspect.WITHDRAWN, Aspect.POSITION) if marks.get((claim, each)) == YES]
        adds |= dict.fromkeys(flags, 1)
        adds |= {name: 1 for name, those in (("withheld", withheld), ("offered", offered)) if claim in those}
        # The secretary's label alone counts for nothing.
        if (claim in offered or examinations.get(claim)) and Aspect.WITHDRAWN not in flags:
            adds[status_from(examinations[claim])] = 1
        row = json.dumps(adds, separators=(",", ":")), 0
        if row != before.get(claim):
            rows[claim] = row
            change.update(adds)
            change.subtract(json.loads(before[claim][0]) if claim in before else {})
    derived.put(_CLAIM, rows)
    derived.add_to_sums(change)
    turnout.add(tx, derived, rows.keys() - before.keys())
    return set(rows)
