"""`arena samples` and `arena evaluate`."""

import os

from arena.api import to_json
from arena.cli import splitting
from arena.cli.context import Context, Exit
from arena.cli.render.polls import cannot_compute
from arena.cli.screen import FAINT, Screen
from arena.discussion.consent import allow_samples, deny_samples
from arena.discussion.limits import one_of
from arena.messages import _, later
from arena.samples import evaluation
from arena.samples.agreement import Agreement, BoundaryAgreement, percentage
from arena.samples.reading import MODEL_LABELLED, Sample, checked_sample
from arena.views.readings import CannotCompute, Measured
from arena.views.samples import author_samples

SHIPPED = "shipped"

_GROUPS = {
    "human": later("Labelled by another person"),
    "author_corrected": later("Corrected by the author"),
    "author_accepted": later("Accepted by the author, unchanged"),
    "author_unspecified": later("Accepted or corrected by the author"),
    "model": later("Labelled by a model"),
    "not_stated": later("Labeller not stated"),
}


def samples(context: Context, action: str) -> Exit:
    {"export": _export, "allow": _allow, "deny": _deny}[one_of(action, ("export", "allow", "deny"))](context)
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
    found = evaluation.evaluate(_read(file, encoding), labelled_by)
    if context.as_json:
        context.out.json(to_json(found))
    else:
        _show_evaluation(found, context.out)
    return Exit()


def _export(context: Context) -> None:
    found = author_samples(context.me)
    rows = to_json(found.samples)
    for document in [{"samples": rows}] if context.as_json else rows:
        context.out.json(document)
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


def _read(file: str, encoding: str | None) -> list[Sample]:
    if file == "-":
        return splitting.read_rows(checked_sample, encoding)
    if file == SHIPPED:
        with open(MODEL_LABELLED, "rb") as source:
            return splitting.read_rows(checked_sample, "utf-8", source)
    with open(os.path.expanduser(file), "rb") as source:
        return splitting.read_rows(checked_sample, encoding, source)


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


def _figure(figure: Measured | CannotCompute) -> str:
    if isinstance(figure, CannotCompute):
        return cannot_compute(figure)
    counts = _("{number} of {count}", number=figure.numerator, count=figure.denominator)
    return f"{counts} ({percentage(figure)})"
