import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import arena


class Copy:
    """A copy of the package, in which faults can be planted."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(Path(arena.__file__).parent, folder / "arena")

    def replace(self, file, old, new):
        path = self.folder / "arena" / file
        source = path.read_text(encoding="utf-8")
        assert source.count(old) == 1, f"The fault no longer fits {file}"
        path.write_text(source.replace(old, new), encoding="utf-8")

    def append(self, file, code):
        with open(self.folder / "arena" / file, "a", encoding="utf-8") as source:
            source.write(f"\n{code}\n")

    def run(self, *options):
        command = [sys.executable, "-m", "arena", "stress", "--processes", "4", "--rounds", "8", *options]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", check=False)

    def anomalies(self):
        """A fault that needs its workers to meet in one order can slip through a run, so it gets several."""
        for _run in range(5):
            if (done := self.run("--json")).returncode == 1:
                break
        assert (done.returncode, done.stderr) == (1, ""), done.stdout
        report = json.loads(done.stdout)
        assert (report["result"], report["anomalies"]) == ("violated", len(report["details"]))
        return {(anomaly["race"], anomaly["problem"]) for anomaly in report["details"]}


@pytest.fixture
def copy(tmp_path, monkeypatch):
    # Otherwise every worker would compile the whole copy again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return Copy(tmp_path)
