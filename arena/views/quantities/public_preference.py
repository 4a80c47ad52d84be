"""Public Preference: ballots per option, with their conditions. What people prefer, not what is true."""

from dataclasses import dataclass

from arena.discussion.session import Look
from arena.discussion.vocabulary import Thing
from arena.messages import _
from arena.views.claim_cards import order_for
from arena.views.polls import Poll, Results, poll_of, results_of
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
    ids = order_for(look).things(f"polls {debate}", look.tx.members(Thing.POLL, scope=debate))
    if not ids:
        return CannotCompute(_("No poll has been opened."))
    polls = look.tx.artifacts(ids)
    return PublicPreference(
        [Preference(poll_of(look, polls[id_]), results_of(look, polls[id_])) for id_ in ids]
    )
