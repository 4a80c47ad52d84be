"""Regular expressions that compile on first use, so that importing the secretary costs little."""

import re
import sys
from collections.abc import Iterator
from functools import cache

HAN = r"[\u3400-\u9fff]"


def any_of(phrases: str) -> str:
    """One alternation from patterns parted by white space, in which `~` stands for a space."""
    return "(?:" + "|".join(sorted(phrases.split(), key=len, reverse=True)).replace("~", " +") + ")"


def words(phrases: str) -> str:
    """Like `any_of`, for whole English words."""
    return rf"\b(?<![-']){any_of(phrases)}\b(?![-'][a-z])"


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


@cache
def _compiled(source: str) -> re.Pattern[str]:
    # ASCII word boundaries also fall between a Han character and a Latin letter.
    return re.compile(source, re.ASCII)


class Pattern:
    """Matches any of its sources, the earlier one first."""

    def __init__(self, *sources: str) -> None:
        self.source = "|".join(sources)

    def match(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return _compiled(self.source).match(text, start, end)

    def fullmatch(self, text: str) -> re.Match[str] | None:
        return _compiled(self.source).fullmatch(text)

    def search(self, text: str, start: int = 0, end: int = sys.maxsize) -> re.Match[str] | None:
        return _compiled(self.source).search(text, start, end)

    def split(self, text: str) -> list[str]:
        return _compiled(self.source).split(text)

    def finditer(self, text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[re.Match[str]]:
        return _compiled(self.source).finditer(text, start, end)
