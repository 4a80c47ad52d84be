"""`python -m arena --help`, against the same interpreter doing nothing."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import arena
from benchmarks.measuring import Ratio, divided, interleaved

TARGET = 4


def measure(folder: Path, rounds: int) -> Iterator[Ratio]:
    # An installed package has its bytecode, so both sides may cache theirs whatever the shell says.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "cache")}

    def run(*arguments: str) -> None:
        subprocess.run(
            [sys.executable, *arguments],
            check=True,
            cwd=Path(arena.__file__).parents[1],
            env=environment,
            stdout=subprocess.DEVNULL,
        )

    bare, helped = interleaved([partial(run, "-c", "pass"), partial(run, "-m", "arena", "--help")], rounds)
    detail = f"{median(helped) * 1000:.1f} ms; {median(bare) * 1000:.1f} ms for python -c pass"
    yield Ratio("arena --help", divided(helped, bare), TARGET, at_least=False, detail=detail)
