"""Apply each patch of a folder to a copy of the package, and say which check, if any, it breaks.

python -m tools.try_patches FOLDER [--jobs N]. Patches are as `git diff` writes them. No canary is planted.
"""

import argparse
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from arena.audit.checks import CHECKS, Part
from arena.audit.findings import CannotTell, Finding
from arena.audit.report import unexempt
from arena.audit.run import examine
from arena.audit.target import PACKAGE, Target
from arena.audit.transcript import unknown_surfaces
from arena.audit.web import runs
from tools import messages

CAUGHT, CANNOT_TELL, MISSED, NOT_APPLIED = "caught", "cannot tell", "missed", "does not apply"

# By what they find for their cost. Reading the source needs no probe.
_FIRST = ("responses", runs.RESPONSES, "crowd", runs.CROWD, runs.DRAWN, "", runs.DRAWN_RESPONSES)
_PAGES = ("arena/web/",)
_ASSETS = (".css", ".js")


def outcome_of(patch: Path) -> tuple[str, str]:
    """Stops at the first violation."""
    with tempfile.TemporaryDirectory(prefix="arena-patch-") as workspace:
        target = Target(PACKAGE, Path(workspace), seed=1)
        apply = ["git", "apply", "--exclude=*.mo", "--include=arena/*", str(patch.resolve())]
        changed = subprocess.run(
            [*apply, "--numstat"], cwd=target.root, capture_output=True, text=True
        ).stdout
        files = [line.split("\t")[-1] for line in changed.splitlines()]
        applied = subprocess.run(apply, cwd=target.root, capture_output=True, text=True)
        if applied.returncode or not files:
            return NOT_APPLIED, " ".join(applied.stderr.split())
        if not all(file.endswith(_ASSETS) for file in files):
            _add_new_messages(target.package)
        unseen: list[str] = []
        parts = [(check, part) for check in CHECKS for part in check.parts if _can_see(part, files)]
        for check, part in sorted(parts, key=lambda each: _turn(each[1])):
            seen = examine(part, target)
            if found := unexempt(check, seen.findings):
                return CAUGHT, _said(check.id, found[0])
            unseen += (_said(check.id, spot) for spot in seen.blind_spots)
        try:
            unseen += (_said("any", spot) for spot in unknown_surfaces(target))
        except CannotTell as reason:
            unseen.append(_said("any", reason.blind_spot))
    return (CANNOT_TELL, unseen[0]) if unseen else (MISSED, "")


def _add_new_messages(package: Path) -> None:
    """As `make messages` and a translator would, so that a new label is not caught just for being new."""
    catalogue = messages.updated(package)
    for message in catalogue:
        if message.id and not messages.translation_of(message):
            message.string = message.id if isinstance(message.id, str) else message.id[-1:]
    (package / messages.CATALOGUE).with_suffix(".mo").write_bytes(messages.compiled(catalogue))


def _can_see(part: Part, files: list[str]) -> bool:
    """Only a browser runs scripts and styles, and the command line loads nothing of the web app."""
    if all(file.endswith(_ASSETS) for file in files):
        return part.probe.startswith("browser_")
    if not part.probe:
        return not all(file.endswith((".html", ".po", *_ASSETS)) for file in files)
    only_the_web = all(file.startswith(_PAGES) for file in files)
    return not only_the_web or part.probe.startswith(("web_", "browser_"))


def _turn(part: Part) -> int:
    return _FIRST.index(part.probe) if part.probe in _FIRST else len(_FIRST)


def _said(check: str, finding: Finding) -> str:
    return " ".join(filter(None, (f"{check}:", finding.file, finding.what, "—", finding.detail)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int, default=2, help="how many patches to try at once")
    given = parser.parse_args()
    if not shutil.which("git"):
        parser.error("git is needed to apply the patches")

    def tried(patch: Path) -> str:
        began = time.monotonic()
        outcome, why = outcome_of(patch)
        print(f"{patch.name}: {outcome} ({time.monotonic() - began:.0f} s) {why}", flush=True)
        return outcome

    patches = sorted(path for path in given.folder.iterdir() if path.suffix in (".patch", ".diff"))
    with ThreadPoolExecutor(given.jobs) as pool:
        outcomes = Counter(pool.map(tried, patches))
    print(", ".join(f"{outcome}: {number}" for outcome, number in outcomes.items()) or "No patch was found.")


if __name__ == "__main__":
    main()
