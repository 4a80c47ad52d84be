"""Counting ballots: exactly, in steps, and over time."""

from dataclasses import dataclass

from arena.core.limits import VOTERS_PER_STEP
from arena.core.vocabulary import Aspect
from arena.features.polls.replay import BY_BALLOT, BY_STEP, Replay, Tally
from arena.scaffold import Reader


@dataclass(frozen=True)
class Moment:
    """The count just after so many ballots had been cast. Its tally has only the ballots."""

    cast: int
    at: int
    tally: Tally


def exact_tally(tx: Reader, poll: str, wording: str) -> Tally:
    return _to_the_end(tx, poll, wording).tally()


def stepped_tally(tx: Reader, poll: str, wording: str) -> Tally:
    """The count as of the last full step."""
    return Replay(tx, poll, wording).tally()


def moments(
    tx: Reader, poll: str, wording: str, voters_per_step: int, *, closed: bool = False
) -> list[Moment]:
    """The count after each ballot, or each step: at most 512 of them, evenly spaced, and the last.

    A short last step is held back. Once the poll is closed, it joins the step before it instead:
    the closed result has those ballots, and would give them away beside a chart that lacked them.
    """
    by = {1: BY_BALLOT, VOTERS_PER_STEP: BY_STEP}[voters_per_step]
    replay = _to_the_end(tx, poll, wording) if closed or by == BY_BALLOT else Replay(tx, poll, wording)
    return [Moment(cast, at, Tally(ballots)) for cast, at, ballots in replay.course(by)]


def _to_the_end(tx: Reader, poll: str, wording: str) -> Replay:
    # A ballot that began before the close must be in this count, or be told that it was late.
    tx.rely_on(poll, Aspect.CLOSED)
    replay = Replay(tx, poll, wording)
    replay.finish()
    return replay
