"""A copy of the package to examine. The product and every canary are reached through this alone."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from arena.audit import server_stores
from arena.audit.findings import CannotTell, Finding
from arena.audit.probes.stage import SECRETARY_VARIABLE
from arena.audit.static.source import Source, parsed
from arena.lazy import lazy
from arena.messages import N_

PACKAGE = Path(__file__).resolve().parent.parent
# An audit that was started without site-packages examines a product without them.
PYTHON = (sys.executable, "-S") if sys.flags.no_site else (sys.executable,)
LAYERS = ("cli", "features", "core", "secretary", "scaffold")
CHROMIUM_VARIABLE = "ARENA_CHROMIUM"

_UNREADABLE_CODE = (".pyc", ".pyd", ".so")
# Only to end a probe that hangs. On a busy machine one can take many minutes.
_PROBE_SECONDS = 1_200
_LAUNCH = "import sys; sys.path.insert(0, sys.argv.pop(1)); from arena.audit.probes.main import main; main()"


class Target:
    def __init__(
        self, package: Path, workspace: Path, seed: int, settings: Mapping[str, str] | None = None
    ) -> None:
        """`settings` is the environment that sends the probes to PostgreSQL, or to the models."""
        self._settings = settings or {}
        self.root = Path(tempfile.mkdtemp(dir=workspace))
        self.package = self.root / "arena"
        self.seed = seed
        self._workspace = workspace
        self._probed: dict[str, Any] = {}
        self._traced: dict[str, dict[str, list[str]]] = {}
        shutil.copytree(package, self.package, ignore_dangling_symlinks=True)
        for path in (self.package, *self.package.rglob("*")):
            # An installed package may be read-only, and canaries have to be written into the copy.
            path.chmod(path.stat().st_mode | 0o200)

    def copy(self) -> "Target":
        return Target(self.package, self._workspace, self.seed, self._settings)

    def plant(self, file: str, code: str, *, in_a_new_file: bool) -> None:
        path = self.root / file
        if not (path.parent.is_dir() if in_a_new_file else path.is_file()):
            raise CannotTell(N_("a canary has nowhere to go"), file)
        with path.open("a", encoding="utf-8") as planted:
            planted.write(f"\n{code}")

    def files(self, *suffixes: str) -> dict[str, Path]:
        """Found by walking the package, so that a new file is examined without being listed."""
        paths = (path for path in self.package.rglob("*") if path.suffix in suffixes and path.is_file())
        named = {path.relative_to(self.root).as_posix(): path for path in paths}
        return {name: named[name] for name in sorted(named) if "/__pycache__/" not in name}

    @property
    def sources(self) -> list[Source]:
        return self._read[0]

    @property
    def blind_spots(self) -> list[Finding]:
        return self._read[1]

    def probe(self, name: str) -> Any:
        """Run this copy of the product in a process of its own, on stores of its own."""
        if name not in self._probed:
            self._probed[name] = self._run_probe(name)
        answer = self._probed[name]
        if "cannot_tell" in answer:
            raise CannotTell(*answer["cannot_tell"])
        return answer

    def files_run(self, probe: str) -> dict[str, list[str]]:
        """For each command that a probe gives, the files whose functions it runs."""
        if probe not in self._traced:
            self._traced[probe] = self._run_probe(probe, "traced").get("ran", {})
        return self._traced[probe]

    def _run_probe(self, name: str, *options: str) -> Any:
        folder = tempfile.mkdtemp(dir=self._workspace)
        ignored = (
            "ARENA_",
            "COLUMNS",
            "PYTHONDONTWRITEBYTECODE",
            "PYTHONPYCACHEPREFIX",
            SECRETARY_VARIABLE,
            *server_stores.VARIABLES,
        )
        environment = {
            key: value
            for key, value in os.environ.items()
            if key == CHROMIUM_VARIABLE or not key.startswith(ignored)
        }
        command = [*PYTHON, "-c", _LAUNCH, str(self.root), name, str(self.seed), *options]
        try:
            done = subprocess.run(
                command,
                cwd=folder,
                env={**environment, **self._settings},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_PROBE_SECONDS * (3 if self._settings else 1),
                check=False,
            )
        except subprocess.TimeoutExpired:
            return {"cannot_tell": [N_("the product did not finish in time"), name]}
        try:
            return json.loads(done.stdout.splitlines()[-1])
        except (ValueError, IndexError):
            last_words = done.stderr.decode(errors="replace").strip().splitlines()[-1:]
            return {"cannot_tell": [N_("the product could not be run"), "".join(last_words)]}

    @lazy
    def _read(self) -> tuple[list[Source], list[Finding]]:
        sources, blind_spots = [], []
        for name, path in self.files(".py", ".pyw", ".sql").items():
            try:
                sources.append(parsed(name, path.read_bytes()))
            except (SyntaxError, ValueError, RecursionError) as error:
                blind_spots.append(Finding(N_("a file cannot be parsed"), str(error), name))
        blind_spots += [
            Finding(N_("a file is compiled code"), "", name) for name in self.files(*_UNREADABLE_CODE)
        ]
        return sources, blind_spots + _missing(sources)


def _missing(sources: list[Source]) -> list[Finding]:
    """A layer, or a module that another imports, that has gone or has nothing left in it."""
    present = {source.module for source in sources if source.has_code or source.is_package}
    wanted = {f"arena.{layer}" for layer in LAYERS}
    gone = wanted - {".".join(source.module.split(".")[:2]) for source in sources if source.has_code}
    packages = {source.module: source for source in sources if source.is_package}
    for source in sources:
        for _node, module, name in source.imports:
            if module.partition(".")[0] != "arena":
                continue
            if module not in present:
                gone.add(module)
            elif name and module in packages and not packages[module].binds(name):
                gone |= {f"{module}.{name}"} - present
    return [Finding(N_("a module is missing or empty"), module) for module in sorted(gone)]
