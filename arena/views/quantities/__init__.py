"""The four quantities. Each has its own type and module, and no operator joins any two."""

from dataclasses import dataclass

from arena.discussion.lookup import find
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Thing
from arena.views.quantities.argument_support import ArgumentSupport, argument_support
from arena.views.quantities.evidence_status import EvidenceStatus, evidence_status
from arena.views.quantities.main_dispute import MainDispute, main_dispute
from arena.views.quantities.public_preference import PublicPreference, public_preference
from arena.views.readings import CannotCompute


@dataclass(frozen=True, eq=False)
class Quantities:
    public_preference: PublicPreference | CannotCompute
    argument_support: ArgumentSupport | CannotCompute
    evidence_status: EvidenceStatus | CannotCompute
    main_dispute: MainDispute | CannotCompute


@view
def quantities(look: Look, debate: str) -> Quantities:
    """Public Preference, Argument Support, Evidence Status and Main Dispute, side by side."""
    find(look, debate, Thing.DEBATE)
    return quantities_of(look, debate)


def quantities_of(look: Look, debate: str) -> Quantities:
    return Quantities(
        public_preference(look, debate),
        argument_support(look, debate),
        evidence_status(look, debate),
        main_dispute(look, debate),
    )
