"""Observations about the secretary. None has a threshold, and none steers anything."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from statistics import median

from arena.core.context import ReadContext, view
from arena.core.feed import WHOLE_STORE
from arena.core.lookup import find
from arena.core.operations import Command, Group, operation
from arena.core.readings import CannotCompute, Measured, reading
from arena.core.vocabulary import Thing
from arena.features.observations.projection import OBSERVED, drafts_by_millisecond, drafts_by_second, sums_of
from arena.messages import N_, _
from arena.scaffold.derived import Derived

_SUMS = """rephrased answered unused characters overruled suggested revised confirmed unrelated filed
    kept_whole several left ended refiled themed""".split()


@dataclass(frozen=True)
class LowerBound(Measured):
    note: str


@dataclass(frozen=True)
class Durations:
    drafts: int
    shortest: float
    median: float
    longest: float


@dataclass(frozen=True)
class Abandonment(Measured):
    seconds_to_confirm: Durations | CannotCompute


@dataclass(frozen=True)
class Observations:
    rephrase: LowerBound | CannotCompute
    unused_text: Measured | CannotCompute
    override: Measured | CannotCompute
    self_revision: Measured | CannotCompute
    unrelated: Measured | CannotCompute
    abandonment: Abandonment | CannotCompute
    left_without_typing: CannotCompute
    kept_whole: Measured | CannotCompute
    refiled: Measured | CannotCompute


@operation(
    Command(
        "observe",
        Group.READING,
        N_("Show the observations about the secretary."),
        debate=N_("only in this debate"),
    )
)
@view
def observe(ctx: ReadContext, *, debate: str | None = None) -> Observations:
    """How people have fared with the secretary, over the whole store or in one debate."""
    where = WHOLE_STORE if debate is None else find(ctx, debate, Thing.DEBATE).id
    derived = OBSERVED.rows(ctx.tx)
    sums = sums_of(derived, where, _SUMS)
    return Observations(
        _rephrase(sums["rephrased"], sums["answered"]),
        reading(sums["unused"], sums["characters"], _("No text has been split yet.")),
        reading(
            sums["overruled"],
            sums["suggested"],
            _("The machine has made no connection that a person could reject."),
        ),
        reading(sums["revised"], sums["confirmed"], _("Nothing has been posted yet.")),
        reading(sums["unrelated"], sums["filed"], _("No reply has been filed yet.")),
        Abandonment(sums["left"], sums["ended"], _durations(derived, where))
        if sums["ended"]
        else CannotCompute(_("No draft has ended yet.")),
        CannotCompute(_("Not measurable from inside: someone who leaves without typing leaves no trace.")),
        reading(sums["kept_whole"], sums["several"], _("No draft of several pieces has been posted yet.")),
        reading(sums["refiled"], sums["themed"], _("The machine has put no point in a theme yet.")),
    )


def _rephrase(rephrased: int, answered: int) -> LowerBound | CannotCompute:
    if not answered:
        return CannotCompute(_("No draft has been answered yet."))
    note = _(
        "A lower bound: people who accept a changed meaning, or start afresh in silence, are not counted."
    )
    return LowerBound(rephrased, answered, note)


def _durations(derived: Derived, debate: str) -> Durations | CannotCompute:
    by_second = drafts_by_second(derived, debate)
    if not (drafts := sum(by_second.values())):
        return CannotCompute(_("No draft has been confirmed yet."))
    places = [_nth(by_second, place) for place in (0, (drafts - 1) // 2, drafts // 2, drafts - 1)]
    exact = drafts_by_millisecond(derived, debate, {second for second, _place in places})
    shortest, *middle, longest = (
        _nth({time: n for time, n in exact.items() if time // 1000 == second}, place)[0] / 1000
        for second, place in places
    )
    return Durations(drafts, shortest, round(median(middle), 3), longest)


def _nth(histogram: dict[int, int], place: int) -> tuple[int, int]:
    """The time at a place in sorted order, and that place among those with the same time."""
    times = sorted(histogram)
    starts = [0, *accumulate(map(histogram.__getitem__, times))]
    found = bisect_right(starts, place) - 1
    return times[found], place - starts[found]
