"""The four quantities. Each has its own type and module, and no operator joins any two."""

from dataclasses import dataclass

from arena.core.context import ReadContext, view
from arena.core.lookup import find
from arena.core.operations import Command, Group, operation
from arena.core.paging import Pager
from arena.core.readings import CannotCompute
from arena.core.vocabulary import Thing
from arena.features.quantities.argument_support import ArgumentSupport, argument_support
from arena.features.quantities.evidence_status import EvidenceStatus, evidence_status
from arena.features.quantities.main_dispute import MainDispute, main_dispute
from arena.features.quantities.public_preference import PublicPreference, public_preference
from arena.messages import N_


@dataclass(frozen=True, eq=False)
class Quantities:
    public_preference: PublicPreference | CannotCompute
    argument_support: ArgumentSupport | CannotCompute
    evidence_status: EvidenceStatus | CannotCompute
    main_dispute: MainDispute | CannotCompute


@operation(Command("quantities", Group.READING, N_("Show the four quantities."), omits=["limit", "after"]))
@view
def quantities(
    ctx: ReadContext, debate: str, *, limit: int | None = None, after: str | None = None
) -> Quantities:
    """Public Preference, Argument Support, Evidence Status and Main Dispute, side by side."""
    find(ctx, debate, Thing.DEBATE)
    with Pager(ctx, limit, after) as pager:
        return quantities_of(ctx, debate, pager)


def quantities_of(ctx: ReadContext, debate: str, pager: Pager) -> Quantities:
    return Quantities(
        public_preference(ctx, debate, pager),
        argument_support(ctx, debate, pager),
        evidence_status(ctx, debate),
        main_dispute(ctx, debate, pager),
    )
