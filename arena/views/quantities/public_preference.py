"""Public Preference: ballots per option, with their conditions. What people prefer, not what is true."""

from dataclasses import dataclass

from arena.discussion.session import Look
from arena.messages import _
from arena.views.polls import Poll, Results, Shelf, polls_in_order
from arena.views.quantities.quantity import Quantity
from arena.views.readings import CannotCompute


@dataclass(frozen=True)
class Preference:
    poll: Poll
    results: Results


@dataclass(frozen=True, eq=False)
class PublicPreference(Quantity):
    polls: list[Preference]


def public_preference(look: Look, debate: str) -> PublicPreference | CannotCompute:
    polls = polls_in_order(look, look.tx, debate)
    if not polls:
        return CannotCompute(_("No poll has been opened."))
    shelf = Shelf(look, polls)
    return PublicPreference([Preference(shelf.poll(poll), shelf.results(poll)) for poll in polls])
