"""A text as its content words, with the nouns marked."""

import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import rjieba
from textblob.en import lexicon

from arena.secretary import tone
from arena.secretary.findings import Span
from arena.secretary.lexicon import subjects
from arena.secretary.lexicon.tone import CHINESE_ADVERBS
from arena.secretary.subjects import WORD, levelled, singular

# What a text is about shows in its beginning.
_MOST_CHARACTERS = 2_000
_CHINESE_EMPTY = subjects.CHINESE_EMPTY | CHINESE_ADVERBS
_CHINESE_NOUNS = ("n", "vn")
_CHINESE_CONTENT = (*_CHINESE_NOUNS, "v", "a", "b", "i", "j", "l", "s", "x")

# TextBlob reads its lexicon at the first use, and leaves the file open.
with warnings.catch_warnings(action="ignore", category=ResourceWarning):
    len(lexicon)


class Word(NamedTuple):
    term: str
    span: Span
    is_noun: bool
    is_chinese: bool


@lru_cache(maxsize=20_000)
def words_of(text: str) -> tuple[Word, ...]:
    found: list[Word] = []
    for run in WORD.finditer(tone.blanked(levelled(text[:_MOST_CHARACTERS]))):
        if run[1]:
            found += _chinese(run[1], run.start())
        elif run[0] not in subjects.ENGLISH_EMPTY:
            found.append(Word(singular(run[0]), run.span(), _is_noun(run[0]), is_chinese=False))
    return tuple(found)


def _chinese(run: str, start: int) -> Iterator[Word]:
    for word, tag in rjieba.tag(run):
        is_empty = word in _CHINESE_EMPTY or subjects.CHINESE_EMPTY_CHARACTERS.issuperset(word)
        if tag.startswith(_CHINESE_CONTENT) and not is_empty:
            yield Word(word, (start, start + len(word)), tag.startswith(_CHINESE_NOUNS), is_chinese=True)
        start += len(word)


@cache
def _is_noun(word: str) -> bool:
    """By its commonest use. A word that the lexicon lacks is most often a name."""
    guess = "" if word.endswith(("ly", "ed", "ize", "ise", "ous", "ble")) else "NN"
    return str(lexicon.get(word) or lexicon.get(word.capitalize()) or guess).startswith("NN")
