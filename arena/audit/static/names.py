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
    return tuple(word.lower() for word in _WORD.findall(name))


@cache
def listed(key: str) -> frozenset[str]:
    return frozenset(_LEXICON["words"][key].split())


@cache
def pattern(key: str) -> re.Pattern[str]:
    return re.compile(_LEXICON["patterns"][key], re.VERBOSE | re.DOTALL)


@cache
def says(name: str, key: str) -> bool:
    """Whether a name holds a word or phrase of a list, outside the phrases known to be innocent."""
    spaced = f"_{'_'.join(words(name))}_"
    for innocent in listed("innocent"):
        spaced = spaced.replace(f"_{innocent}_", "_")
    # Chinese has no spaces, so its words are looked for inside the name.
    return any((f"_{entry}_" if entry.isascii() else entry) in spaced for entry in listed(key))


def is_name(text: str) -> bool:
    """Whether a string is a key or a label, not prose."""
    return len(text) <= 60 and text.replace("-", "_").isidentifier()
