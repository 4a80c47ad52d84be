"""Names as the words they are made of, so that `DBLock` holds "lock" and `blocks` does not."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\x00-\x7f]+")

# Kept as data, so that the audit's own code can be examined like the rest.
_LEXICON: dict[str, Any] = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))


@cache
def words(name: str) -> tuple[str, ...]:
    return tuple(part for word in _WORD.findall(name) for part in _unglued(word.lower()))


def _unglued(word: str) -> tuple[str, ...]:
    """`dblock` and `automerge` are two words each."""
    for prefix in listed("prefixes"):
        rest = word.removeprefix(prefix)
        if rest != word and any(rest in listed(key) for key in ("exclusion", "judgement", "publishing")):
            return prefix, rest
    return (word,)


@cache
def listed(key: str) -> frozenset[str]:
    return frozenset(_LEXICON["words"][key].split())


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(_LEXICON["patterns"][key], re.VERBOSE | re.DOTALL)


@cache
def says(name: str, key: str) -> bool:
    """Whether a name holds a word or phrase of a list, outside the phrases known to be innocent."""
    return bool(_any_of(key).search(_spaced(name)))


@cache
def _spaced(name: str) -> str:
    return _any_of("innocent").sub("", f"_{'_'.join(words(name))}_")


@cache
def _any_of(key: str) -> re.Pattern[str]:
    # Chinese has no spaces, so its words are looked for inside the name.
    entries = (f"_{entry}(?=_)" if entry.isascii() else entry for entry in sorted(listed(key)))
    return re.compile("|".join(entries))


def is_name(text: str) -> bool:
    """Whether a string is a key or a label, not prose."""
    return len(text) <= 60 and text.replace("-", "_").isidentifier()
