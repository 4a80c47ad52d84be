"""The fixtures that the workers race for, and the client through which one worker acts on them."""

from collections.abc import Callable
from dataclasses import dataclass

from arena.api import Arena, Participant
from arena.audit.rig.attempts import ACKNOWLEDGED, FAILED, REFUSED, Acknowledgement, Attempt
from arena.errors import ArenaError, WrongState
from arena.features.working.worker import Worker

# Owns every fixture. Only an author can confirm or edit, so all workers also act under this name.
AUTHOR = "Author"
_WORKERS_PER_DECISION = 3


@dataclass(frozen=True)
class Fixtures:
    """The ids of what is raced for: in each round, one for each variant of each race."""

    debate: str
    processes: int
    rounds: list[list[str]]


class Client:
    """One worker's sessions, and the log of its attempts."""

    def __init__(self, arena: Arena, secretary: Worker, fixtures: Fixtures, number: int) -> None:
        self.secretary = secretary
        self.fixtures = fixtures
        self.number = number
        self.author: Participant = arena.participant(AUTHOR)
        self.myself: Participant = arena.participant(f"Worker {number}")
        self.attempts: list[Attempt] = []

    def position_in(self, round_: int) -> int:
        """This worker's position, which rotates so that roles do not depend on who started first."""
        return (self.number - round_) % self.fixtures.processes

    def competes_in(self, round_: int) -> bool:
        """Whether this worker enters a one-winner race. If all did, the first to start would win all."""
        return self.position_in(round_) < _WORKERS_PER_DECISION

    def attempt(
        self, race: str, subject: str, role: str, prior: str | None, write: Callable[[], Acknowledgement]
    ) -> str:
        """Losing a race is a WrongState. Any other error is a failure of the product."""
        try:
            attempt = Attempt(race, subject, self.number, role, prior, ACKNOWLEDGED, write())
        except ArenaError as error:
            outcome = REFUSED if isinstance(error, WrongState) else FAILED
            attempt = Attempt(race, subject, self.number, role, prior, outcome, message=str(error))
        self.attempts.append(attempt)
        return attempt.outcome
