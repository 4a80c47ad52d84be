"""Grouping texts by subject. It is given the question and texts alone, and no number leaves it."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple, Protocol

from arena.secretary.findings import Span
from arena.secretary.folding import has_han

# Changing what any of this returns needs a new version.
VERSION = "themes-2"
FEWEST_TEXTS = 20
FEWEST_TO_NAME = 3


class Occurrence(NamedTuple):
    text: int
    span: Span


# A noun or noun phrase, as the places where it stands in some of a group's texts. The first is its spelling.
Phrase = list[Occurrence]


class Grouper(Protocol):
    """Texts are named by their places. Copies of one weigh as one, and their order changes nothing."""

    version: str

    def group(self, question: str, texts: Sequence[str]) -> list[list[int]]:
        """The texts that are plainly of each group. `file` may place the others."""

    def file(self, question: str, themes: Sequence[Sequence[str]], texts: Sequence[str]) -> list[int | None]:
        """For each text by itself, the theme whose examples it fits, if any."""

    def name(self, question: str, themes: Sequence[Sequence[str]]) -> list[list[Phrase]]:
        """For each theme, a few phrases that tell it from the others, or none."""


@cache
def is_installed() -> bool:
    """Without loading anything."""
    return all(map(find_spec, ("rjieba", "sklearn", "textblob", "wordllama")))


def written(phrases: Sequence[str]) -> str:
    return ("、" if any(map(has_han, phrases)) else ", ").join(phrases)
