"""Evaluating the secretary for each kind of labeller. No figure is pooled across them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from arena import secretary
from arena.core.limits import one_of
from arena.core.readings import CannotCompute
from arena.features.samples.views import CONFIRMED, CORRECTED
from arena.messages import N_, _
from arena.samples.agreement import Agreement, agreement
from arena.samples.reading import Labeller, Sample

_NOTES = {
    "human": N_("Agreement with people who did not write the texts."),
    "author_corrected": N_(
        "These authors began from the secretary's cuts and changed some, so this is no random sample."
    ),
    "author_accepted": N_(
        "These authors merely accepted the secretary's cuts. They agree by construction with the version "
        "that made them, so this is no evidence that it cuts well."
    ),
    "author_unspecified": N_(
        "These lines do not say whether the author changed the cuts, so some may agree by construction."
    ),
    "model": N_("Model-labelled: this says nothing about agreement with people."),
    "not_stated": N_("These lines do not say who labelled them. If you know, use --labelled-by."),
}
_AUTHORS: dict[str | None, str] = {CORRECTED: "author_corrected", CONFIRMED: "author_accepted"}


@dataclass(frozen=True)
class Evaluation:
    """`samples` counts every line. The `unlabelled` ones enter no figure."""

    secretary: str
    samples: int
    unlabelled: int
    human: Agreement | CannotCompute
    author_corrected: Agreement | CannotCompute
    author_accepted: Agreement | CannotCompute
    author_unspecified: Agreement | CannotCompute
    model: Agreement | CannotCompute
    not_stated: Agreement | CannotCompute


def checked_labeller(labelled_by: str | None) -> str | None:
    return None if labelled_by is None else one_of(labelled_by, (Labeller.HUMAN, Labeller.MODEL))


def evaluate(samples: Sequence[Sample], labelled_by: str | None = None) -> Evaluation:
    """`labelled_by` fills in only for the samples that do not say who labelled them."""
    if_not_stated = checked_labeller(labelled_by) or "not_stated"
    groups: dict[str, list[Sample]] = defaultdict(list)
    for sample in samples:
        if sample.units:
            groups[_group_of(sample) or if_not_stated].append(sample)
    none = CannotCompute(_("No sample was labelled in this way."))
    return Evaluation(
        secretary.VERSION,
        len(samples),
        sum(not sample.units for sample in samples),
        **{name: agreement(groups[name], _(note)) if groups[name] else none for name, note in _NOTES.items()},
    )


def _group_of(sample: Sample) -> str | None:
    if sample.labelled_by == Labeller.AUTHOR:
        return _AUTHORS.get(sample.cuts, "author_unspecified")
    return sample.labelled_by
