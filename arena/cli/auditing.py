"""`arena audit`: run the checks, and say for each what was promised, examined, planted and exempted."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from arena.audit.report import CANNOT_TELL, EXIT_CODES, HOLDS, VIOLATED, CheckResult, Place, Report
from arena.audit.run import run_audit
from arena.cli.parser import UsageError
from arena.cli.screen import BOLD, Screen
from arena.errors import ArenaError
from arena.messages import _, later

_RESULTS = {HOLDS: later("holds"), VIOLATED: later("VIOLATED"), CANNOT_TELL: later("CANNOT TELL")}


def audit(checks: Sequence[str], seed: int | None, *, as_json: bool) -> int:
    try:
        return _audit(checks, seed, as_json)
    except BrokenPipeError:
        raise
    except (ArenaError, OSError) as failure:
        # An ordinary refusal exits 1, which here would read as "violated".
        raise UsageError(str(failure)) from failure


def _audit(checks: Sequence[str], seed: int | None, as_json: bool) -> int:
    screen = Screen(sys.stdout)
    if as_json:
        report = run_audit(checks, seed)
        screen.json(asdict(report))
    else:
        if sys.stderr.isatty() and not checks:
            Screen(sys.stderr).line(
                _("Running every check and its canaries. This takes about half a minute.")
            )
        report = run_audit(checks, seed, on_result=lambda result: _show_check(result, screen))
        _show_summary(report, screen)
    return EXIT_CODES[report.result]


def _show_check(check: CheckResult, screen: Screen) -> None:
    screen.line(f"{check.id}  {_(_RESULTS[check.result])}", BOLD)
    examined = [
        _("{things}: {number}", things=things, number=n) for things, n in check.examined_things.items()
    ]
    rows = [(_("promise"), check.promise), (_("examined"), "; ".join(examined) or _("nothing"))]
    rows += [
        (_("canary caught") if each.caught else _("CANARY MISSED"), each.name) for each in check.canaries
    ]
    rows += [(_("exempt"), f"{each.where} — {each.reason}") for each in check.exemptions]
    rows += [(_("violation"), _in_words(place)) for place in check.violations]
    if check.violations and not any(place.file for place in check.violations):
        rows.append((_("look in"), ", ".join(check.files)))
    rows += [(_("cannot see"), _in_words(place)) for place in check.why]
    with screen.indented():
        screen.table(rows)
    screen.line()
    screen.flush()


def _in_words(place: Place) -> str:
    where = ":".join(str(part) for part in (place.file, place.line) if part)
    return " — ".join(filter(None, (where, place.what, place.detail)))


def _show_summary(report: Report, screen: Screen) -> None:
    results = Counter(check.result for check in report.checks)
    canaries = [canary.caught for check in report.checks for canary in check.canaries]
    screen.line(report.scope)
    screen.line(_("To generate the same debates again: --seed {seed}", seed=report.seed))
    screen.line(
        _(
            "Checks run: {count}. Hold: {holds}. Violated: {violated}. Cannot tell: {cannot_tell}."
            " Canaries caught: {caught} of {planted}.",
            count=len(report.checks),
            **{result: results[result] for result in _RESULTS},
            caught=canaries.count(True),
            planted=len(canaries),
        ),
        BOLD,
    )
