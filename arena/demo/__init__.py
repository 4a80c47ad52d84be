"""An invented debate, built through the same actions that people use."""

from dataclasses import dataclass

from arena.api import Arena


@dataclass(frozen=True)
class Demo:
    id: str
    child: str
    poll: str


def build_demo(arena: Arena, language: str) -> Demo:
    raise NotImplementedError
