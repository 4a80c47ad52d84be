"""Which of the product's files ran for which command. Slow, so only done once something is violated."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FrameType

_ROOT = Path(__file__).parents[3]


class Tracer:
    def __init__(self) -> None:
        self.is_on = False
        self._ran: dict[str, set[CodeType]] = {}

    @contextmanager
    def running(self, command: str) -> Iterator[None]:
        if not self.is_on:
            yield
            return
        ran = self._ran.setdefault(command, set())

        def note(frame: FrameType, _event: str, _argument: object) -> None:
            ran.add(frame.f_code)

        sys.settrace(note)
        try:
            yield
        finally:
            sys.settrace(None)

    def files(self) -> dict[str, list[str]]:
        return {command: _files_of(ran) for command, ran in self._ran.items()}


def _files_of(ran: set[CodeType]) -> list[str]:
    """Only functions count: the body of a module or a class runs whenever it is imported."""
    paths = {Path(code.co_filename) for code in ran if code.co_flags & inspect.CO_OPTIMIZED}
    names = (path.relative_to(_ROOT).as_posix() for path in paths if path.is_relative_to(_ROOT))
    return sorted(name for name in names if name.startswith("arena/") and "/audit/probes/" not in name)


TRACER = Tracer()
