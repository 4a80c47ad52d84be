"""The claims that the index offers for a query.

The index has words as they were written, so a query is first spelled in each way that the debate uses.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import combinations, product
from typing import NamedTuple

from arena.core.terms import UNSPACED, terms_of
from arena.features.reading.matching import Phrase, variants_at
from arena.scaffold import Reader

RARE = 256

_LONGEST_COMPOUND = 30
_POINTED = re.compile("[\u05d0-\u06ff]")
_UNSPACED = f"[{UNSPACED}]"


class Candidates(NamedTuple):
    """Those that are `certain` hold the query in some wording that they have had."""

    every: set[str]
    certain: set[str]


def candidates(tx: Reader, debate: str, phrases: list[Phrase]) -> Candidates:
    """By way of the rarer terms, so that a common word beside a rare one costs little."""
    index = _Index(tx, debate, phrases)
    at_most = RARE
    while True:
        found = [index.holding(phrase, at_most if index.has_a_choice else None) for phrase in phrases]
        if rare := [each for each in found if each is not None]:
            certain = set.intersection(*(each.certain for each in rare)) if len(rare) == len(found) else set()
            return Candidates(set.intersection(*(each.every for each in rare)), certain)
        at_most *= 8


class _Index:
    def __init__(self, tx: Reader, debate: str, phrases: list[Phrase]) -> None:
        self._tx, self._debate = tx, debate
        forms = [form for phrase in phrases for form in phrase.forms]
        terms = {term for form in forms for term in _needed(form)}
        self._halves = _halves_in_use(tx, debate, {phrase.forms[-1] for phrase in phrases})
        halves = {half for pairs in self._halves.values() for pair in pairs for half in pair}
        self.has_a_choice = len(terms) > 1
        self._spellings = _spellings(tx, debate, terms | halves)

    def holding(self, phrase: Phrase, at_most: int | None) -> Candidates | None:
        """None if it is more common than that."""
        every, certain = set[str](), set[str]()
        for form in phrase.forms:
            found = (self._starting(term, at_most) for term in _needed(form))
            if not (rare := [owners for owners in found if owners is not None]):
                return None
            every |= set.intersection(*rare)
            if len(phrase.forms) == 1 and _needed(form) == {form} and not phrase.is_punctuation:
                certain = rare[0]
        for pair in self._halves[phrase.forms[-1]]:
            for spelled in product(*map(self._whole, pair)):
                every |= self._tx.owners_of_both(self._debate, *sorted(spelled, key=len, reverse=True))
        return Candidates(every, certain)

    def _starting(self, term: str, at_most: int | None) -> set[str] | None:
        found: set[str] = set()
        for spelling in self._spellings[term]:
            if (owners := self._tx.owners_of_term(self._debate, spelling, at_most)) is None:
                return None
            found |= owners
        return found

    def _whole(self, term: str) -> Iterable[str]:
        return (spelling for spelling, first in self._spellings[term].items() if spelling == first)


def _needed(form: str) -> set[str]:
    """A pair of Chinese characters says that its second is there."""
    terms = terms_of(form)
    return terms - {term[1] for term in terms if term[1:] and re.match(_UNSPACED, term)}


def _halves_in_use(tx: Reader, debate: str, words: set[str]) -> dict[str, list[tuple[str, str]]]:
    """Only pairs of which one is a term as it stands, since trying the accents of all would be slow."""
    halves = {word: _halves(word) for word in words}
    first = tx.first_terms(debate, {half for pairs in halves.values() for pair in pairs for half in pair})
    whole = {half for half, term in first.items() if half == term}
    return {word: [pair for pair in pairs if whole.intersection(pair)] for word, pairs in halves.items()}


def _halves(word: str) -> list[tuple[str, str]]:
    """Terms into which a mark may have parted it: don't, Wi-Fi, U.S.A., İzmir, 10,000, or a vowel point."""
    if not word.isalnum() or re.search(_UNSPACED, word):
        return []
    if _POINTED.match(word):
        return [(word[:at], word[at:end]) for at, end in combinations(range(1, min(len(word), 6) + 1), 2)]
    initials = [(word[0], word[1])] if len(word) == 3 else []
    return initials + [(word[:at], word[at:]) for at in range(1, min(len(word), _LONGEST_COMPOUND))]


def _spellings(tx: Reader, debate: str, terms: Collection[str]) -> dict[str, dict[str, str]]:
    """For each term, its spellings that start one in the index, each with the first that it starts.

    Each query finds one more accent or Traditional character, so only spellings in use are followed.
    """
    found: dict[str, dict[str, str]] = defaultdict(dict)
    # Each has a term, a beginning that is in the index, and what is left of the term after that.
    begun = {(term, "", term) for term in terms}
    while begun:
        longer = {
            (term, start + rest[:at] + char, rest[at + len(read) :])
            for term, start, rest in begun
            for at in range(len(rest))
            for char, read in variants_at(rest, at)
        }
        ended = {(term, start + rest) for term, start, rest in begun}
        first = tx.first_terms(debate, {each[1] for each in (*longer, *ended)})
        for term, spelling in ended:
            if spelling in first:
                found[term][spelling] = first[spelling]
        begun = {each for each in longer if each[1] in first}
    return found
