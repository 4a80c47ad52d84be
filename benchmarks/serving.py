"""Real servers on loopback for the benchmarks to measure."""

import json
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.checkouts import CURRENT, environment

# The load comes from one machine, so forwarded addresses stand in for its many users.
_ARENA = ("arena", "serve", "--port", "0", "--proxy", "127.0.0.1", "--json")


class Server(NamedTuple):
    port: int
    pid: int

    def megabytes(self) -> int:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])) // 1024


@contextmanager
def served(
    location: str,
    *,
    bare: bool = False,
    checkout: Path = CURRENT,
    secretary: str = "off",
    settings: Mapping[str, str] = {},
) -> Iterator[Server]:
    with subprocess.Popen(
        [sys.executable, "-m", *(["benchmarks.bare"] if bare else [*_ARENA, "--secretary", secretary])],
        env={**environment(checkout, location), **settings},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        try:
            assert process.stdout
            yield Server(int(json.loads(process.stdout.readline())["url"].rpartition(":")[2]), process.pid)
        finally:
            process.terminate()
