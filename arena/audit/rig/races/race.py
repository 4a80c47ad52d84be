"""What every race provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from arena.api import Participant
from arena.audit.rig.attempts import Attempt
from arena.audit.rig.fixtures import Client
from arena.audit.rig.publishing import Json


class Race(ABC):
    name: str
    title: str
    # The roles of the two workers whose overlap counts as a contest.
    roles: tuple[str, str]

    @abstractmethod
    def set_up(self, author: Participant, debate: str, processes: int) -> str:
        """Before any worker starts: create one fixture, and return its id."""

    @abstractmethod
    def read(self, client: Client, subject: str) -> Json | None:
        """In a worker: read the fixture through a view. None if nothing is left to act on."""

    @abstractmethod
    def act(self, client: Client, round_: int, subject: str, seen: Json) -> None:
        """In a worker: act on what was seen, however stale it is by now."""

    @abstractmethod
    def inspect(
        self, author: Participant, debate: Json, subject: str, attempts: list[Attempt]
    ) -> Iterator[str]:
        """After every worker has ended: each way in which the store differs from what they were told."""

    def contested(self, attempts: list[Attempt]) -> bool:
        """Whether two workers acted on one fixture from the same undecided state.

        Every acknowledged attempt changes the state, so workers that take turns never share one.
        """
        first, second = ([attempt for attempt in attempts if attempt.role == role] for role in self.roles)
        return any(
            one.worker != other.worker and one.prior is not None and one.prior == other.prior
            for one in first
            for other in second
        )
