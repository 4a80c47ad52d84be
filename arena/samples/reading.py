"""What a line of a sample file must hold, and who labelled it."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import Any

from arena.core.limits import excerpt, is_whole_number
from arena.errors import InvalidInput
from arena.messages import _
from arena.secretary import Span

MODEL_LABELLED = Path(__file__).with_name("model_labelled.jsonl")


class Labeller(StrEnum):
    MODEL = "model"
    AUTHOR = "author"
    HUMAN = "human"
    NOBODY = "nobody"


@dataclass(frozen=True)
class Sample:
    """`units` are in text order, and empty if it is unlabelled. None means that the line does not say."""

    text: str
    units: tuple[Span, ...]
    labelled_by: Labeller | None
    cuts: str | None


def checked_sample(row: Mapping[str, Any]) -> Sample:
    """`row` is one line's object, whose "text" is known to be a string."""
    labeller, units = labeller_of(row), _units(row.get("units"), len(row["text"]))
    if labeller == Labeller.NOBODY:
        if units or row.get("links"):
            raise InvalidInput(_("it has labels, but says that nobody labelled it. Say who did."))
    elif labeller and not units:
        raise InvalidInput(_("it says who labelled it, but has no “units”."))
    origin = row.get("origin")
    cuts = origin.get("cuts") if isinstance(origin, dict) else None
    return Sample(row["text"], units, labeller, cuts if isinstance(cuts, str) else None)


def labeller_of(row: Mapping[str, Any]) -> Labeller | None:
    # Overlooking a misspelt key would let a model's labels be filled in as a person's.
    for key in row.keys() - {"labelled_by"}:
        if "".join(filter(str.isalpha, key.lower())) in ("labelledby", "labeledby"):
            raise InvalidInput(_("write its “{key}” as “labelled_by”.", key=excerpt(key)))
    stated = row.get("labelled_by")
    if stated is None:
        return None
    if stated not in list(Labeller):
        raise InvalidInput(
            _(
                "its “labelled_by” is “{value}”, which is not one of: {choices}.",
                value=excerpt(stated),
                choices=", ".join(Labeller),
            )
        )
    return Labeller(stated)


def _units(given: object, length: int) -> tuple[Span, ...]:
    if given is None:
        return ()
    if not isinstance(given, list) or not all(map(_is_pair, given)):
        raise InvalidInput(_("its “units” must be a list of [start, end] pairs of whole numbers."))
    units = sorted((start, end) for start, end in given)
    for start, end in units:
        if not 0 <= start < end <= length:
            raise InvalidInput(
                _(
                    "its unit {unit} is empty or outside its text, which has {length:,} code points.",
                    unit=excerpt([start, end]),
                    length=length,
                )
            )
    for first, second in pairwise(units):
        if second[0] < first[1]:
            raise InvalidInput(
                _("its units {first} and {second} overlap.", first=list(first), second=list(second))
            )
    return tuple(units)


def _is_pair(unit: object) -> bool:
    return isinstance(unit, list) and len(unit) == 2 and all(map(is_whole_number, unit))
