"""The process in which one probe runs. Its last line of output is the answer, in JSON."""

import json
import sys
import traceback
from collections.abc import Callable
from typing import Any

from arena.audit.findings import CannotTell, Examination
from arena.audit.probes import ballots, blindness, choices, figures, mirror, order, readings, surfaces, tour
from arena.audit.probes.tracing import TRACER
from arena.messages import later

PROBES: dict[str, Callable[[int], Examination | dict[str, Any]]] = {
    probe.__name__: probe
    for probe in (
        surfaces.surfaces,
        tour.tour,
        order.order,
        ballots.only_preference,
        ballots.nothing_inherited,
        mirror.mirror,
        choices.no_default,
        choices.pressure,
        choices.kinds,
        readings.numerators,
        readings.emptiness,
        blindness.blindness,
        figures.human_figures,
        figures.real_processes,
    )
}


def main() -> None:
    name, seed, *traced = sys.argv[1:]
    TRACER.is_on = bool(traced)
    try:
        found = PROBES[name](int(seed))
        answer = vars(found) if isinstance(found, Examination) else found
    except CannotTell as reason:
        answer = {"cannot_tell": reason.args}
    except Exception as failure:
        # A crash, or output of a shape that the probe does not know, proves nothing either way.
        place = traceback.extract_tb(failure.__traceback__)[-1]
        answer = {"cannot_tell": [later("the product could not be run"), f"{failure!r} in {place.name}"]}
    print(json.dumps({"ran": TRACER.files()} if traced else answer))
