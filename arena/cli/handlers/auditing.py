"""`arena audit`: run the checks, and say for each what was promised, examined, planted and exempted."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import asdict
from functools import partial
from typing import Any

from arena.audit.record import fingerprint, summary
from arena.audit.report import CANNOT_TELL, EXIT_CODES, HOLDS, VIOLATED, CheckResult, Place, Report
from arena.audit.run import run_audit
from arena.audit.server_stores import is_postgres
from arena.cli.console.screen import BOLD, Screen
from arena.cli.parser import UsageError
from arena.core.limits import one_of
from arena.core.vocabulary import SECRETARIES
from arena.messages import N_, _

_RESULTS = {HOLDS: N_("holds"), VIOLATED: N_("VIOLATED"), CANNOT_TELL: N_("CANNOT TELL")}


def audit(arguments: dict[str, Any]) -> int:
    keep = _keeper(arguments) if arguments["record"] else None
    checks, seed, web = arguments["checks"], arguments["seed"], bool(arguments["web"])
    secretary = one_of(arguments.get("secretary") or "rules", SECRETARIES)
    named = arguments["db"] or os.environ.get("ARENA_DB", "")
    postgres = named if is_postgres(named) else None
    run = partial(
        run_audit,
        checks,
        seed,
        web=web,
        browser=bool(arguments.get("browser")),
        postgres=postgres,
        secretary=secretary,
    )
    screen = Screen(sys.stdout)
    if sys.stderr.isatty() and not (checks or arguments["json"]):
        Screen(sys.stderr).line(_("Running every check and its canaries. This takes a few minutes."))
    if arguments["json"]:
        report = run()
        screen.json(asdict(report))
    else:
        report = run(on_result=lambda result: _show_check(result, screen))
        _show_summary(report, screen)
    if keep:
        keep(report)
    return EXIT_CODES[report.result]


def _keeper(arguments: dict[str, Any]) -> Callable[[Report], None]:
    """Refuses now, before the long run, if the result could not be kept."""
    from arena.cli.context import Context
    from arena.features.operating.audit_record import record_audit

    if arguments["checks"]:
        raise UsageError(_("Only a whole audit can be recorded. Name no checks, or leave out --record."))
    with closing(Context(arguments["db"], None, False)) as context:
        context.open()
    # Taken now and kept, so that code that changes during the run does not pass as audited.
    fingerprint()

    def keep(report: Report) -> None:
        with closing(Context(arguments["db"], None, False)) as context:
            record_audit(context.open().participant("[audit]"), summary(report))

    return keep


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
