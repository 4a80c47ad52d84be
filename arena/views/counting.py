"""Counting ballots. A voter's latest ballot is the one that counts. No voter's identity leaves here."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.discussion.limits import VOTERS_PER_STEP
from arena.scaffold import Data, Entry, Reader


@dataclass
class Tally:
    ballots: Counter[str] = field(default_factory=Counter)
    argument_versions: Counter[str] = field(default_factory=Counter)
    results_visible: int = 0
    voted_before: int = 0

    def add(self, option: str, conditions: Data, times: int) -> None:
        self.ballots[option] += times
        self.argument_versions[conditions["arguments"]] += times
        self.results_visible += times * conditions["results_visible"]
        self.voted_before += times * conditions["voted_before"]


@dataclass(frozen=True)
class Moment:
    """The count just after so many ballots had been cast. `tally` moves on with the next moment."""

    cast: int
    at: int
    tally: Tally


class _Step(NamedTuple):
    cast: int
    at: int
    ballots: dict[str, Entry]


def exact_tally(tx: Reader, poll: str, wording: str) -> Tally:
    tally = Tally()
    for option, conditions, times in tx.latest_entries(poll, wording):
        tally.add(option, conditions, times)
    return tally


def stepped_tally(tx: Reader, poll: str, wording: str) -> Tally:
    """The count as of the last full step."""
    tally = Tally()
    for moment in moments(tx, poll, wording, VOTERS_PER_STEP):
        tally = moment.tally
    return tally


def moments(
    tx: Reader, poll: str, wording: str, voters_per_step: int, *, closed: bool = False
) -> Iterator[Moment]:
    """The count each time that so many different people have voted."""
    tally = Tally()
    counted: dict[str, Entry] = {}
    for step in _steps(tx.each_entry(poll, wording), voters_per_step, closed):
        for voter, latest in step.ballots.items():
            if voter in counted:
                tally.add(counted[voter].value, counted[voter].data, -1)
            tally.add(latest.value, latest.data, 1)
        counted |= step.ballots
        yield Moment(step.cast, step.at, tally)


def _steps(ballots: Iterable[Entry], voters_per_step: int, closed: bool) -> Iterator[_Step]:
    """A short last step is held back. Once the poll is closed, it joins the step before it instead:
    the closed result has those ballots, and would give them away beside a chart that lacked them.
    """
    full: _Step | None = None
    short = _Step(0, 0, {})
    for cast, ballot in enumerate(ballots, 1):
        short.ballots[ballot.agent] = ballot
        short = _Step(cast, ballot.at, short.ballots)
        if len(short.ballots) == voters_per_step:
            if full:
                yield full
            full, short = short, _Step(cast, ballot.at, {})
    if full:
        yield _Step(short.cast, short.at, full.ballots | short.ballots) if closed else full
