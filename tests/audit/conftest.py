import shutil

import pytest

from arena.audit import run
from arena.audit.target import PACKAGE


class Clone:
    """A copy of the package and of checks.py, to put faults into."""

    def __init__(self, root):
        self.root = root
        shutil.copytree(PACKAGE, root / "arena")
        shutil.copy(PACKAGE.parent / "checks.py", root)

    def append(self, file, code):
        (self.root / file).parent.mkdir(exist_ok=True)
        with (self.root / file).open("a", encoding="utf-8") as opened:
            opened.write(f"\n{code}\n")

    def audit(self, *ids):
        return {check.id: check for check in run.run_audit(ids, 1, self.root / "arena").checks}


@pytest.fixture
def clone(tmp_path):
    return Clone(tmp_path / "clone")


@pytest.fixture
def no_canaries(monkeypatch):
    """They are half of the work, and play no part in finding a violation."""
    monkeypatch.setattr(run, "CANARIES", ())
