"""Install Argdown's own parser, which the tests read exports back with, if it is missing."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HOME = Path(__file__).parent.parent / "tests" / "exchange" / "argdown_parser"
_MANIFESTS = ("package.json", "package-lock.json")


class NoParser(Exception):
    pass


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise NoParser(f"{name} was not found. Install Node.js 20 or later, with npm.")


def install_if_missing() -> Path:
    modules = HOME / "node_modules"
    # What it was installed from, so that a changed pin is noticed.
    receipt, pins = modules / ".pins", (HOME / _MANIFESTS[1]).read_bytes()

    def is_current() -> bool:
        return receipt.is_file() and receipt.read_bytes() == pins

    if is_current():
        return modules
    # Installed aside and then moved, because two test processes may be doing this at once.
    with tempfile.TemporaryDirectory(prefix=".installing-", dir=HOME) as aside:
        for name in _MANIFESTS:
            shutil.copy(HOME / name, aside)
        command = [_program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        done = subprocess.run(command, cwd=aside, stdin=subprocess.DEVNULL, capture_output=True)
        if done.returncode:
            raise NoParser(f"npm could not install @argdown/core:\n{done.stderr.decode(errors='replace')}")
        Path(aside, modules.name, receipt.name).write_bytes(pins)
        try:
            if modules.exists() and not is_current():
                modules.rename(Path(aside, "outdated"))
            Path(aside, modules.name).rename(modules)
        except OSError:
            if not is_current():
                raise
    return modules


def parse(documents: list[str]) -> list[dict[str, Any]]:
    """What the parser finds in each document: errors, or statements, arguments and relations."""
    install_if_missing()
    command = [_program("node"), str(HOME / "read.js")]
    done = subprocess.run(command, input=json.dumps(documents).encode(), stdout=subprocess.PIPE, check=True)
    return list(json.loads(done.stdout))


def main() -> int:
    try:
        _program("node")
        print(install_if_missing())
    except NoParser as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
