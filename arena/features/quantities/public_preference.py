"""Public Preference: ballots per option, with their conditions. What people prefer, not what is true."""

from dataclasses import dataclass

from arena.core.context import ReadContext
from arena.core.paging import Pager
from arena.core.readings import CannotCompute
from arena.features.polls.views import Poll, PollReader, Results, polls_in_order
from arena.features.quantities.quantity import Quantity
from arena.messages import _


@dataclass(frozen=True)
class Preference:
    poll: Poll
    results: Results


@dataclass(frozen=True, eq=False)
class PublicPreference(Quantity):
    polls: list[Preference]
    next: str | None


def public_preference(ctx: ReadContext, debate: str, pager: Pager) -> PublicPreference | CannotCompute:
    polls, cursor = pager.page(f"polls {debate}", lambda then: polls_in_order(ctx, then, debate))
    if not polls:
        return CannotCompute(_("No poll has been opened."))
    reader = PollReader(ctx, polls)
    return PublicPreference(
        [Preference(reader.poll(poll), reader.results(poll, pager)) for poll in polls], cursor
    )
