"""Nothing that was released is removed or changed incompatibly. Additions pass."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released import breaks

HERE = Path(__file__).parent


def released(name):
    return json.loads((HERE / f"{name}.json").read_bytes())


@pytest.fixture(scope="module")
def current(tmp_path_factory):
    folder = tmp_path_factory.mktemp("interfaces")
    subprocess.run([sys.executable, HERE / "record.py", HERE.parents[1], folder], check=True)
    return folder


@pytest.mark.parametrize("name", ["openapi", "commands", "python"])
def test_the_release_still_holds(name, current):
    found = list(getattr(breaks, name)(released(name), json.loads((current / f"{name}.json").read_bytes())))
    assert not found, "\n".join(found)
