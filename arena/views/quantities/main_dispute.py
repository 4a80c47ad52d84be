"""Main Dispute: all the open disputes, in fair order. The machine never picks one."""

from dataclasses import dataclass

from arena.discussion.counts.claims import claim_counts
from arena.discussion.session import Look
from arena.messages import _
from arena.views.disputes import contested_in_order
from arena.views.quantities.quantity import Quantity
from arena.views.readings import CannotCompute


@dataclass(frozen=True, eq=False)
class MainDispute(Quantity):
    """Only what people have linked counts: `open` can be empty while the claims' words conflict."""

    open: list[str]
    claims_examined: int


def main_dispute(look: Look, debate: str) -> MainDispute | CannotCompute:
    claims = claim_counts(look.tx, debate).claims
    if not claims:
        return CannotCompute(_("No claim has been confirmed yet."))
    return MainDispute(contested_in_order(look, look.tx, debate), claims)
