"""`arena stress`: run the race rig, and show how much of a race it was before what it found."""

from arena.api import to_json
from arena.audit.rig.races import RACES
from arena.audit.rig.report import CANNOT_TELL, HOLDS, VIOLATED, Report
from arena.audit.rig.running import run_rig
from arena.cli.console.screen import BOLD, Screen
from arena.cli.context import Context, Exit
from arena.messages import _, ngettext

_STATUS = {HOLDS: 0, VIOLATED: 1, CANNOT_TELL: 2}
_ANOMALIES_SHOWN = 20


def stress(context: Context, processes: int = 8, rounds: int = 12) -> Exit:
    report = run_rig(context.named_store, processes, rounds)
    if context.as_json:
        context.out.json(to_json(report))
    else:
        _show_contests(report, context.out)
        _show_anomalies(report, context.out)
    return Exit(_STATUS[report.result])


def _show_contests(report: Report, out: Screen) -> None:
    out.line(_("Handoffs: {count}", count=report.handoffs), BOLD)
    with out.indented():
        out.line(
            _(
                "Consecutive writes by different workers. Workers that run one after another make up to"
                " {serial}.",
                serial=report.processes - 1,
            )
        )
    out.heading(_("Rounds in which each race was contested"))
    with out.indented():
        out.table([(_contests(report, race.name), _(race.title)) for race in RACES])


def _contests(report: Report, race: str) -> str:
    return _("{count} of {rounds}", count=report.races[race], rounds=report.rounds)


def _show_anomalies(report: Report, out: Screen) -> None:
    if report.result == CANNOT_TELL:
        out.heading(_("Anomalies: cannot tell"))
        with out.indented():
            out.line(str(report.reason))
            out.line(_("This run proves nothing. Try more processes or more rounds."))
        return
    out.heading(_("Anomalies: {count}", count=report.anomalies))
    with out.indented():
        out.line(
            _(
                "Writes acknowledged: {acknowledged}. Refused: {refused}.",
                acknowledged=report.acknowledged,
                refused=report.refused,
            )
        )
        if report.result == HOLDS:
            out.line(_("Every acknowledged write is in the store exactly once, and nothing else is."))
        for anomaly in report.details[:_ANOMALIES_SHOWN]:
            out.facts(anomaly.race, anomaly.subject, anomaly.problem, style="")
        if more := len(report.details[_ANOMALIES_SHOWN:]):
            out.line(ngettext("{n} more is listed by --json.", "{n} more are listed by --json.", more))
