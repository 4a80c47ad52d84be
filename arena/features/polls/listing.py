"""The polls that pages list. Imported votes on a claim are shown as its reactions instead."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from arena.core.cards.claim_cards import order_for
from arena.core.closing import is_closed
from arena.core.context import ReadContext, view
from arena.core.lookup import find, those_set
from arena.core.paging import PAGE_SIZE, Pager
from arena.core.record import Answer
from arena.core.vocabulary import Aspect, Reaction, Thing
from arena.core.words import read_latest_words
from arena.features.polls.closing import has_ended
from arena.features.polls.imported_results import ANSWERS
from arena.features.polls.views import Count, Poll, PollReader, Results, has_voted
from arena.messages import _
from arena.scaffold import Member, Reader


class OpenPoll(NamedTuple):
    id: str
    question: str
    has_voted: bool


class ListedPoll(NamedTuple):
    poll: Poll
    has_voted: bool


@dataclass(frozen=True)
class PollList:
    """`concealed` polls are left out. With `on_claims`, the debate has imported votes on its claims."""

    polls: list[ListedPoll]
    results: dict[str, Results]
    next: str | None
    concealed: int
    on_claims: bool


@view
def open_polls(ctx: ReadContext, debate: str, limit: int) -> list[OpenPoll]:
    """The first few, in fair order. The page of polls has the rest."""
    find(ctx, debate, Thing.DEBATE)
    tx, polls = ctx.tx, _listed(ctx.tx, debate)
    still_open = [] if is_closed(ctx, debate) else [poll for poll in polls if not has_ended(ctx, poll.id)]
    ids = order_for(ctx).things(f"open polls {debate}", still_open)[:limit]
    questions = read_latest_words(tx, ids)
    return [OpenPoll(id_, questions[id_].text, has_voted(ctx, id_)) for id_ in ids]


def listed_polls(ctx: ReadContext, debate: str, pager: Pager, *, with_results: bool = False) -> PollList:
    find(ctx, debate, Thing.DEBATE)
    name, every = f"listed polls {debate}", ctx.tx.members(Thing.POLL, parents=[debate])
    ids, cursor = pager.page(name, lambda then: order_for(ctx).things(name, _listed(then, debate)))
    reader = PollReader(ctx, ids)
    return PollList(
        [ListedPoll(reader.poll(id_), has_voted(ctx, id_)) for id_ in ids],
        {id_: reader.results(id_, Pager(ctx, PAGE_SIZE)) for id_ in ids if with_results},
        cursor,
        len(those_set(ctx.tx, [poll.id for poll in every if not poll.origin], Aspect.CONCEALED)),
        any(poll.origin for poll in every),
    )


@view
def in_scale_order(ctx: ReadContext, results: Results) -> Results:
    """For Polis's three answers, which the API gives shuffled."""
    count, steps = (
        results.current.count,
        [_(ANSWERS[Answer(step)]) for step in order_for(ctx).scale(Reaction)],
    )
    if not isinstance(count, Count) or {option.text for option in count.options} != set(steps):
        return results
    options = [option for step in steps for option in count.options if option.text == step]
    return replace(results, current=replace(results.current, count=replace(count, options=options)))


def _listed(tx: Reader, debate: str) -> list[Member]:
    polls = [poll for poll in tx.members(Thing.POLL, parents=[debate]) if not poll.origin]
    tx.prefetch(ids := [poll.id for poll in polls])
    concealed = those_set(tx, ids, Aspect.CONCEALED)
    return [poll for poll in polls if poll.id not in concealed]


@view
def poll_page(ctx: ReadContext, debate: str, limit: int, after: str | None) -> PollList:
    with Pager(ctx, limit, after) as pager:
        return listed_polls(ctx, debate, pager)
