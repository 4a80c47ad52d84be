"""Evidence Status: how much evidence named people have examined, and with what result."""

from dataclasses import dataclass

from arena.core.context import ReadContext
from arena.core.readings import CannotCompute
from arena.core.vocabulary import Examined
from arena.features.counts.claims import evidence_counts
from arena.features.evidence.examinations import NOT_EXAMINED, PEOPLE_DIFFER
from arena.features.quantities.quantity import Quantity
from arena.messages import _


@dataclass(frozen=True, eq=False)
class EvidenceStatus(Quantity):
    pieces: int
    verified: int
    unresolved: int
    people_differ: int
    not_yet_examined: int


def evidence_status(ctx: ReadContext, debate: str) -> EvidenceStatus | CannotCompute:
    statuses = (Examined.VERIFIED, Examined.UNRESOLVED, PEOPLE_DIFFER, NOT_EXAMINED)
    counts = evidence_counts(ctx.tx, debate, statuses)
    if not any(counts.values()):
        return CannotCompute(_("There is no evidence yet."))
    return EvidenceStatus(sum(counts.values()), *(counts[status] for status in statuses))
