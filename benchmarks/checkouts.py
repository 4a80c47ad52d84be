"""The two versions that benchmarks compare: this tree, and the release."""

import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

RELEASE = "64f0575"
CURRENT = Path(__file__).resolve().parents[1]


def released(folder: Path) -> Path:
    checkout = folder / RELEASE
    if not checkout.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE, "arena", "benchmarks"], cwd=CURRENT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(checkout, filter="data")
    return checkout


def environment(checkout: Path, location: str) -> dict[str, str]:
    """In it, Python imports the checkout's code, whatever the working folder holds."""
    return {**os.environ, "PYTHONPATH": str(checkout), "PYTHONSAFEPATH": "1", "ARENA_DB": location}


def run(checkout: Path, location: str, *arguments: object) -> bytes:
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=environment(checkout, location), capture_output=True)
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return done.stdout
