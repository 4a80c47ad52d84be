"""Polls, voting and results."""

from fastapi import APIRouter, Response

from arena.core import limits
from arena.core.paging import PAGE_SIZE
from arena.core.vocabulary import Filter
from arena.features.polls import chart, listing
from arena.features.polls import views as polls
from arena.features.polls.named import named_ballots
from arena.features.polls.standing import poll_standing
from arena.features.reading import outline
from arena.web.pages.chart import drawn
from arena.web.pages.endpoints import reads
from arena.web.pages.frame import frame_of
from arena.web.rendering import page
from arena.web.visit import Browsing

router = APIRouter(include_in_schema=False)


@router.get("/d/{debate}/polls")
@reads
def poll_list(
    visit: Browsing, debate: str, after: str | None = None, answers_after: str | None = None
) -> Response:
    frame = frame_of(visit, debate)
    answers = outline.outline(
        visit.me, debate, only=[Filter.POSITIONS], limit=limits.OPTIONS, after=answers_after
    )
    listed = listing.poll_page(visit.me, debate, PAGE_SIZE, after)
    return page(visit, "polls/polls.html", frame=frame, listed=listed, answers=answers)


@router.get("/p/{poll}")
@reads
def poll_page(
    visit: Browsing,
    poll: str,
    after: str | None = None,
    wording: str | None = None,
    voters_after: str | None = None,
) -> Response:
    found = polls.poll(visit.me, poll)
    history = chart.chart(visit.me, poll)
    voters = None
    if found.named:
        voters = named_ballots(visit.me, poll, wording=wording, limit=PAGE_SIZE, after=voters_after)
    return page(
        visit,
        "polls/poll.html",
        frame=frame_of(visit, found.debate),
        poll=found,
        standing=poll_standing(visit.me, poll),
        voters=voters,
        results=listing.in_scale_order(visit.me, polls.results(visit.me, poll, limit=PAGE_SIZE, after=after)),
        chart=history,
        drawing=drawn(history) if isinstance(history, chart.Chart) else None,
    )
