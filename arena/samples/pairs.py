"""Labelled pairs, and how far a comparer agrees with them. No figure is pooled across kinds of labeller."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arena.core.limits import excerpt
from arena.core.readings import CannotCompute, Measured, reading
from arena.errors import InvalidInput
from arena.messages import N_, _
from arena.samples.evaluation import checked_labeller
from arena.samples.reading import Labeller, labeller_of
from arena.secretary.comparer import CannotCompare, Comparer

CONFLICT, SAME, NEITHER = LABELS = ("conflict", "same", "neither")
NOTES = {
    "human": N_("Agreement with people who did not write the texts."),
    "model": N_("Model-labelled: this says nothing about agreement with people."),
    "not_stated": N_("These lines do not say who labelled them. If you know, use --labelled-by."),
}
_NOT_COMPARED = "not compared"

# How many pairs have each label and each finding.
_Tally = Counter[tuple[str, str]]


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    label: str | None
    labelled_by: Labeller | None
    source: str


@dataclass(frozen=True)
class FindingAgreement:
    precision: Measured | CannotCompute
    recall: Measured | CannotCompute


@dataclass(frozen=True)
class PairAgreement:
    """A pair that could not be compared enters no figure but `compared`."""

    compared: Measured
    conflict: FindingAgreement
    same: FindingAgreement
    findings_on_neither: Measured | CannotCompute


@dataclass(frozen=True)
class PairGroup:
    together: PairAgreement
    sources: dict[str, PairAgreement]
    note: str


@dataclass(frozen=True)
class PairEvaluation:
    secretary: str
    pairs: int
    unlabelled: int
    human: PairGroup | CannotCompute
    model: PairGroup | CannotCompute
    not_stated: PairGroup | CannotCompute


def checked_pair(row: Mapping[str, Any]) -> Pair:
    """`row` is one line's object, whose "a" and "b" are known to be strings."""
    label, labeller, source = row.get("label"), labeller_of(row), row.get("source")
    if isinstance(label, str):
        label = label.strip().lower() or None
    if label is not None and label not in LABELS:
        raise InvalidInput(
            _(
                "its “label” is “{value}”, which is not one of: {choices}.",
                value=excerpt(label),
                choices=", ".join(LABELS),
            )
        )
    if labeller == Labeller.AUTHOR:
        raise InvalidInput(_("a pair has no one author. Its “labelled_by” is human, model or nobody."))
    if labeller == Labeller.NOBODY:
        if label:
            raise InvalidInput(_("it has labels, but says that nobody labelled it. Say who did."))
    elif labeller and not label:
        raise InvalidInput(_("it says who labelled it, but has no “label”."))
    return Pair(row["a"], row["b"], label, labeller, source if isinstance(source, str) else "")


def evaluate(pairs: Sequence[Pair], comparer: Comparer, labelled_by: str | None = None) -> PairEvaluation:
    """`labelled_by` fills in only for the pairs that do not say who labelled them."""
    if_not_stated = checked_labeller(labelled_by) or "not_stated"
    tallies: dict[str, dict[str, _Tally]] = defaultdict(lambda: defaultdict(Counter))
    for pair in pairs:
        if pair.label:
            tallies[pair.labelled_by or if_not_stated][pair.source][pair.label, _found(pair, comparer)] += 1
    none = CannotCompute(_("No sample was labelled in this way."))
    return PairEvaluation(
        comparer.version,
        len(pairs),
        sum(not pair.label for pair in pairs),
        **{name: _group(tallies[name], _(note)) if tallies[name] else none for name, note in NOTES.items()},
    )


def _found(pair: Pair, comparer: Comparer) -> str:
    try:
        return comparer.compare(pair.a, pair.b) or NEITHER
    except CannotCompare:
        return _NOT_COMPARED


def _group(sources: Mapping[str, _Tally], note: str) -> PairGroup:
    together = _agreement(sum(sources.values(), Counter()))
    return PairGroup(together, {source: _agreement(tally) for source, tally in sources.items()}, note)


def _agreement(tally: _Tally) -> PairAgreement:
    labelled = {label: sum(tally[label, finding] for finding in LABELS) for label in LABELS}
    found = {finding: sum(tally[label, finding] for label in LABELS) for finding in LABELS}
    no_label = _("No pair that was compared has this label.")

    def on(kind: str) -> FindingAgreement:
        return FindingAgreement(
            reading(tally[kind, kind], found[kind], _("The secretary made no such finding.")),
            reading(tally[kind, kind], labelled[kind], no_label),
        )

    return PairAgreement(
        Measured(sum(labelled.values()), tally.total()),
        on(CONFLICT),
        on(SAME),
        reading(tally[NEITHER, CONFLICT] + tally[NEITHER, SAME], labelled[NEITHER], no_label),
    )
