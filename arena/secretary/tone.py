"""A text without its tone, so that tone decides neither its kind nor its theme."""

from arena.secretary.lexicon import tone
from arena.secretary.patterns import Pattern, any_of

_MARKS = ",.;:!?，。；：！？…¤\n"
_ASIDE = rf"(?:{tone.ENGLISH_ASIDES}|{tone.CHINESE_ASIDES})(?= *(?:[{_MARKS}]|$))"
_PHRASES = Pattern(
    rf"(?<![^{_MARKS}]) ?(?:{tone.ENGLISH_OPENERS}|{tone.CHINESE_OPENERS}|{_ASIDE})", tone.ENGLISH_ADVERBS
)
_CHINESE_ADVERB = Pattern(any_of(" ".join(sorted(tone.CHINESE_ADVERBS))))
_LOOSE_ENDS = f" {_MARKS}".replace("?", "")


def blanked(lowered: str) -> str:
    """Offsets stay as they were. So do Chinese adverbs: only a segmenter can tell them from nouns."""
    characters = list(lowered)
    for found in _PHRASES.finditer(lowered):
        characters[slice(*found.span())] = " " * len(found[0])
    return "".join(characters)


def removed(masked: str) -> str:
    return " ".join("".join(_CHINESE_ADVERB.split(blanked(masked))).split()).strip(_LOOSE_ENDS)
