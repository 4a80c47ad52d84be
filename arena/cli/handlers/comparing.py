"""`arena compare`: a secretary's findings on pairs of texts, with no store."""

from collections.abc import Callable
from typing import Any

from arena.cli.console import stdin
from arena.cli.console.screen import FAINT
from arena.cli.context import Context, Exit
from arena.cli.handlers import splitting
from arena.core.limits import checked_utterance
from arena.errors import ArenaError, InvalidInput
from arena.features.findings.secretaries import chosen_comparer, why_not_compared
from arena.messages import N_, _
from arena.secretary.comparer import CannotCompare

_FINDINGS = {
    "conflict": N_("The secretary suggests that these conflict."),
    "same": N_("The secretary suggests that these say the same."),
    None: N_("The secretary found nothing. They may still conflict, or say the same."),
}


def compare(
    context: Context,
    jsonl: bool,
    a: str | None = None,
    b: str | None = None,
    encoding: str | None = None,
    secretary: str = "rules",
) -> Exit:
    splitting.require_secretary(secretary)
    if jsonl and a is None and not stdin.is_a_person():
        _compare_lines(context, splitting.read_rows(splitting.pair_row, encoding), secretary)
    elif not jsonl and a is not None and b is not None:
        _compare_two(context, checked_utterance(a), checked_utterance(b), secretary)
    else:
        raise InvalidInput(_("Give either two texts, or --jsonl with lines on standard input."))
    return Exit()


def _compare_lines(context: Context, rows: list[dict[str, Any]], secretary: str) -> None:
    comparer, failed = chosen_comparer(secretary), 0
    for row in rows:
        try:
            context.out.json({"id": row["id"], "finding": comparer.compare(row["a"], row["b"])})
        except CannotCompare as failure:
            context.out.json({"id": row["id"], "not_compared": why_not_compared(failure)})
            failed += 1
    if failed:
        raise ArenaError(
            _("Pairs not compared: {number} of {count}. Their lines say why.", number=failed, count=len(rows))
        )


def _compare_two(context: Context, first: str, second: str, secretary: str) -> None:
    comparer = chosen_comparer(secretary)
    try:
        finding = comparer.compare(first, second)
    except CannotCompare as failure:
        raise ArenaError(_("Not compared. {reason}", reason=why_not_compared(failure))) from failure
    if context.as_json:
        context.out.json({"finding": finding, "secretary": comparer.version})
        return
    context.out.line(_(_FINDINGS[finding]))
    context.out.line(_("Secretary: {version}", version=comparer.version), FAINT)
    if finding is None and secretary == "rules":
        context.aside.advice(_("The rules see only near-verbatim negation or repetition. Models see more."))


HANDLERS: dict[str, Callable[..., Any]] = {"compare": compare}
