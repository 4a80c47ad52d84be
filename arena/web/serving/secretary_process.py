"""The secretary's worker beside a server. It is a process of its own, so no request ever waits for it."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arena.errors import ArenaError
from arena.features.findings.secretaries import chosen_comparer
from arena.features.findings.turns import Secretary
from arena.features.working.worker import Worker, keep_working
from arena.messages import _, language, speaking
from arena.scaffold import open_store
from arena.web.serving.logs import log, log_as_json

_RESTART_SECONDS = 2
_GAVE_UP = 3
_NICENESS = 10


@contextmanager
def secretary_running(location: str, name: str) -> Iterator[None]:
    """It is started again if it is killed, and ends with the server however that ends."""
    # The location may hold a password, which a command line would show to every user of the machine.
    paths = [str(Path(__file__).parents[3]), *filter(None, [os.environ.get("PYTHONPATH")])]
    settings = {**os.environ, "ARENA_DB": location, "PYTHONPATH": os.pathsep.join(paths)}
    command = [sys.executable, "-P", "-m", __name__, name, language.get()]
    lifeline, held_end = os.pipe()
    running: list[subprocess.Popen[bytes]] = []
    stopping: list[bool] = []

    def supervise() -> None:
        while not stopping:
            running[:] = [subprocess.Popen(command, env=settings, stdin=lifeline, stdout=subprocess.DEVNULL)]
            if running[0].wait() in (0, _GAVE_UP):
                break
            time.sleep(_RESTART_SECONDS)
        os.close(lifeline)

    supervisor = threading.Thread(target=supervise, daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.append(True)
        os.close(held_end)
        supervisor.join(_RESTART_SECONDS)


def _end_with_the_server() -> None:
    """Standard input is a pipe that the server holds open, and it is waited for under another descriptor.

    On Windows, NumPy's libraries examine standard input as they load, and would wait behind a read of it.
    """

    def wait() -> None:
        os.read(lifeline, 1)
        os._exit(0)

    lifeline = os.dup(sys.stdin.fileno())
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    threading.Thread(target=wait, daemon=True).start()


def _complain(message: str) -> None:
    log("secretary_failed", logging.ERROR, cause=message)


def _main(name: str) -> int:
    log_as_json()
    _end_with_the_server()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    try:
        secretary = Secretary(name, chosen_comparer(name))
    except ArenaError as refusal:
        _complain(_("Claims are not being compared. Everything else works. {cause}", cause=refusal))
        return _GAVE_UP
    try:
        keep_working(Worker(open_store(os.environ["ARENA_DB"], create=False), secretary), _complain)
    except ArenaError as refusal:
        _complain(str(refusal))
        return 1


if __name__ == "__main__":
    with speaking(sys.argv[2]):
        try:
            sys.exit(_main(sys.argv[1]))
        except KeyboardInterrupt:
            sys.exit(0)
