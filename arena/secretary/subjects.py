"""The words in which a text says what it is about, and whether two texts share enough of them."""

import re
from functools import lru_cache

from arena.secretary.lexicon import subjects
from arena.secretary.lexicon.scripts import SIMPLIFIED
from arena.secretary.patterns import HAN

WORD = re.compile(rf"({HAN}+)|(?:(?!{HAN})[^\W\d_]){{2,}}")
ADDRESS = re.compile(r"(?:https?://|www\.)[!-~]+")

_EMPTY_IN_CHINESE = re.compile(
    "|".join([*sorted(subjects.CHINESE_EMPTY), *"的了吗呢吧啊我你他她们这那是不没很也都就"])
)
_PLURAL = re.compile(r"(?<=\w\w)(?:(?<![isu])s|(?<=ss)es|(?<=[cs]h)es|(?<=x)es|(?<=bus)es)$")
_NAME = re.compile(r"(?<![A-Za-z])[A-Z][a-z]+(?:[ /]+[A-Z][a-z]+)+")
FEWEST_SHARED = 2


def levelled(text: str) -> str:
    """Lower case, Simplified characters and no web addresses, code point for code point."""
    table = {ord(each): SIMPLIFIED.get(each, each.lower()[0]) for each in set(text)}
    return ADDRESS.sub(lambda address: "/" * len(address[0]), text.translate(table))


def spelled_alike(text: str) -> str:
    """The same for texts that differ only in case, script, spaces and marks."""
    return "".join(filter(str.isalnum, levelled(text)))


def singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") and word[4:] else _PLURAL.sub("", word)


def spellings_of(word: str) -> set[str]:
    """With the plurals that it may have."""
    return {word, f"{word}s", f"{word}es", f"{word[:-1]}ies"} if word.isascii() else {word}


@lru_cache(maxsize=8192)
def subject_words(text: str) -> frozenset[str]:
    """Chinese has no spaces, so there each two neighbouring characters stand for a word."""
    found: set[str] = set()
    for word in WORD.finditer(levelled(_NAME.sub(_as_one_word, text))):
        if word[1]:
            runs = _EMPTY_IN_CHINESE.split(word[1])
            found.update(run[at : at + 2] for run in runs for at in range(len(run) - 1))
        elif word[0] not in subjects.ENGLISH_EMPTY:
            found.add(singular(word[0]))
    return frozenset(found)


def _as_one_word(name: re.Match[str]) -> str:
    """To share "Mill Street" is to share one word. A whole sentence in capitals is no name."""
    words = [word for word in re.split("[ /]+", name[0]) if word.lower() not in subjects.ENGLISH_EMPTY]
    return words[0] if words and len(name[0]) + 1 < len(name.string) else name[0]


def in_similar_words(first: str, second: str) -> bool:
    """They share two words, and a third of what they have on average. It says nothing of their meaning."""
    one, other = subject_words(first), subject_words(second)
    shared = len(one & other)
    return shared >= FEWEST_SHARED and 6 * shared >= len(one) + len(other)
