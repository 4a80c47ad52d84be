"""A linear model over the wording around a boundary, in whole numbers, so that every machine agrees."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from arena.secretary.folding import has_han
from arena.secretary.splitting.boundaries import Boundary
from arena.secretary.splitting.learned import chinese, english

FILE = "cuts.json"
_SIGHT = 240  # Characters to each side, which keeps splitting linear.


@dataclass(frozen=True)
class Model:
    """For each language, what each feature adds. A sum above zero proposes a cut."""

    weights: Mapping[str, Mapping[str, int]]

    def proposes(self, sentence: str, boundary: Boundary) -> bool:
        language, features = describe(sentence, boundary)
        known = self.weights[language]
        return sum(known.get(feature, 0) for feature in features) > 0


@cache
def shipped() -> Model:
    return Model(json.loads(files(__package__).joinpath(FILE).read_bytes())["weights"])


def describe(sentence: str, boundary: Boundary) -> tuple[str, set[str]]:
    """The language at `boundary` in a masked sentence, and its features."""
    end, start = boundary.gap
    left = sentence[max(end - _SIGHT, 0) : end].replace("\n", " ")
    right = sentence[start : start + _SIGHT].replace("\n", " ")
    if has_han(left[-30:] + boundary.word + right[:30]):
        return "zh", {"bias", *chinese.features(left, boundary, right)}
    return "en", {"bias", *english.features(left, boundary, right)}
