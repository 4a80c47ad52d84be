"""A group's name: a few nouns or noun phrases, each found in three or more of its texts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from math import log

from arena.secretary.findings import Span
from arena.secretary.grouping import FEWEST_TO_NAME, Occurrence, Phrase
from arena.secretary.grouping.words import Word, words_of
from arena.secretary.lexicon.subjects import NOT_FOR_NAMES

_PHRASES = 3
_LONGEST_WORD = 24
Terms = tuple[str, ...]


def names_for(groups: Sequence[dict[int, str]], without: Collection[str]) -> list[list[Phrase]]:
    """Each group has its different texts, by their places."""
    found = [_candidates(group, without) for group in groups]
    anywhere = Counter[Terms]()
    for candidates in found:
        anywhere.update({terms: len(places) for terms, places in candidates.items()})
    texts = sum(map(len, groups))
    # A word that is in half of all texts is the subject of the debate, and not of one group.
    everywhere = {terms for terms, number in anywhere.items() if groups[2:] and 2 * number > texts}
    found = [{terms: each[terms] for terms in each.keys() - everywhere} for each in found]
    return [_name(group, each, anywhere, texts) for group, each in zip(groups, found, strict=True)]


def _name(
    group: dict[int, str], found: dict[Terms, Phrase], anywhere: Counter[Terms], texts: int
) -> list[Phrase]:
    def telling(terms: Terms) -> float:
        here = len(found[terms])
        return here * log(1 + texts / anywhere[terms]) * here / anywhere[terms]

    usable = sorted(terms for terms, places in found.items() if len(places) >= FEWEST_TO_NAME)
    chosen: list[Terms] = []
    for terms in sorted(usable, key=telling, reverse=True):
        # "City council" says more than "council", if that is how the word is mostly used.
        longer = [
            each
            for each in usable
            if each[1:] and set(terms) <= set(each) and 2 * len(found[each]) > len(found[terms])
        ]
        terms = max(longer, key=lambda each: len(found[each]), default=terms)
        if not any(_overlap(terms, each) for each in chosen) and len(chosen) < _PHRASES:
            chosen.append(terms)
    return [_usual_spelling_first(group, found[terms]) for terms in chosen]


def _overlap(first: Terms, second: Terms) -> bool:
    return any(
        one == other or (not one.isascii() and (one in other or other in one))
        for one in first
        for other in second
    )


def _usual_spelling_first(group: dict[int, str], places: Phrase) -> Phrase:
    spellings = Counter(group[text][start:end] for text, (start, end) in places)
    usual = min(spellings, key=lambda each: (-spellings[each], each.swapcase()))
    return sorted(places, key=lambda at: (group[at.text][slice(*at.span)] != usual, group[at.text]))[
        :FEWEST_TO_NAME
    ]


def _candidates(group: dict[int, str], without: Collection[str]) -> dict[Terms, Phrase]:
    found = defaultdict(list)
    for place, text in group.items():
        for terms, span in dict(_nouns(text, without)).items():
            found[terms].append(Occurrence(place, span))
    return found


def _nouns(text: str, without: Collection[str]) -> Iterator[tuple[Terms, Span]]:
    before: Word | None = None
    for word in words_of(text):
        if not word.is_noun or word.term in NOT_FOR_NAMES or not 1 < len(word.term) <= _LONGEST_WORD:
            continue
        if word.term not in without:
            yield (word.term,), word.span
        is_next = before and text[before.span[1] : word.span[0]] == ("" if word.is_chinese else " ")
        if before and is_next and not (before.term in without and word.term in without):
            yield (before.term, word.term), (before.span[0], word.span[1])
        before = word
