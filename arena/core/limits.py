"""What counts as acceptable input."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from arena.errors import InvalidInput
from arena.messages import _

UTTERANCE = 20_000
QUESTION = 1_000
OPTION = 1_000
OPTIONS = 100
SIDE = 40
SIDES = 5
THEMES = 100
QUOTES = 10
NOTE = 2_000
NAME = 80
PAGE = 1_000
IMPORTED_THINGS = 500_000
# Someone who watches a count that moves by fewer voters than this could read a ballot off it.
VOTERS_PER_STEP = 5

_UNDECODABLE = re.compile("[\0\ud800-\udfff]")
# Controls, format characters, separators and lone accents: nothing that a reader could see.
_INVISIBLE = ("Cc", "Cf", "Zs", "Zl", "Zp", "Mn", "Me")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_JOINERS = "\u200c\u200d"
# With them, the soft hyphens, zero-width spaces and byte order marks that copying also brings along.
_DIRECTION_MARKS = re.compile(
    "[\u00ad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u206f\ufeff]"
)


def is_blank(text: str) -> bool:
    return all(unicodedata.category(char) in _INVISIBLE or char in _BLANK_LETTERS for char in text)


def checked_text(text: str, what: str, limit: int) -> str:
    """The text, unchanged, if it can be stored. `what` names it in a refusal."""
    if not isinstance(text, str):
        raise InvalidInput(_("{what} must be text.", what=what))
    if len(text) > limit:
        raise InvalidInput(
            _(
                "{what} has {length:,} characters; the limit is {limit:,}.",
                what=what,
                length=len(text),
                limit=limit,
            )
        )
    if is_blank(text):
        raise InvalidInput(_("{what} is empty.", what=what))
    if bad := _UNDECODABLE.search(text):
        raise InvalidInput(
            _(
                "{what} has a byte that is not text at character {at}. Use UTF-8.",
                what=what,
                at=bad.start() + 1,
            )
        )
    return text


def checked_utterance(text: str) -> str:
    return checked_text(text, _("The text"), UTTERANCE)


def checked_question(text: str) -> str:
    return checked_text(text, _("The question"), QUESTION)


def checked_reason(text: str) -> str:
    return checked_text(text, _("The reason"), NOTE)


def without_direction_marks(text: str) -> str:
    return text if text.isascii() else _DIRECTION_MARKS.sub("", text)


def checked_name(name: str) -> str:
    """One spelling for a name, however its accents and spaces were typed, and wherever it was copied."""
    name = without_direction_marks(name) if isinstance(name, str) else name
    checked_text(name, _("The name"), NAME)
    odd = () if name.isprintable() else (char for char in name if char not in _JOINERS)
    if any(unicodedata.category(char) in ("Cc", "Cf", "Zl", "Zp") for char in odd):
        raise InvalidInput(_("A name cannot hold line breaks or control characters."))
    return " ".join(unicodedata.normalize("NFC", name).split())


def one_of(value: str, choices: Iterable[str]) -> str:
    allowed = [str(choice) for choice in choices]
    if value not in allowed:
        raise InvalidInput(
            _("“{value}” is not one of: {choices}.", value=excerpt(value), choices=", ".join(allowed)),
            plain=_("That is not one of the choices."),
        )
    return str(value)


def checked_list(values: Iterable[str]) -> list[str]:
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise InvalidInput(_("Give a list, not “{value}”.", value=excerpt(values)))
    return list(values)


def checked_mapping(values: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(values, Mapping):
        raise InvalidInput(_("Give names with their values, not “{value}”.", value=excerpt(values)))
    return values


def is_whole_number(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def checked_page_size(limit: int) -> int:
    if not is_whole_number(limit) or not 1 <= limit <= PAGE:
        raise InvalidInput(_("A page holds from 1 to {most:,} items.", most=PAGE))
    return limit


def excerpt(value: object) -> str:
    """Enough of a bad value to recognise it in a message."""
    text = str(value)
    return text if len(text) <= 60 else text[:60] + "…"
