"""The probes of the W checks. Each starts one server, and asks it several questions in turn."""

from collections.abc import Callable
from functools import partial
from typing import Any

from arena.audit.browser import questions as browser
from arena.audit.findings import Examination, answer_of
from arena.audit.probes.stage import Stage
from arena.audit.web import ballots, choices, crowd, mirror, order, readings, responses, runs, secrecy, tour
from arena.audit.web.client import Client
from arena.audit.web.scene import Scene
from arena.audit.web.server import running
from arena.audit.web.surfaces import OPENAPI, unknown_in_openapi

Question = Callable[[Scene], Examination | dict[str, Any]]

_QUESTIONS: dict[str, tuple[Question, ...]] = {
    runs.ORDER: (order.order,),
    runs.RESPONSES: (responses.responses,),
    runs.CROWD: (crowd.crowd,),
    runs.DRAWN: (browser.drawn,),
    runs.DRAWN_RESPONSES: (browser.responses,),
    runs.TOUR: (readings.emptiness, readings.numerators, choices.silence, tour.tour),
    runs.BALLOTS: (ballots.only_preference, ballots.nothing_inherited, mirror.mirror, secrecy.secrecy),
}


def _ask(run: str, seed: int) -> dict[str, Any]:
    stage = Stage(seed)
    with running(stage.db) as server:
        scene = Scene(server, stage)
        scene.start_a_day()
        document = Client(server).read(OPENAPI).json
        answers = {question.__name__: answer_of(partial(question, scene)) for question in _QUESTIONS[run]}
    return {**answers, "openapi": document, "unknown": unknown_in_openapi(document)}


PROBES = {run: partial(_ask, run) for run in _QUESTIONS}
