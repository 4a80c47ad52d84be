"""`arena samples` and `arena evaluate`."""

import io
import os
from typing import Any

from arena.api import to_json
from arena.cli.console.screen import FAINT, Screen
from arena.cli.context import Context, Exit
from arena.cli.handlers import exchange, splitting
from arena.cli.render.polls import cannot_compute
from arena.core.limits import one_of
from arena.core.readings import CannotCompute, Measured
from arena.errors import InvalidInput
from arena.features.findings.secretaries import chosen_comparer
from arena.features.samples.consent import allow_samples, deny_samples
from arena.features.samples.views import author_samples
from arena.messages import N_, _
from arena.samples import evaluation, meaning, pairs
from arena.samples.agreement import Agreement, BoundaryAgreement, percentage
from arena.samples.reading import MODEL_LABELLED, Sample, checked_sample

SHIPPED = "shipped"

_GROUPS = {
    "human": N_("Labelled by another person"),
    "author_corrected": N_("Corrected by the author"),
    "author_accepted": N_("Accepted by the author, unchanged"),
    "author_unspecified": N_("Accepted or corrected by the author"),
    "model": N_("Labelled by a model"),
    "not_stated": N_("Labeller not stated"),
}


def samples(context: Context, action: str, output: str | None = None) -> Exit:
    if one_of(action, ("export", "allow", "deny")) == "export":
        _export(context, output)
    elif output is not None:
        raise InvalidInput(_("Only “samples export” writes a file. Leave out --output."))
    else:
        (_allow if action == "allow" else _deny)(context)
    return Exit()


def evaluate(
    context: Context,
    file: str,
    labelled_by: str | None = None,
    encoding: str | None = None,
    secretary: str = "rules",
) -> Exit:
    splitting.require_secretary(secretary)
    evaluation.checked_labeller(labelled_by)
    lines = _read(file, encoding)
    texts = [line for line in lines if isinstance(line, Sample)]
    compared = [line for line in lines if isinstance(line, pairs.Pair)]
    cases = [line for line in lines if isinstance(line, meaning.Case)]
    if cases:
        return _evaluate_cases(context, cases, len(lines), labelled_by)
    if texts and compared:
        raise InvalidInput(
            _("The input has both texts to split and pairs to compare. Give one kind at a time.")
        )
    found = (
        pairs.evaluate(compared, chosen_comparer(secretary), labelled_by)
        if compared
        else evaluation.evaluate(texts, labelled_by)
    )
    if context.as_json:
        context.out.json(to_json(found))
    elif isinstance(found, pairs.PairEvaluation):
        _show_pair_evaluation(found, context.out)
    else:
        _show_evaluation(found, context.out)
    return Exit()


def _evaluate_cases(context: Context, cases: list[meaning.Case], lines: int, labelled_by: str | None) -> Exit:
    if len(cases) != lines:
        raise InvalidInput(_("The input mixes meaning cases with other samples. Give one kind at a time."))
    found = meaning.evaluate(cases, labelled_by)
    if context.as_json:
        context.out.json(to_json(found))
    else:
        _show_case_evaluation(found, context.out)
    return Exit()


def _export(context: Context, output: str | None) -> None:
    found = author_samples(context.me)
    rows = to_json(found.samples)
    if output is None:
        for document in [{"samples": rows}] if context.as_json else rows:
            context.out.json(document)
    else:
        file = Screen(lines := io.StringIO())
        for row in rows:
            file.json(row)
        exchange.save(context, output, lambda: "samples.jsonl", lines.getvalue())
    if found.why_empty:
        context.aside.advice(_("There are no samples. {reason}", reason=found.why_empty))


def _allow(context: Context) -> None:
    allow_samples(context.me)
    done = _(
        "What {name} has published, and publishes later, may be exported with its cuts and without the name. "
        "To stop that: arena samples deny",
        name=context.name,
    )
    _show_choice(context, done, allowed=True)


def _deny(context: Context) -> None:
    deny_samples(context.me)
    done = _(
        "Nothing by {name} will be exported as a sample. Files that were already exported do not change.",
        name=context.name,
    )
    _show_choice(context, done, allowed=False)


def _show_choice(context: Context, done: str, *, allowed: bool) -> None:
    if context.as_json:
        context.out.json({"allowed": allowed})
    else:
        context.out.advice(done)


def _read(file: str, encoding: str | None) -> list[Sample | pairs.Pair | meaning.Case]:
    if file == "-":
        return splitting.read_rows(_checked_line, encoding)
    if file == SHIPPED:
        with open(MODEL_LABELLED, "rb") as source:
            return splitting.read_rows(_checked_line, "utf-8", source)
    with open(os.path.expanduser(file), "rb") as source:
        return splitting.read_rows(_checked_line, encoding, source)


def _checked_line(row: dict[str, Any]) -> Sample | pairs.Pair | meaning.Case:
    if "text" not in row and row.keys() & {"a", "b"}:
        return pairs.checked_pair(splitting.pair_row(row))
    if meaning.is_case(row):
        return meaning.checked_case(splitting.text_row(row))
    return checked_sample(splitting.text_row(row))


def _show_evaluation(found: evaluation.Evaluation, screen: Screen) -> None:
    screen.facts(
        _("Secretary: {version}", version=found.secretary),
        _("Samples: {count}", count=found.samples),
        _("Unlabelled, and in no figure: {count}", count=found.unlabelled),
        style="",
    )
    for key, title in _GROUPS.items():
        screen.heading(f"{_(title)} ({key})")
        group = getattr(found, key)
        if isinstance(group, CannotCompute):
            screen.line(cannot_compute(group))
        else:
            _show_agreement(group, screen)


def _show_agreement(group: Agreement, screen: Screen) -> None:
    screen.line(group.note, FAINT)
    screen.table([(_("Texts with the same number of units"), _figure(group.same_count))])
    _show_boundaries(_("All boundaries"), group.all_boundaries, screen)
    _show_boundaries(_("Boundaries inside a sentence"), group.inside_sentences, screen)


def _show_boundaries(title: str, found: BoundaryAgreement, screen: Screen) -> None:
    screen.line(title)
    with screen.indented():
        screen.table(
            [
                (_("Precision"), _figure(found.precision)),
                (_("Recall"), _figure(found.recall)),
                ("F1", _figure(found.f1)),
            ]
        )


def _show_case_evaluation(found: meaning.CaseEvaluation, screen: Screen) -> None:
    screen.facts(
        _("Secretary: {version}", version=found.secretary), _("Samples: {count}", count=found.cases), style=""
    )
    for key in meaning.GROUPS:
        screen.heading(f"{_(_GROUPS[key])} ({key})")
        group = getattr(found, key)
        if isinstance(group, CannotCompute):
            screen.line(cannot_compute(group))
            continue
        screen.line(_("Meaning cases kept: {figure}", figure=_figure(group.kept)))
        with screen.indented():
            screen.table([(kind or _("not stated"), _figure(kept)) for kind, kept in group.kinds.items()])
        if group.not_kept:
            screen.line(_("Not kept: {ids}", ids=", ".join(group.not_kept)))


def _show_pair_evaluation(found: pairs.PairEvaluation, screen: Screen) -> None:
    screen.facts(
        _("Secretary: {version}", version=found.secretary),
        _("Pairs: {count}", count=found.pairs),
        _("Unlabelled, and in no figure: {count}", count=found.unlabelled),
        style="",
    )
    for key in pairs.NOTES:
        screen.heading(f"{_(_GROUPS[key])} ({key})")
        group = getattr(found, key)
        if isinstance(group, CannotCompute):
            screen.line(cannot_compute(group))
            continue
        screen.line(group.note, FAINT)
        _show_pair_agreement(group.together, screen)
        if len(group.sources) > 1:
            for source, agreement in group.sources.items():
                screen.line(_("Source: {name}", name=source or _("not stated")))
                with screen.indented():
                    _show_pair_agreement(agreement, screen)


def _show_pair_agreement(found: pairs.PairAgreement, screen: Screen) -> None:
    screen.table(
        [
            (_("Pairs compared"), _figure(found.compared)),
            (_("Conflict: precision"), _figure(found.conflict.precision)),
            (_("Conflict: recall"), _figure(found.conflict.recall)),
            (_("Same: precision"), _figure(found.same.precision)),
            (_("Same: recall"), _figure(found.same.recall)),
            (_("Findings on “neither”"), _figure(found.findings_on_neither)),
        ]
    )


def _figure(figure: Measured | CannotCompute) -> str:
    if isinstance(figure, CannotCompute):
        return cannot_compute(figure)
    counts = _("{number} of {count}", number=figure.numerator, count=figure.denominator)
    return f"{counts} ({percentage(figure)})"
