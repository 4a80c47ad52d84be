"""Evidence Status: how much evidence named people have examined, and with what result."""

from collections import Counter
from dataclasses import dataclass

from arena.discussion.lookup import those_set
from arena.discussion.session import Look
from arena.discussion.vocabulary import Aspect, Examined, Kind
from arena.messages import _
from arena.views.evidence import NOT_EXAMINED, PEOPLE_DIFFER, latest_examinations, status_from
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
    brought = {mark.subject for mark in look.tx.marks_in(debate, Aspect.KIND, [Kind.EVIDENCE])}
    pieces = brought - those_set(look.tx, brought, Aspect.WITHDRAWN)
    if not pieces:
        return CannotCompute(_("There is no evidence yet."))
    examinations = latest_examinations(look.tx, pieces)
    statuses = Counter(status_from(examinations[piece]) for piece in pieces)
    return EvidenceStatus(
        len(pieces),
        statuses[Examined.VERIFIED],
        statuses[Examined.UNRESOLVED],
        statuses[PEOPLE_DIFFER],
        statuses[NOT_EXAMINED],
    )
