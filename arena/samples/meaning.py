"""Meaning cases: words that must stay together or apart, and whether the secretary keeps them so."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arena import secretary
from arena.core.limits import excerpt
from arena.core.readings import CannotCompute, Measured
from arena.errors import InvalidInput
from arena.messages import _
from arena.samples.evaluation import checked_labeller
from arena.samples.reading import Labeller, labeller_of

GROUPS = ("human", "model", "not_stated")

_Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Case:
    """`causes` are exactly the links from a reason to a result. None leaves them unjudged."""

    id: str
    kind: str
    text: str
    together: tuple[str, ...]
    apart: _Pairs
    causes: _Pairs | None
    labelled_by: Labeller | None


@dataclass(frozen=True)
class CaseGroup:
    kept: Measured
    kinds: dict[str, Measured]
    not_kept: list[str]


@dataclass(frozen=True)
class CaseEvaluation:
    secretary: str
    cases: int
    human: CaseGroup | CannotCompute
    model: CaseGroup | CannotCompute
    not_stated: CaseGroup | CannotCompute


def is_case(row: Mapping[str, Any]) -> bool:
    return "units" not in row and not row.keys().isdisjoint({"together", "apart", "causes"})


def checked_case(row: Mapping[str, Any]) -> Case:
    """`row` is one line's object, which is known to have an "id" and a "text"."""
    text, labeller = row["text"], labeller_of(row)
    if labeller == Labeller.NOBODY:
        raise InvalidInput(_("it has labels, but says that nobody labelled it. Say who did."))
    together = _slices(row.get("together", []), text)
    apart = _pairs(row.get("apart", []), text)
    causes = None if row.get("causes") is None else _pairs(row["causes"], text)
    if not together and not apart and causes is None:
        raise InvalidInput(_("it asks for nothing, so any split would keep it."))
    return Case(str(row["id"]), str(row.get("kind") or ""), text, together, apart, causes, labeller)


def _slices(given: object, text: str) -> tuple[str, ...]:
    if not isinstance(given, list) or not all(isinstance(words, str) and words for words in given):
        raise _malformed()
    for words in given:
        if words not in text:
            raise InvalidInput(_("its text does not hold “{words}”.", words=excerpt(words)))
    return tuple(given)


def _pairs(given: object, text: str) -> _Pairs:
    if not isinstance(given, list):
        raise _malformed()
    pairs = [_slices(pair, text) for pair in given]
    if any(len(pair) != 2 for pair in pairs):
        raise _malformed()
    return tuple((first, second) for first, second in pairs)


def _malformed() -> InvalidInput:
    return InvalidInput(
        _("its “together” must list words of its text, and “apart” and “causes” pairs of them.")
    )


def is_kept(case: Case) -> bool:
    found = secretary.split(case.text)
    spans = [piece.span for piece in found.pieces]

    def piece_of(words: str) -> int | None:
        at = case.text.index(words)
        return next((n for n, (start, end) in enumerate(spans) if start <= at <= end - len(words)), None)

    causes = {(link.source, link.target) for link in found.links if link.kind == "cause"}
    parted = [{piece_of(first), piece_of(second)} - {None} for first, second in case.apart]
    return (
        None not in map(piece_of, case.together)
        and all(len(pieces) == 2 for pieces in parted)
        and (case.causes is None or causes == {(piece_of(a), piece_of(b)) for a, b in case.causes})
    )


def evaluate(cases: Sequence[Case], labelled_by: str | None = None) -> CaseEvaluation:
    """No figure is pooled across kinds of labeller. An author counts as a person."""
    if_not_stated = checked_labeller(labelled_by) or "not_stated"
    groups: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        labeller = Labeller.HUMAN if case.labelled_by == Labeller.AUTHOR else case.labelled_by
        groups[labeller or if_not_stated].append(case)
    none = CannotCompute(_("No sample was labelled in this way."))
    found = {name: _group(groups[name]) if groups[name] else none for name in GROUPS}
    return CaseEvaluation(secretary.VERSION, len(cases), **found)


def _group(cases: Sequence[Case]) -> CaseGroup:
    by_kind: dict[str, list[bool]] = defaultdict(list)
    not_kept = []
    for case in cases:
        kept = is_kept(case)
        by_kind[case.kind].append(kept)
        not_kept += [] if kept else [case.id]
    kinds = {kind: Measured(sum(kept), len(kept)) for kind, kept in by_kind.items()}
    return CaseGroup(Measured(len(cases) - len(not_kept), len(cases)), kinds, not_kept)
