"""The CPU time of a process with all its descendants, from Linux's /proc."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

_IDLE_SHARE = 0.1
_PATIENCE_SECONDS = 120


def seconds(pid: int) -> float:
    """Children that have ended count too."""
    parents, ticks = {}, {}
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(FileNotFoundError, ProcessLookupError):
            fields = (path / "stat").read_bytes().rpartition(b")")[2].split()
            parents[int(path.name)], ticks[int(path.name)] = int(fields[1]), sum(map(int, fields[11:15]))
    if pid not in ticks:
        raise RuntimeError(f"/proc has no process {pid}: it has ended, or this is not Linux.")
    family = [pid]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return sum(ticks[member] for member in family) / os.sysconf("SC_CLK_TCK")


async def idle(pid: int, quiet_seconds: float = 1) -> None:
    """Wait until a server has done the work that it put off."""
    for _look in range(round(_PATIENCE_SECONDS / quiet_seconds)):
        before = seconds(pid)
        await asyncio.sleep(quiet_seconds)
        if seconds(pid) - before < _IDLE_SHARE * quiet_seconds:
            return
    raise RuntimeError(f"The server was still busy after {_PATIENCE_SECONDS} s without a request.")
