"""Ballots over time, as the numbers that any chart of them is drawn from."""

from dataclasses import dataclass

from arena.discussion.limits import VOTERS_PER_STEP
from arena.discussion.lookup import find, is_set
from arena.discussion.session import Look, view
from arena.discussion.vocabulary import Aspect, Thing
from arena.messages import _
from arena.views.counting import moments
from arena.views.plain import timestamp
from arena.views.polls import (
    OptionCount,
    hidden_from,
    must_step,
    no_ballots,
    options_in_order,
    too_few_voters,
)
from arena.views.readings import CannotCompute, Hidden

TIME = "time"
BALLOT_NUMBER = "ballot_number"

_MOST_POINTS = 512
_SECOND = 1_000
_HOUR = 3_600_000


@dataclass(frozen=True)
class Point:
    """`x` is Unix seconds or a ballot's number, as the axis says. `ballots` follows the legend."""

    x: int
    label: str
    ballots: list[int]


@dataclass(frozen=True)
class Chart:
    """`notes` say why there is no line, or why the axis is not time. Whoever draws it must show them."""

    axis: str
    points: list[Point]
    legend: list[OptionCount]
    notes: list[str]


@view
def chart(look: Look, poll: str, *, in_steps: bool = False) -> Chart | CannotCompute | Hidden:
    """How the count of the present wording moved. In steps, times are cut down to the hour."""
    find(look, poll, Thing.POLL)
    wording = str(look.tx.latest_revision(poll))
    if hidden := hidden_from(look, poll, wording):
        return hidden
    stepped, closed = must_step(look, in_steps), is_set(look.tx, poll, Aspect.CLOSED)
    options = options_in_order(look, poll, wording)
    grain = _HOUR if stepped else _SECOND

    kept: list[tuple[int, int, list[int]]] = []
    stride, at, last = 1, 0, None
    counts = moments(look.tx, poll, wording, VOTERS_PER_STEP if stepped else 1, closed=closed)
    for index, moment in enumerate(counts):
        # A clock that was set back must not make the line run backwards.
        at = max(moment.at - moment.at % grain, at)
        last = (moment.cast, at, [moment.tally.ballots[option.id] for option in options])
        if index % stride == 0:
            kept.append(last)
        if len(kept) > _MOST_POINTS:
            kept, stride = kept[::2], stride * 2
    if last is None:
        # That an open poll has no ballots yet is itself held back.
        may_have_ballots = stepped and (not closed or look.tx.latest_entries(poll, wording))
        return too_few_voters() if may_have_ballots else no_ballots()
    if kept[-1] is not last:
        kept.append(last)

    timed = kept[0][1] != last[1]
    return Chart(
        TIME if timed else BALLOT_NUMBER,
        [
            Point(at // _SECOND, timestamp(at), ballots) if timed else Point(cast, str(cast), ballots)
            for cast, at, ballots in kept
        ],
        [
            OptionCount(option.id, option.text, ballots)
            for option, ballots in zip(options, last[2], strict=True)
        ],
        _notes(len(kept), timed, stepped, closed),
    )


def _notes(points: int, timed: bool, stepped: bool, closed: bool) -> list[str]:
    notes = []
    if points == 1:
        notes.append(_("There is only one point, so no line is drawn: one point shows no change."))
    elif not timed:
        notes.append(_("All ballots share one time, so the axis is ballot number."))
    if stepped and closed:
        notes.append(
            _(
                "The chart moves {number} or more voters at a time, and gives times to the hour.",
                number=VOTERS_PER_STEP,
            )
        )
    elif stepped:
        notes.append(
            _(
                "The chart moves {number} voters at a time, and gives times to the hour. The latest few"
                " ballots may not be in it.",
                number=VOTERS_PER_STEP,
            )
        )
    return notes
