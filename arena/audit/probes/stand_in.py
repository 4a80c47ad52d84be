"""In a bare clone this groups for the secretary, so that what Arena gives a grouper can be examined."""

import re
from collections.abc import Sequence

from arena.audit.probes.stage import NOUNS
from arena.secretary import grouping
from arena.secretary.grouping import loading

_NOUN = re.compile("|".join(" ".join(NOUNS.values()).split()))


class StandIn:
    """It goes by the first of the audit's own nouns in a text."""

    version = grouping.VERSION

    def group(self, _question: str, texts: Sequence[str]) -> list[list[int]]:
        nouns = list(map(_noun_in, texts))
        return [[at for at, each in enumerate(nouns) if each == noun] for noun in sorted(set(nouns) - {""})]

    def file(self, _question: str, themes: Sequence[Sequence[str]], texts: Sequence[str]) -> list[int | None]:
        known = {_noun_in(text): place for place, examples in enumerate(themes) for text in examples}
        return [known.get(_noun_in(text) or "none") for text in texts]

    def name(self, _question: str, themes: Sequence[Sequence[str]]) -> list[list[grouping.Phrase]]:
        found = (
            [
                grouping.Occurrence(at, noun.span())
                for at, text in enumerate(texts)
                if (noun := _NOUN.search(text))
            ]
            for texts in themes
        )
        return [[places[:3]] if places[2:] else [] for places in found]


def _noun_in(text: str) -> str:
    return found[0] if (found := _NOUN.search(text)) else ""


def install() -> None:
    vars(grouping).update(is_installed=lambda: True)
    vars(loading).update(grouper=lambda _comparer: StandIn())
