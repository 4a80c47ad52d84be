"""Evidence Status: how much evidence named people have examined, and with what result."""

from dataclasses import dataclass

from arena.discussion.counts.claims import evidence_counts
from arena.discussion.examinations import NOT_EXAMINED, PEOPLE_DIFFER
from arena.discussion.session import Look
from arena.discussion.vocabulary import Examined
from arena.messages import _
from arena.views.quantities.quantity import Quantity
from arena.views.readings import CannotCompute


@dataclass(frozen=True, eq=False)
class EvidenceStatus(Quantity):
    pieces: int
    verified: int
    unresolved: int
    people_differ: int
    not_yet_examined: int


def evidence_status(look: Look, debate: str) -> EvidenceStatus | CannotCompute:
    statuses = (Examined.VERIFIED, Examined.UNRESOLVED, PEOPLE_DIFFER, NOT_EXAMINED)
    counts = evidence_counts(look.tx, debate, statuses)
    if not any(counts.values()):
        return CannotCompute(_("There is no evidence yet."))
    return EvidenceStatus(sum(counts.values()), *(counts[status] for status in statuses))
