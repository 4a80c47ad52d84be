"""The process in which one probe runs. Its last line of output is the answer, in JSON."""

import gc
import json
import os
import sys
from collections.abc import Callable
from functools import cache
from typing import Any

from arena.audit import server_stores
from arena.audit.findings import Examination, answer_of
from arena.audit.probes import (
    ballots,
    blindness,
    choices,
    crowd,
    export_order,
    figures,
    minimal_pairs,
    mirror,
    order,
    readings,
    responses,
    stand_in,
    surfaces,
    themes,
    tour,
)
from arena.audit.probes.stage import SECRETARY_VARIABLE
from arena.audit.probes.tracing import TRACER
from arena.audit.web import main as web
from arena.secretary import comparing, grouping

PROBES: dict[str, Callable[[int], Examination | dict[str, Any]]] = {
    probe.__name__: probe
    for probe in (
        surfaces.surfaces,
        tour.tour,
        order.order,
        export_order.export_order,
        ballots.only_preference,
        ballots.nothing_inherited,
        mirror.mirror,
        responses.responses,
        minimal_pairs.minimal_pairs,
        crowd.crowd,
        choices.no_default,
        choices.pressure,
        choices.kinds,
        readings.numerators,
        readings.emptiness,
        blindness.blindness,
        themes.themes,
        figures.human_figures,
        figures.real_processes,
    )
}
PROBES |= web.PROBES


def main() -> None:
    name, seed, *traced = sys.argv[1:]
    # A probe builds large trees, which the collector would otherwise walk again and again.
    gc.set_threshold(50_000)
    TRACER.is_on = bool(traced)
    if server_stores.are_used():
        server_stores.keep_sessions_open()
    if os.environ.get(SECRETARY_VARIABLE):
        # A probe asks for the models many times, and loading them would take most of its time.
        vars(comparing)["comparer"] = cache(comparing.comparer)
    if not grouping.is_installed():
        stand_in.install()
    answer = answer_of(lambda: PROBES[name](int(seed)))
    print(json.dumps({"ran": TRACER.files()} if traced else answer))
