"""What a secretary that compares texts provides. It is given texts alone, and no number leaves it."""

from collections.abc import Iterator, Sequence
from typing import Literal, Protocol

PairFinding = Literal["conflict", "same"]


class CannotCompare(Exception):
    """A model is missing or broken, or a text is beyond it. This is never "no conflict"."""


class MissingLibrary(CannotCompare):
    """The message is the name of a library that the models need."""


class TooLong(CannotCompare):
    """A model cannot read the pair whole, and a finding on part of it would be a guess."""


class Comparer(Protocol):
    version: str

    def worth_comparing(self, texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Places in `texts` and `others`, in bulk. `compare` would find nothing in any pair left out."""

    def likely(self, texts: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Those of the same pairs that should go first, going by their texts alone."""

    def compare(self, first: str, second: str) -> PairFinding | None:
        """Depends on the two texts alone, and not on which comes first."""
