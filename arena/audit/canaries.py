"""Planted violations. Each goes into a copy of the package, which is then examined like the real one."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from arena.audit.findings import Finding

_SHARED = ("", "tour", "responses", "crowd", "minimal_pairs")


class Canary(NamedTuple):
    """Without a `probe`, its code goes into a new file that is only read. With one, it goes at the end
    of a real module, and the product is run. It counts as caught only by a finding that shows its `sign`.
    One that goes into a driver is `only_on` that database.
    """

    check: str
    name: str
    file: str
    code: str
    probe: str = ""
    sign: str = ""
    only_on: str = ""

    @property
    def copy(self) -> str:
        """Faults that cannot disturb one another share a copy, and so a run."""
        shares = self.probe in _SHARED or self.probe.startswith(("web_", "browser_"))
        return self.probe if shares else f"{self.check} {self.name}"

    def is_shown_by(self, finding: Finding) -> bool:
        return self.sign in f"{finding.what} {finding.detail}" if self.probe else finding.file == self.file


def _load() -> tuple[Canary, ...]:
    # Kept as data, or the checks would find them in the audit's own source.
    files = (Path(__file__).with_name(name) for name in ("canaries.toml", "canaries_web.toml"))
    listed = tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))
    return tuple(
        Canary(
            check, **{"file": f"arena/{entry.pop('folder', 'features')}/planted_{check}_{number}.py", **entry}
        )
        for check, entries in listed.items()
        for number, entry in enumerate(entries)
    )


CANARIES = _load()
