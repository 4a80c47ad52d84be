"""A debate at a glance, for its page and its report: who took part, then the four quantities."""

from dataclasses import dataclass

from arena.core.cards.claim_cards import order_for
from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.lookup import find
from arena.core.names import read_names
from arena.core.paging import Pager
from arena.core.readings import CannotCompute
from arena.core.vocabulary import Thing
from arena.features.counts import turnout
from arena.features.counts.projection import COUNTS, totals
from arena.features.disputes.in_posts import Disagreements, disagreements
from arena.features.polls.listing import PollList, listed_polls
from arena.features.quantities.evidence_status import EvidenceStatus, evidence_status
from arena.features.quantities.listed_support import ListedSupport, listed_support

# A class or a committee is named. A town is only counted.
_MOST_NAMED = 100


@dataclass(frozen=True)
class Participation:
    """`names` are by id, in fair order. `imported` posts are not among the `posts`."""

    people: int
    posts: int
    imported: int
    first: str | None
    last: str | None
    names: dict[str, str]


@dataclass(frozen=True)
class Overview:
    participation: Participation
    polls: PollList
    support: ListedSupport
    evidence: EvidenceStatus | CannotCompute
    disputes: Disagreements


@view
def overview(ctx: ReadContext, debate: str, limit: int | None = None, after: str | None = None) -> Overview:
    find(ctx, debate, Thing.DEBATE)
    with Pager(ctx, limit, after) as pager:
        return Overview(
            participation(ctx, debate),
            listed_polls(ctx, debate, pager, with_results=True),
            listed_support(ctx, debate, pager),
            evidence_status(ctx, debate),
            disagreements(ctx, debate, pager, limit),
        )


def participation(ctx: ReadContext, debate: str) -> Participation:
    derived = COUNTS.rows(ctx.tx, debate)
    people, posts, imported, *ends = map(totals(ctx.tx, debate).__getitem__, turnout.SUMS)
    first, last = (timestamp(at) if posts else None for at in ends)
    drawn = order_for(ctx).ids(f"people {debate}", turnout.authors(derived) if people <= _MOST_NAMED else ())
    names = read_names(ctx.tx, drawn, debate)
    return Participation(people, posts, imported, first, last, {id_: names[id_] for id_ in drawn})
