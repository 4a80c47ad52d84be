"""Whether a text holds a query's words, whatever their case, accents, punctuation or Chinese script."""

import re
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from arena.core.terms import UNSPACED, folded, terms_of
from arena.secretary.lexicon.scripts import SIMPLIFIED, VARIANTS

# Unicode counts these apostrophes as letters, so the index has them inside its terms.
_APOSTROPHE_LETTERS = "ʹʻʼʽʾʿꞌ"
_APOSTROPHES = f"'‘’‛′`{_APOSTROPHE_LETTERS}"
_WITHOUT_A_BASE = {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "\u0131": "i"}
_ALPHABETS = (range(0xC0, 0x700), range(0x1E00, 0x2000), range(0x2C60, 0x2C80), range(0xA720, 0xA800))
_STROKED = re.compile(r"LATIN SMALL LETTER (\w) WITH .*")
# Accents, and the vowel points of Hebrew and Arabic. The vowel signs of other scripts spell another word.
_ACCENT = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\ufe00-\ufe0f]")

# Patterns with this are slow to compile, so that waits for the first search.
_LETTER = rf"[^\W_{UNSPACED}]"
_IN_A_NUMBER = re.compile(r"(?<=\d)[-.:/](?=\d)")
_IN_A_WORD = rf"(?<={_LETTER})(?:'+|[-.&_]|(?<=\d),(?=\d))(?={_LETTER})"
# The marks of "C#" and "C++" are part of the word, and those of "#buses" and "+buses" are not.
_BETWEEN_WORDS = re.compile(r"[-'.&_,:/]|(?<![\w+])[#+]")
# In a query, "bus+tram" asks for both. A text keeps the mark, so that "LGBTQ+" finds "LGBTQ+群体".
_BOTH = re.compile(r"(?<=[^\W\d])[+＋](?=[^\W\d])")
_GAP, _OPTIONAL_GAP = "\x01", "\x02"


class Phrase(NamedTuple):
    """One word of a query. It has two `forms` if it is a compound: "e mail" and "email"."""

    forms: tuple[str, ...]
    is_punctuation: bool = False


def phrases_of(query: str) -> list[Phrase]:
    """Punctuation is looked for only where the query has nothing else."""
    words = [Phrase(_forms(word)) for word in _marked(_BOTH.sub(" ", query)).split() if terms_of(word)]
    found = words or [Phrase((marks,), True) for marks in folded(query).split() if terms_of(marks)]
    return list(dict.fromkeys(found))


def holds(text: str, phrases: list[Phrase]) -> bool:
    """Each phrase must start a word, in the scripts that have spaces."""
    plain = "\n".join(_forms(" ".join(_marked(text).split())))
    for forms, is_punctuation in phrases:
        # The last letter of "U.S." or "it's" starts no longer word.
        is_whole = forms[0][-2:-1] == " "
        if not any(_occurs(each, folded(text) if is_punctuation else plain, is_whole) for each in forms):
            return False
    return True


def is_named(name: str, phrases: list[Phrase]) -> bool:
    """Each phrase is a whole word of the name. A mark such as "[imported]" is no part of it."""
    words = _marked(re.sub(r"^\[[^]]*\]", "", name)).split()
    own = {part for word in words for each in _forms(word) for part in (each, *each.split())}
    return bool(phrases) and all(own.intersection(phrase.forms) for phrase in phrases)


def unaccented(text: str) -> str:
    """With its capitals and punctuation."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text)))


def variants_at(term: str, at: int) -> list[tuple[str, str]]:
    """The characters that a text may have in this place of a query's term, each with what it is read as."""
    return [
        (char, read)
        for char, read in (*_variants().get(term[at], ()), *_variants()[""])
        if term.startswith(read[: len(term) - at], at)
    ]


@cache
def _variants() -> dict[str, list[tuple[str, str]]]:
    alphabets = (chr(point) for block in _ALPHABETS for point in block)
    found = defaultdict(list, {"": [(char, "") for char in _APOSTROPHE_LETTERS]})
    for char in (*alphabets, *SIMPLIFIED, *VARIANTS):
        if char.isalpha() and char == folded(char) and (read := _plain(char)) not in (char, "'"):
            found[read[0]].append((char, read))
    return dict(found)


@lru_cache(maxsize=8192)
def _plain(char: str) -> str:
    category = unicodedata.category(char)
    if char in _APOSTROPHES or category == "Cf" or (category == "Mn" and _ACCENT.match(char)):
        return "'"
    if char in "‐‒–−־·":
        return "-"
    if char in "-.&_,:/#%‰":
        return char
    if category[0] in "PZ" or category == "Cc" or char in "<>^|~❛❜❝❞":
        return " "
    base = unaccented(char) if char.isalpha() else char
    if stroked := _STROKED.fullmatch(unicodedata.name(base[0], "")):
        return stroked[1].lower()
    base = SIMPLIFIED.get(base, base)
    return VARIANTS.get(base) or _WITHOUT_A_BASE.get(base, base)


def _marked(text: str) -> str:
    """Plain words with spaces between them, and a mark for each gap inside one."""
    text = folded(text.replace("´", "'"))
    text = text.translate({ord(char): _plain(char) for char in set(text)})
    return _BETWEEN_WORDS.sub(" ", re.sub(_IN_A_WORD, _OPTIONAL_GAP, _IN_A_NUMBER.sub(_GAP, text)))


def _forms(marked: str) -> tuple[str, ...]:
    marked = marked.replace(_GAP, " ")
    return tuple(dict.fromkeys(marked.replace(_OPTIONAL_GAP, gap) for gap in (" ", "")))


def _occurs(form: str, text: str, is_whole: bool) -> bool:
    at = text.find(form)
    while at >= 0:
        if not (_is_inside_a_word(text, at) or (is_whole and _is_inside_a_word(text, at + len(form)))):
            return True
        at = text.find(form, at + 1)
    return False


def _is_inside_a_word(text: str, at: int) -> bool:
    return at > 0 and re.fullmatch(f"{_LETTER}{{2}}", text[at - 1 : at + 1]) is not None
