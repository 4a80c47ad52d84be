"""Main Dispute: all the open disputes, in fair order. The machine never picks one."""

from dataclasses import dataclass

from arena.core.context import ReadContext
from arena.core.paging import Pager
from arena.core.readings import CannotCompute
from arena.features.counts.projection import claim_counts
from arena.features.disputes.views import contested_in_order
from arena.features.quantities.quantity import Quantity
from arena.messages import _


@dataclass(frozen=True, eq=False)
class MainDispute(Quantity):
    """Only what people have linked counts: `open` can be empty while the claims' words conflict."""

    open: list[str]
    claims_examined: int
    next: str | None


def main_dispute(ctx: ReadContext, debate: str, pager: Pager) -> MainDispute | CannotCompute:
    claims = claim_counts(ctx.tx, debate).claims
    if not claims:
        return CannotCompute(_("Nothing has been posted yet."))
    ids, cursor = pager.page(f"disputes {debate}", lambda then: contested_in_order(ctx, then, debate))
    return MainDispute(ids, claims, cursor)
