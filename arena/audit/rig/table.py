"""The shared things that are laid out before any worker starts, and one worker's seat at them."""

from collections.abc import Callable
from dataclasses import dataclass

from arena.api import Arena, Participant
from arena.audit.rig.moves import ACKNOWLEDGED, FAILED, REFUSED, Acknowledgement, Move
from arena.errors import ArenaError, WrongState
from arena.features.findings.worker import Worker

# Owns every shared thing. Only an author can confirm or edit, so all workers also act under this name.
AUTHOR = "Author"
_SEATS_PER_DECISION = 3


@dataclass(frozen=True)
class Table:
    """Each round has one thing for each form of each race."""

    debate: str
    processes: int
    rounds: list[list[str]]


class Seat:
    def __init__(self, arena: Arena, secretary: Worker, table: Table, number: int) -> None:
        self.secretary = secretary
        self.table = table
        self.number = number
        self.author: Participant = arena.participant(AUTHOR)
        self.myself: Participant = arena.participant(f"Worker {number}")
        self.moves: list[Move] = []

    def place_in(self, round_: int) -> int:
        """Goes round the table, so that roles do not depend on who happened to start first."""
        return (self.number - round_) % self.table.processes

    def goes_for(self, round_: int) -> bool:
        """What one write decides is left to a few seats, or one with a head start would decide it all."""
        return self.place_in(round_) < _SEATS_PER_DECISION

    def attempt(
        self, race: str, subject: str, role: str, prior: str | None, write: Callable[[], Acknowledgement]
    ) -> str:
        """Losing a race is a WrongState. Any other error is a failure of the product."""
        try:
            move = Move(race, subject, self.number, role, prior, ACKNOWLEDGED, write())
        except ArenaError as error:
            outcome = REFUSED if isinstance(error, WrongState) else FAILED
            move = Move(race, subject, self.number, role, prior, outcome, message=str(error))
        self.moves.append(move)
        return move.outcome
