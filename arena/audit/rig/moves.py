"""What a worker reports: each thing it tried, the state it acted from, and what it was told."""

from dataclasses import dataclass, field
from typing import Any

ACKNOWLEDGED = "acknowledged"
REFUSED = "refused"
FAILED = "failed"


@dataclass(frozen=True)
class Acknowledgement:
    """The public `ids` that a write made, the (action, subject) `events` it owes the feed, and the rest."""

    ids: list[str] = field(default_factory=list)
    events: list[tuple[str, str]] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Move:
    """`prior` is the state that the worker had read, or None if that state was no longer undecided."""

    race: str
    subject: str
    worker: int
    role: str
    prior: str | None
    outcome: str
    told: Acknowledgement = field(default_factory=Acknowledgement)
    message: str | None = None

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Move":
        told = data["told"]
        events = [(action, subject) for action, subject in told["events"]]
        return cls(**{**data, "told": Acknowledgement(told["ids"], events, told["facts"])})


def acknowledged(moves: list[Move], role: str | None = None) -> list[Move]:
    return [move for move in moves if move.outcome == ACKNOWLEDGED and role in (None, move.role)]
