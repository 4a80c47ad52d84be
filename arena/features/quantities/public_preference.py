"""Public Preference: ballots per option, with their conditions. What people prefer, not what is true."""

from dataclasses import dataclass

from arena.core.context import ReadContext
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


def public_preference(ctx: ReadContext, debate: str) -> PublicPreference | CannotCompute:
    polls = polls_in_order(ctx, ctx.tx, debate)
    if not polls:
        return CannotCompute(_("No poll has been opened."))
    reader = PollReader(ctx, polls)
    return PublicPreference([Preference(reader.poll(poll), reader.results(poll)) for poll in polls])
