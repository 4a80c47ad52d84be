"""What looking at the product can turn up."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from arena.messages import N_


class Finding(NamedTuple):
    """`what` is an untranslated message; `detail` is the code or output that shows it.

    One that was seen in the product's behaviour has no file, since the fault could be anywhere.
    """

    what: str
    detail: str
    file: str = ""
    line: int = 0
    function: str = ""


@dataclass
class Examination:
    """`examined` counts things by an untranslated name for them. A blind spot is what could not be seen."""

    examined: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    blind_spots: list[Finding] = field(default_factory=list)

    def saw(self, things: str, number: int = 1) -> None:
        self.examined[things] = self.examined.get(things, 0) + number

    def expect(self, things: str, holds: object, otherwise: str, detail: object) -> None:
        self.saw(things)
        if not holds:
            self.found(otherwise, detail)

    def found(self, what: str, detail: object) -> None:
        self.findings.append(Finding(what, str(detail)[:300]))

    def absorb(self, other: "Examination") -> None:
        for things, number in other.examined.items():
            self.saw(things, number)
        self.findings += other.findings
        self.blind_spots += other.blind_spots


class CannotTell(Exception):
    def __init__(self, what: str, detail: object = "") -> None:
        super().__init__(what, detail)
        self.blind_spot = Finding(what, str(detail)[-400:])


def answer_of(probe: Callable[[], Examination | dict[str, Any]]) -> dict[str, Any]:
    """What a probe found, as it is sent from the probe's process."""
    try:
        found = probe()
    except Exception as failure:
        # A crash, or output of a shape that the probe does not know, proves nothing either way.
        place = traceback.extract_tb(failure.__traceback__)[-1]
        crashed = Finding(N_("the product could not be run"), f"{failure!r} in {place.name}")
        why = failure.blind_spot if isinstance(failure, CannotTell) else crashed
        found = _seen_before(failure)
        if not found.findings:
            return {"cannot_tell": [why.what, why.detail]}
        found.blind_spots.append(why)
    return vars(found) if isinstance(found, Examination) else found


def _seen_before(failure: Exception) -> Examination:
    """A fault often breaks a later step of the probe that found it. What was found by then still stands."""
    frames = (frame for frame, _line in traceback.walk_tb(failure.__traceback__))
    held = (value for frame in frames for value in frame.f_locals.values())
    return next((value for value in held if isinstance(value, Examination)), Examination())


def examination_in(answer: dict[str, Any]) -> Examination:
    findings, blind_spots = ([Finding(*each) for each in answer[key]] for key in ("findings", "blind_spots"))
    return Examination(dict(answer["examined"]), findings, blind_spots)
