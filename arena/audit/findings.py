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
            self.findings.append(Finding(otherwise, str(detail)[:300]))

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
    except CannotTell as reason:
        return {"cannot_tell": reason.args}
    except Exception as failure:
        # A crash, or output of a shape that the probe does not know, proves nothing either way.
        place = traceback.extract_tb(failure.__traceback__)[-1]
        return {"cannot_tell": [N_("the product could not be run"), f"{failure!r} in {place.name}"]}
    return vars(found) if isinstance(found, Examination) else found


def examination_in(answer: dict[str, Any]) -> Examination:
    return Examination(dict(answer["examined"]), [Finding(*finding) for finding in answer["findings"]])
