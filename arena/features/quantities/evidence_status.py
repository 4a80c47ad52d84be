"""Evidence Status: how much evidence named people have examined, and with what result."""

from dataclasses import dataclass

from arena.core.context import ReadContext
from arena.core.readings import CannotCompute
from arena.features.counts.projection import totals
from arena.features.evidence.examinations import STATUSES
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
    counts = list(map(totals(ctx.tx, debate).__getitem__, STATUSES))
    if not any(counts):
        return CannotCompute(_("There is no evidence yet."))
    return EvidenceStatus(sum(counts), *counts)
