"""Ballots over time, as the numbers that any chart of them is drawn from."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.core.context import ReadContext, view
from arena.core.json_values import timestamp
from arena.core.limits import VOTERS_PER_STEP
from arena.core.lookup import find, is_set
from arena.core.operations import Command, Group, operation
from arena.core.paging import Pager
from arena.core.provenance import source_of
from arena.core.readings import CannotCompute, Hidden
from arena.core.vocabulary import Aspect, Thing
from arena.features.polls.counting import moments
from arena.features.polls.imported_results import stored_moments
from arena.features.polls.views import (
    Count,
    Option,
    OptionCount,
    PollReader,
    hidden_from,
    must_step,
    no_ballots,
    too_few_voters,
)
from arena.messages import N_, _
from arena.scaffold import Artifact, Reader

TIME = "time"
BALLOT_NUMBER = "ballot_number"

_SECOND = 1_000
_HOUR = 3_600_000

# How many ballots had been cast, the time in milliseconds, and each option's count.
Course = list[tuple[int, int, list[int]]]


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


@operation(Command("chart", Group.POLLS, N_("Draw a poll's ballots over time.")))
@view
def chart(ctx: ReadContext, poll: str, *, in_steps: bool = False) -> Chart | CannotCompute | Hidden:
    """How the count of the present wording moved. In steps, times are cut down to the hour."""
    found = find(ctx, poll, Thing.POLL)
    wording = str(ctx.tx.latest_revision(poll))
    if hidden := hidden_from(ctx, found, wording):
        return hidden
    reader = PollReader(ctx, [poll])
    if source_of(found):
        return _imported(ctx, reader, found, wording)
    stepped, closed = must_step(ctx, found, in_steps), is_set(ctx.tx, poll, Aspect.CLOSED)
    options = reader.options(wording)
    course = course_of(ctx.tx, poll, wording, [each.id for each in options], stepped=stepped, closed=closed)
    if not course:
        # That an open poll has no ballots yet is itself held back.
        may_have_ballots = stepped and (not closed or ctx.tx.latest_entries(poll, wording))
        return too_few_voters() if may_have_ballots else no_ballots()
    return _chart_of(course, options, stepped, closed)


def course_of(
    tx: Reader, poll: str, wording: str, options: Sequence[str], *, stepped: bool, closed: bool
) -> Course:
    grain = _HOUR if stepped else _SECOND
    return [
        (moment.cast, moment.at - moment.at % grain, [moment.tally.ballots[option] for option in options])
        for moment in moments(tx, poll, wording, VOTERS_PER_STEP if stepped else 1, closed=closed)
    ]


def _imported(
    ctx: ReadContext, reader: PollReader, poll: Artifact, wording: str
) -> Chart | CannotCompute | Hidden:
    count, options = reader.results(poll.id, Pager(ctx)).current.count, reader.options(wording)
    if not isinstance(count, Count):
        return count
    course = [
        (moment.cast, moment.at * _SECOND, [moment.ballots[reader.column_of(option)] for option in options])
        for moment in stored_moments(ctx.tx, poll.id, wording)
    ]
    if not course:
        return CannotCompute(_("The source gives no times for these ballots, or too few to chart."))
    return _chart_of(course, options, stepped=True, closed=True)


def _chart_of(course: Course, options: list[Option], stepped: bool, closed: bool) -> Chart:
    timed = len({at for _cast, at, _ballots in course}) > 1
    return Chart(
        TIME if timed else BALLOT_NUMBER,
        [
            Point(at // _SECOND, timestamp(at), ballots) if timed else Point(cast, str(cast), ballots)
            for cast, at, ballots in course
        ],
        [
            OptionCount(option.id, option.text, ballots)
            for option, ballots in zip(options, course[-1][2], strict=True)
        ],
        _notes(len(course), timed, stepped, closed),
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
                " ballots may not be in it. Up to four more people may have voted.",
                number=VOTERS_PER_STEP,
            )
        )
    return notes
