"""Rough part-of-speech tags for Chinese: a letter for each word, from word lists alone."""

from functools import cache

from arena.secretary.lexicon.chinese_classes import CLASSES
from arena.secretary.lexicon.dependence import OWN_OPINION
from arena.secretary.patterns import Pattern

_LONGEST_WORD = 3
_OWN_OPINION = Pattern(OWN_OPINION)
_PREDICATE = Pattern("[SMAJGZKR]|(?<!E)[VQ][^E]*$|[IH]V")


def without_opinion(text: str) -> str:
    """ "我觉得" is a verb, but does not make a statement of the words after it."""
    opinion = _OWN_OPINION.match(text)
    return text[opinion.end() :] if opinion else text


def has_predicate(text: str) -> bool:
    """Whether a listed word says something of a subject, and does not merely describe a noun."""
    return _PREDICATE.search(tag(text)) is not None


@cache
def _class_of() -> dict[str, str]:
    return {word: letter for letter, words in CLASSES.items() for word in words.split()} | {"0": "0"}


def tag(text: str) -> str:
    """A letter for each word, by longest match. A run of unlisted characters is one N."""
    known, tags, at = _class_of(), "", 0
    while at < len(text):
        word = next(
            (text[at : at + n] for n in range(_LONGEST_WORD, 1, -1) if text[at : at + n] in known), text[at]
        )
        letter = known.get(word, "N")
        tags += "" if tags.endswith(letter) else letter
        at += len(word)
    return tags
