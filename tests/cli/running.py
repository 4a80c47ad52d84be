"""Two ways to run the command line: inside this process, and as a real one."""

import io
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from arena.cli.main import main

ROOT = Path(__file__).parents[2]
ARENA = [sys.executable, "-m", "arena"]


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one message of a run that failed and printed nothing else."""
        assert self.status in (1, 2), self
        assert self.out == ""
        (message,) = self.err.splitlines()
        assert message.startswith("arena: ")
        return message


def inside(*words, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    typed = io.TextIOWrapper(io.BytesIO(_as_bytes(stdin)), encoding="utf-8")
    with mock.patch("sys.stdin", typed), redirect_stdout(out), redirect_stderr(err):
        status = main([str(word) for word in words])
    return Ran(status, out.getvalue(), err.getvalue())


def process(*words, stdin=b"", env=None, **how):
    done = subprocess.run(
        [*ARENA, *map(str, words)], input=_as_bytes(stdin), capture_output=True, env=environment(env), **how
    )
    return Ran(done.returncode, *(raw.decode().replace("\r\n", "\n") for raw in (done.stdout, done.stderr)))


def environment(extra=None):
    # Unbuffered output would hide what goes wrong when Python flushes on its way out.
    return {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "", **(extra or {})}


def contents(db):
    with closing(sqlite3.connect(db)) as connection:
        # A read may store derived rows, and how far into the feed they go.
        kept = ('INSERT INTO "derived"', "'feed position'")
        return [line for line in connection.iterdump() if not any(mark in line for mark in kept)]


def _as_bytes(stdin):
    return stdin.encode() if isinstance(stdin, str) else stdin
