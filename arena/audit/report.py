"""From what was found in the product and in its canaries to one of three results."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from arena.audit.canaries import Canary
from arena.audit.checks import Check
from arena.audit.exemptions import EXEMPTIONS
from arena.audit.findings import Examination, Finding
from arena.messages import _

HOLDS, VIOLATED, CANNOT_TELL = "holds", "violated", "cannot_tell"
EXIT_CODES = {HOLDS: 0, VIOLATED: 1, CANNOT_TELL: 2}


@dataclass(frozen=True)
class Place:
    what: str
    detail: str
    file: str | None
    line: int | None


@dataclass(frozen=True)
class CanaryFate:
    name: str
    caught: bool


@dataclass(frozen=True)
class Allowance:
    where: str
    reason: str


@dataclass(frozen=True)
class CheckResult:
    """`examined` is None when nothing was. `why` gives what kept the check from seeing."""

    id: str
    result: str
    promise: str
    examined: int | None
    examined_things: dict[str, int]
    canary_caught: bool
    canaries: list[CanaryFate]
    exemptions: list[Allowance]
    files: list[str]
    violations: list[Place]
    why: list[Place]


@dataclass(frozen=True)
class Report:
    result: str
    seed: int
    scope: str
    checks: list[CheckResult]


def unexempt(check: Check, findings: Iterable[Finding]) -> list[Finding]:
    """One finding a line is enough."""
    exemptions = EXEMPTIONS.get(check.id, ())
    kept = (finding for finding in findings if not any(each.covers(finding) for each in exemptions))
    return list({(f.file, f.line or f.detail, f.what): f for f in kept}.values())


def conclude(
    check: Check, seen: Examination, fates: list[tuple[Canary, bool]], suspects: Sequence[str] = ()
) -> CheckResult:
    violations = unexempt(check, seen.findings)
    caught = bool(fates) and all(was_caught for _canary, was_caught in fates)
    why = [_place(spot) for spot in dict.fromkeys(seen.blind_spots)]
    why += [
        Place(_("a canary was missed"), _(canary.name), None, None)
        for canary, was_caught in fates
        if not was_caught
    ]
    if not fates:
        why.append(Place(_("a canary was missed"), "", None, None))
    files = [finding.file for finding in violations if finding.file]
    if violations and not files:
        files = list(suspects) or [f"arena/{file}" for file in check.kept_in]
    return CheckResult(
        id=check.id,
        result=VIOLATED if violations else CANNOT_TELL if why else HOLDS,
        promise=_(check.promise),
        examined=sum(seen.examined.values()) or None,
        examined_things={_(things): number for things, number in seen.examined.items()},
        canary_caught=caught,
        canaries=[CanaryFate(_(canary.name), was_caught) for canary, was_caught in fates],
        exemptions=[Allowance(each.where, _(each.reason)) for each in EXEMPTIONS.get(check.id, ())],
        files=list(dict.fromkeys(files)),
        violations=[_place(finding) for finding in violations],
        why=why,
    )


def overall(results: list[CheckResult]) -> str:
    found = {each.result for each in results}
    return VIOLATED if VIOLATED in found else HOLDS if found == {HOLDS} else CANNOT_TELL


def _place(finding: Finding) -> Place:
    return Place(_(finding.what), finding.detail, finding.file or None, finding.line or None)
