"""An invented debate, built through the same actions that people use."""

from dataclasses import dataclass

from arena.api import Arena
from arena.demo import chinese, english
from arena.demo.staging import Stage

_SCRIPTS = {"en": english.SCRIPT, "zh": chinese.SCRIPT}


@dataclass(frozen=True)
class Demo:
    """`poll` is the closed poll of the debate `id`. The `child` debate has an open one."""

    id: str
    child: str
    poll: str


def build_demo(arena: Arena, language: str) -> Demo:
    stage = Stage(arena, language, _SCRIPTS)
    positions, challenged_link = stage.argue()
    stage.fill(positions)
    stage.chat()
    stage.organise()
    return Demo(stage.debate, stage.nest(challenged_link), stage.hold_poll(positions))
