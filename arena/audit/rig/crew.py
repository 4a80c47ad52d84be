"""Starting the worker processes, and collecting what each has to say when it ends."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path

from arena.audit.rig import worker
from arena.audit.rig.moves import Move
from arena.audit.rig.table import Table
from arena.messages import _, language

_ABOVE_THE_PACKAGE = Path(__file__).absolute().parents[3]


@dataclass(frozen=True)
class Finished:
    pid: int
    moves: list[Move]
    crash: str | None


def run_workers(store: str, table: Table, numbers: Iterable[int]) -> list[Finished]:
    """All are started before any is listened to, and none is told anything after its start."""
    with ExitStack() as running:
        processes = [running.enter_context(_start(store, table, number)) for number in numbers]
        return [_collect(process) for process in processes]


def _start(store: str, table: Table, number: int) -> subprocess.Popen[bytes]:
    # With -P and this path, a worker runs this very copy of Arena, whatever the current folder holds.
    search_path = os.pathsep.join(filter(None, [str(_ABOVE_THE_PACKAGE), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [sys.executable, "-P", "-m", worker.__name__, json.dumps(asdict(table)), str(number), language.get()],
        env={
            **os.environ,
            "PYTHONPATH": search_path,
            "PYTHONIOENCODING": "utf-8",
            worker.STORE_VARIABLE: store,
        },
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


def _collect(process: subprocess.Popen[bytes]) -> Finished:
    report, complaints = process.communicate()
    try:
        moves = [Move.from_json(move) for move in json.loads(report)]
    except ValueError:
        return Finished(process.pid, [], _crash(process, complaints))
    return Finished(process.pid, moves, _crash(process, complaints) if process.returncode else None)


def _crash(process: subprocess.Popen[bytes], complaints: bytes) -> str:
    lines = complaints.decode(errors="replace").strip().splitlines()
    return _(
        "The worker crashed with exit status {status}: {detail}",
        status=process.returncode,
        detail=lines[-1] if lines else _("it gave no reason"),
    )
