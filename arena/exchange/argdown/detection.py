"""Telling Argdown from other text. Any prose is valid Argdown, so only its structure counts."""

import re

_TITLE = r"(?:\[[^\]\n]{1,200}+\]|<[^>\n]{1,200}+>)"
_FRONT_MATTER = re.compile(
    r"\s*+={3,}+[ \t]*+\n\s*+(?:title|subTitle|abstract|author|model|date|map|color)\s?:"
)
_STRUCTURE = re.compile(
    # Neither “+1” in a chat nor Kialo's “-> See 1.2.” is a relation.
    r"^[ \t]++(?:<[+_-]|[+_-]>|><|\+)[ \t]*+(?!\w++ (?:[0-9]++\.|discussion #))[^\s\d+-]"
    rf"|^[ \t]++[_-][ \t]*+{_TITLE}(?::|[ \t]*+$)"
    rf"|^{_TITLE}(?::.*+)?\n[ \t]++-[ \t]"
    r"|^[ \t]*+(?:.*--|--.*+)[ \t]*+\n[ \t]*+\([0-9]++\)(?<!\(1\))",
    re.M,
)
# A chat log has “[Ann]: …” or “<ann>: …”, but not both.
_DEFINITIONS = (re.compile(r"^\[[^\]\n]{1,200}+\]:", re.M), re.compile(r"^<[^>\n]{1,200}+>:", re.M))
_OPENS_A_CELL = re.compile(r'(?:^|[,;\t])"', re.M)
_COULD_BE = re.compile(rf"^{_TITLE}:|^[^\s*-].*+\n[ \t]++-[ \t]", re.M)


def could_be(text: str) -> bool:
    """Titles or attacks, which a chat or a list has too."""
    return bool(_COULD_BE.search(text[:200_000]))


def recognises(text: str) -> bool:
    if _FRONT_MATTER.match(opening := text[:200_000]):
        return True
    found = _STRUCTURE.search(opening)
    if found is None:
        return all(definition.search(opening) for definition in _DEFINITIONS)
    before = opening[: found.start()]
    # An odd number of quotation marks puts it in a table's cell.
    return not (before.count('"') % 2 and _OPENS_A_CELL.search(before))
