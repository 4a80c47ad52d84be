"""What a run of the rig found, and whether it was enough of a race to tell."""

from dataclasses import dataclass

from arena.messages import _

HOLDS = "holds"
VIOLATED = "violated"
CANNOT_TELL = "cannot_tell"


@dataclass(frozen=True)
class Anomaly:
    """`race` is None for what belongs to no one race. `subject` is an id, or a worker's process id."""

    race: str | None
    subject: str
    problem: str


@dataclass(frozen=True)
class Report:
    """`races` has the number of rounds in which each was contested. `workers` are process ids."""

    handoffs: int
    races: dict[str, int]
    anomalies: int
    result: str
    reason: str | None
    processes: int
    rounds: int
    workers: list[int]
    acknowledged: int
    refused: int
    details: list[Anomaly]


def conclude(processes: int, handoffs: int, races: dict[str, int], anomalies: int) -> tuple[str, str | None]:
    """The result, and the reason if it is cannot tell. An anomaly is real however it came about."""
    if anomalies:
        return VIOLATED, None
    if handoffs < processes:
        return CANNOT_TELL, _(
            "Too few handoffs ({handoffs}): workers that run one after another make up to {serial}.",
            handoffs=handoffs,
            serial=processes - 1,
        )
    if uncontested := [name for name, times in races.items() if not times]:
        return CANNOT_TELL, _("Never contested: {races}.", races=", ".join(uncontested))
    return HOLDS, None
