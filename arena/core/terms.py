"""The terms under which a wording can be found. Stores keep them, so these rules must not change."""

import re
import unicodedata

# Scripts written without spaces (Thai, Lao, kana, Han) and Hangul, whose words take suffixes.
UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U000323af"
_RUN = re.compile(rf"([{UNSPACED}]+)|[^\W_{UNSPACED}]+|\S")
_LONGEST_TERM = 40


def folded(text: str) -> str:
    """Without the differences of case and width that nobody means when they search."""
    return unicodedata.normalize("NFKC", text).casefold()


def terms_of(text: str) -> set[str]:
    """Words, symbols and punctuation; in unspaced scripts, each character with the one after it.

    Terms are looked up by prefix, so one- and two-character Chinese words are both found.
    """
    found: set[str] = set()
    for run in _RUN.finditer(folded(text)):
        if unspaced := run[1]:
            found.update(unspaced[start : start + 2] for start in range(len(unspaced)))
        elif not unicodedata.category(run[0][0]).startswith(("C", "M")):
            found.add(run[0][:_LONGEST_TERM])
    return found
