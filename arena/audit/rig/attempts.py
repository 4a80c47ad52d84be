"""A worker's report: each attempted write, the state it was based on, and its outcome."""

from dataclasses import dataclass, field
from typing import Any

ACKNOWLEDGED = "acknowledged"
REFUSED = "refused"
FAILED = "failed"


@dataclass(frozen=True)
class Acknowledgement:
    """A successful write: the public `ids` it made, and the (action, subject) `events` it must log.

    Its `deferred` events must be logged too, but by another worker's write.
    """

    ids: list[str] = field(default_factory=list)
    events: list[tuple[str, str]] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)
    deferred: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Attempt:
    """One attempted write. `prior` is the state that the worker had read, or None if already decided."""

    race: str
    subject: str
    worker: int
    role: str
    prior: str | None
    outcome: str
    ack: Acknowledgement = field(default_factory=Acknowledgement)
    message: str | None = None

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Attempt":
        ack = data["ack"]
        events, deferred = ([(action, id_) for action, id_ in ack[key]] for key in ("events", "deferred"))
        return cls(**{**data, "ack": Acknowledgement(ack["ids"], events, ack["facts"], deferred)})


def acknowledged(attempts: list[Attempt], role: str | None = None) -> list[Attempt]:
    return [
        attempt for attempt in attempts if attempt.outcome == ACKNOWLEDGED and role in (None, attempt.role)
    ]
