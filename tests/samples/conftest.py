import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(db):
    def run(*words, stdin=b""):
        done = subprocess.run(
            [sys.executable, "-m", "arena", *map(str, words), "--db", str(db)],
            input=stdin,
            capture_output=True,
            cwd=ROOT,
        )
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


@pytest.fixture
def sample_file(tmp_path):
    def write(*rows, encoding="utf-8", newline="\n"):
        path = tmp_path / "samples 样本.jsonl"
        lines = [json.dumps({"id": n, **row}, ensure_ascii=False) for n, row in enumerate(rows)]
        path.write_bytes(newline.join(lines).encode(encoding))
        return path

    return write
