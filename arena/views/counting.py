"""Counting ballots. A voter's latest ballot is the one that counts. No voter's identity leaves here."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from arena.scaffold import Data, Entry, Reader

# Someone who watches a count that moves by fewer voters than this could read a ballot off it.
VOTERS_PER_STEP = 5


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


def moments(tx: Reader, poll: str, wording: str, voters_per_step: int) -> Iterator[Moment]:
    """The count each time that so many different people have voted. A short last step is held back."""
    tally = Tally()
    counted: dict[str, Entry] = {}
    step: dict[str, Entry] = {}
    for cast, ballot in enumerate(tx.each_entry(poll, wording), 1):
        step[ballot.agent] = ballot
        if len(step) < voters_per_step:
            continue
        for voter, latest in step.items():
            if voter in counted:
                tally.add(counted[voter].value, counted[voter].data, -1)
            tally.add(latest.value, latest.data, 1)
        counted |= step
        step = {}
        yield Moment(cast, ballot.at, tally)
