"""Fold a text, code point for code point, into the small alphabet that the rules are written in."""

import unicodedata

from arena.secretary.lexicon.scripts import SIMPLIFIED
from arena.secretary.patterns import HAN, Pattern

OPAQUE = "_"  # Part of a word that no rule may read or cut.
PICTURE = "¤"  # Part of an emoji or another symbol.

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_LOOK_ALIKES = {"’": "'", "‘": "'", "｡": "。", "．": "。", "﹐": ",", "﹔": ";", "⋯": "…", "\u200b": " "}
_EXTENDS = "\x00"
_EXTENDER_RUN = Pattern(f"{_EXTENDS}+")
_HAN = Pattern(HAN)


def fold(text: str) -> str:
    """Lower case, Simplified characters, half-width marks, and no grapheme that a cut could enter."""
    text = text.replace("\r\n", " \n")
    folded = text.translate({ord(character): _fold_one(character) for character in set(text)})
    return _seal_graphemes(folded) if _EXTENDS in folded else folded


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


def extends_a_grapheme(character: str) -> bool:
    return _fold_one(character) == _EXTENDS


def _fold_one(character: str) -> str:
    if character.isspace():
        return "\n" if character in _LINE_BREAKS else " "
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if "！" <= character <= "～":
        character = chr(ord(character) - ord("！") + ord("!"))
    category = unicodedata.category(character)
    if category == "Cc":
        return OPAQUE
    if character.isascii():
        return character.lower()
    if has_han(character):
        return SIMPLIFIED.get(character, character)
    if category[0] == "M" or _is_emoji_joiner(character):
        return _EXTENDS
    if category[0] == "P" or "■" <= character <= "●":
        return character
    return PICTURE if category[0] == "S" or category == "Cn" else OPAQUE


def _is_emoji_joiner(character: str) -> bool:
    is_skin_tone = "\U0001f3fb" <= character <= "\U0001f3ff"
    is_flag_tag = "\U000e0020" <= character <= "\U000e007f"
    return character in "\u200c\u200d\uff9e\uff9f" or is_skin_tone or is_flag_tag


def _seal_graphemes(folded: str) -> str:
    """A character that carries a mark is no longer a comma, a space or the end of a connective."""
    sealed = list(folded)
    for run in _EXTENDER_RUN.finditer(folded):
        base = max(run.start() - 1, 0)
        while base > 0 and folded[base] == " ":
            base -= 1
        if folded[base] in "\n([{“「『《〈【〔«":
            base += 1  # A line still ends and a bracket still opens.
        sealed[base : run.end()] = (PICTURE if sealed[base] == PICTURE else OPAQUE) * (run.end() - base)
    return "".join(sealed)
