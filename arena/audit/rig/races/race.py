"""What every race provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from arena.api import Participant
from arena.audit.rig.moves import Move
from arena.audit.rig.publishing import Json
from arena.audit.rig.table import Seat


class Race(ABC):
    name: str
    title: str
    # The roles of the two workers who must meet for a contest.
    rivals: tuple[str, str]

    @abstractmethod
    def lay(self, author: Participant, debate: str, processes: int) -> str:
        """Before any worker starts: make one thing to race for, and return its id."""

    @abstractmethod
    def look(self, seat: Seat, subject: str) -> Json | None:
        """In a worker: read the thing through a view. None if nothing is left to act on."""

    @abstractmethod
    def act(self, seat: Seat, round_: int, subject: str, seen: Json) -> None:
        """In a worker: act on what was seen, however stale it is by now."""

    @abstractmethod
    def inspect(self, author: Participant, debate: Json, subject: str, moves: list[Move]) -> Iterator[str]:
        """After every worker has ended: each way in which the store differs from what they were told."""

    def contested(self, moves: list[Move]) -> bool:
        """Whether two workers acted on one thing from the same undecided state.

        Every acknowledged move changes the state, so workers that take turns never share one.
        """
        first, second = ([move for move in moves if move.role == role] for role in self.rivals)
        return any(
            one.worker != other.worker and one.prior is not None and one.prior == other.prior
            for one in first
            for other in second
        )
