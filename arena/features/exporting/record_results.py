"""A closed poll's result as an export gives it: no finer than any reader is shown."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from arena.core.limits import VOTERS_PER_STEP
from arena.core.provenance import source_of
from arena.core.record import Moment, Result, Share
from arena.features.polls.chart import course_of
from arena.features.polls.counting import exact_tally
from arena.features.polls.imported_results import stored_moments, stored_result
from arena.scaffold import Artifact, Reader, Revision

_Conditions = tuple[bool | None, bool | None]


def result_of(tx: Reader, poll: Artifact, wording: Revision, options: Sequence[Artifact]) -> Result | None:
    """Every list of ballots follows `options`."""
    if source_of(poll):
        return _as_imported(tx, poll, wording, [option.data["column"] for option in options])
    tally, ids = exact_tally(tx, poll.id, wording.id), [option.id for option in options]
    if not tally.ballots:
        return None
    return Result(
        tuple(tally.ballots[id_] for id_ in ids),
        tally.versions,
        tally.results_visible,
        tally.voted_before,
        tuple(
            Share(tuple(ballots[id_] for id_ in ids), *conditions)
            for conditions, ballots in _by_conditions(tx, poll.id, wording.id).items()
        ),
        tuple(
            Moment(cast, at // 1_000, tuple(ballots))
            for cast, at, ballots in course_of(tx, poll.id, wording.id, ids, stepped=True, closed=True)
        ),
    )


def _as_imported(tx: Reader, poll: Artifact, wording: Revision, columns: list[int]) -> Result | None:
    def arranged(ballots: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(ballots[column] for column in columns)

    result = stored_result(wording)
    if result is None:
        return None
    return replace(
        result,
        ballots=arranged(result.ballots),
        by_conditions=tuple(replace(each, ballots=arranged(each.ballots)) for each in result.by_conditions),
        over_time=tuple(
            replace(each, ballots=arranged(each.ballots)) for each in stored_moments(tx, poll.id, wording.id)
        ),
    )


def _by_conditions(tx: Reader, poll: str, wording: str) -> dict[_Conditions, Counter[str]]:
    """The arguments' version divides nothing: it marks a time, and beside the chart could isolate a ballot.

    A set of fewer than five voters is pooled with others, until the pool has five or holds everyone.
    """
    sets: dict[_Conditions, Counter[str]] = defaultdict(Counter)
    for option, conditions, times in tx.latest_entries(poll, wording):
        sets[bool(conditions["results_visible"]), bool(conditions["voted_before"])][option] += times
    apart = sorted(sets, key=repr)
    pooled = [each for each in apart if sets[each].total() < VOTERS_PER_STEP]
    apart = [each for each in apart if each not in pooled]
    if apart and 0 < sum(sets[each].total() for each in pooled) < VOTERS_PER_STEP:
        pooled.append(apart.pop())
    found = {each: sets[each] for each in apart}
    if pooled:
        visible, before = (
            values[0] if len(set(values)) == 1 else None for values in zip(*pooled, strict=True)
        )
        found[visible, before] = sum((sets[each] for each in pooled), Counter[str]())
    return found
