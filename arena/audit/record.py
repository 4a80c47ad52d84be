"""What is kept of an audit, and whether it was of the code that is running now."""

from functools import cache
from hashlib import sha256
from typing import Any

from arena.audit.checks import CHECKS
from arena.audit.report import Report
from arena.audit.target import PACKAGE


@cache
def fingerprint() -> str:
    digest = sha256()
    for path in sorted(PACKAGE.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            digest.update(path.relative_to(PACKAGE).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def promises() -> dict[str, str]:
    """Untranslated, by the id of the check that holds Arena to each."""
    return {check.id: check.promise for check in CHECKS}


def summary(report: Report) -> dict[str, Any]:
    return {
        "code": fingerprint(),
        "checks": {
            check.id: {
                "result": check.result,
                "examined": check.examined,
                "canary_caught": check.canary_caught,
            }
            for check in report.checks
        },
    }
