"""Where to look for a violation that was seen in behaviour, and so has no file of its own."""

import re
from collections.abc import Iterable

from arena.audit.checks import Check
from arena.audit.findings import Finding
from arena.audit.target import Target

_COMMAND = re.compile(r"arena ([a-z-]+)")


def suspects(check: Check, product: Target, violations: Iterable[tuple[str, Finding]]) -> list[str]:
    """Given (probe, finding): where the promise is kept, then what ran for the offending commands."""
    files: set[str] = set()
    for probe, finding in violations:
        ran = product.files_run(probe)
        named = _COMMAND.match(finding.detail)
        files.update(*([ran[named[1]]] if named and named[1] in ran else ran.values()))
    kept_in = [f"arena/{file}" for file in check.kept_in if (product.package / file).is_file()]
    return list(dict.fromkeys([*kept_in, *sorted(files)]))
