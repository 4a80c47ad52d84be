"""Where a list of units parts a text. Cuts just before and just after "because" are the same boundary."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from arena.secretary import Span

# Not the secretary's lexicon: the measure must stay still when the secretary changes.
_ENGLISH = (
    "although|and|as|as a result|as long as|because|but|consequently|even if|even though|hence|however|if|"
    "nevertheless|nonetheless|only if|or|otherwise|provided that|since|so|so that|then|therefore|though|"
    "thus|unless|when|whereas|while|yet"
)
_CHINESE = (
    "因为|因為|由于|由於|既然|所以|因此|因而|于是|於是|从而|從而|"
    "如果|假如|要是|只要|只有|除非|否则|否則|那么|那麼|则|則|"
    "虽然|雖然|尽管|儘管|即使|即便|但|但是|可是|不过|不過|然而|却|卻|而|而是|而且|并且|並且"
)
_ENDS_A_SENTENCE = frozenset(".!?…。！？\n")


def _longest_first(words: str) -> str:
    return "|".join(sorted(words.split("|"), key=len, reverse=True))


_FILLER = re.compile(rf"(?:\W|_|\b(?:{_longest_first(_ENGLISH)})\b|{_longest_first(_CHINESE)})+", re.I)


@dataclass(frozen=True)
class Boundaries:
    everywhere: frozenset[int]
    inside_sentences: frozenset[int]


def boundaries(text: str, units: Iterable[Span]) -> Boundaries:
    """Each unit but the first opens one, at the end of the spaces, marks and connectives around its start."""
    fillers = [found.span() for found in _FILLER.finditer(text)]
    between = {_filler_at(fillers, start) for start, _end in sorted(units)[1:]}
    with_words_on_both_sides = [(start, end) for start, end in between if start and end != len(text)]
    return Boundaries(
        frozenset(end for _start, end in with_words_on_both_sides),
        frozenset(
            end for start, end in with_words_on_both_sides if _ENDS_A_SENTENCE.isdisjoint(text[start:end])
        ),
    )


def _filler_at(fillers: list[Span], offset: int) -> Span:
    begun = bisect_right(fillers, offset, key=lambda filler: filler[0])
    return fillers[begun - 1] if begun and offset <= fillers[begun - 1][1] else (offset, offset)
