"""Start the worker processes, and collect their reports."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import asdict, dataclass
from pathlib import Path

from arena.audit.rig import worker
from arena.audit.rig.attempts import Attempt
from arena.audit.rig.fixtures import Fixtures
from arena.messages import _, language

_ABOVE_THE_PACKAGE = Path(__file__).absolute().parents[3]


@dataclass(frozen=True)
class WorkerResult:
    pid: int
    attempts: list[Attempt]
    crash: str | None


def run_workers(store: str, fixtures: Fixtures, numbers: Iterable[int]) -> list[WorkerResult]:
    """Start every worker, then collect the results. None gets any input after its start."""
    with ExitStack() as running:
        processes = [running.enter_context(_start(store, fixtures, number)) for number in numbers]
        return [_collect(process) for process in processes]


def _start(store: str, fixtures: Fixtures, number: int) -> subprocess.Popen[bytes]:
    # With -P and this path, a worker runs this very copy of Arena, whatever the current folder holds.
    search_path = os.pathsep.join(filter(None, [str(_ABOVE_THE_PACKAGE), os.environ.get("PYTHONPATH")]))
    return subprocess.Popen(
        [
            sys.executable,
            "-P",
            "-m",
            worker.__name__,
            json.dumps(asdict(fixtures)),
            str(number),
            language.get(),
        ],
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


def _collect(process: subprocess.Popen[bytes]) -> WorkerResult:
    report, stderr = process.communicate()
    try:
        attempts = [Attempt.from_json(attempt) for attempt in json.loads(report)]
    except ValueError:
        return WorkerResult(process.pid, [], _crash(process, stderr))
    return WorkerResult(process.pid, attempts, _crash(process, stderr) if process.returncode else None)


def _crash(process: subprocess.Popen[bytes], stderr: bytes) -> str:
    lines = stderr.decode(errors="replace").strip().splitlines()
    return _(
        "The worker crashed with exit status {status}: {detail}",
        status=process.returncode,
        detail=lines[-1] if lines else _("it gave no reason"),
    )
