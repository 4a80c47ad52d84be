"""Test the lowest version that pyproject.toml allows of each library, in an environment of its own.

What those libraries need in turn comes at its newest, as it does for someone who installs Arena.
The models' libraries are left out: their lowest versions are the ones that `make test-models` pins.
Arguments go to pytest, in place of the usual tests.
"""

import subprocess
import sys
import tomllib
import venv
from pathlib import Path

_ROOT = Path(__file__).parents[1]
_HOME = _ROOT / "build" / "floors"
_FOR_TESTS = ("httpx", "hypothesis", "pytest")
# Between them, these use every library.
_TESTS = (
    "tests/exchange/tables/test_workbook.py",
    "tests/exchange/test_files.py",
    "tests/scaffold/test_postgres_server.py",
    "tests/secretary/test_grouping.py",
    "tests/text",
    "tests/web/test_exchange.py",
    "tests/web/test_hosting.py",
    "tests/web/test_machines.py",
    "tests/web/test_quoting.py",
    "tests/web/test_serving.py",
)


def declared(*extras: str) -> list[str]:
    project = tomllib.loads((_ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = project["optional-dependencies"]
    return [*project["dependencies"], *(each for extra in extras for each in optional[extra])]


def main(tests: list[str]) -> int:
    venv.create(_HOME, clear=True, with_pip=True)
    python = _HOME / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    lowest = [each.replace(">=", "==") for each in declared("postgres")]
    install = ("pip", "install", "--quiet", "--no-compile", *lowest, *_FOR_TESTS)
    # An old library is bound to use what a newer one has deprecated.
    test = ("pytest", "-q", "-W", "ignore::DeprecationWarning", *(tests or _TESTS))
    return subprocess.call([python, "-m", *install]) or subprocess.call([python, "-m", *test], cwd=_ROOT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
