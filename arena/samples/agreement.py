"""How far the secretary's cuts agree with labelled ones. This arithmetic is about the secretary alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena import secretary
from arena.core.readings import CannotCompute, Measured, reading
from arena.messages import _
from arena.samples.boundaries import boundaries
from arena.samples.reading import Sample


@dataclass(frozen=True)
class BoundaryAgreement:
    precision: Measured | CannotCompute
    recall: Measured | CannotCompute
    f1: Measured | CannotCompute


@dataclass(frozen=True)
class Agreement:
    """`same_count` is of the texts in which the secretary found as many units as were labelled."""

    samples: int
    same_count: Measured
    all_boundaries: BoundaryAgreement
    inside_sentences: BoundaryAgreement
    note: str


def agreement(samples: Sequence[Sample], note: str) -> Agreement:
    """`samples` is not empty, and has one kind of labeller."""
    everywhere, inside, same_count = [], [], 0
    for sample in samples:
        units = [piece.span for piece in secretary.split(sample.text).pieces]
        labelled, found = boundaries(sample.text, sample.units), boundaries(sample.text, units)
        everywhere.append((labelled.everywhere, found.everywhere))
        inside.append((labelled.inside_sentences, found.inside_sentences))
        same_count += len(units) == len(sample.units)
    return Agreement(len(samples), Measured(same_count, len(samples)), _over(everywhere), _over(inside), note)


def percentage(measured: Measured) -> str:
    return f"{100 * measured.numerator / measured.denominator:.1f}%"


def _over(texts: Sequence[tuple[frozenset[int], frozenset[int]]]) -> BoundaryAgreement:
    shared = sum(len(in_labels & by_secretary) for in_labels, by_secretary in texts)
    labelled = sum(len(in_labels) for in_labels, _by_secretary in texts)
    found = sum(len(by_secretary) for _in_labels, by_secretary in texts)
    return BoundaryAgreement(
        reading(shared, found, _("The secretary made no such boundary.")),
        reading(shared, labelled, _("The labels have no such boundary.")),
        reading(2 * shared, labelled + found, _("Neither the labels nor the secretary has such a boundary.")),
    )
