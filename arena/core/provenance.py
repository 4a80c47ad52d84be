"""How what was imported is told from what was said here."""

import unicodedata
from typing import NamedTuple

from arena.core import limits
from arena.core.record import Withheld
from arena.scaffold import Artifact

# In an artifact's data: the kind of source, and the id that an archive gave it.
IMPORTED = "imported"
ARCHIVE_ID = "archive_id"

SOURCES = {
    "polis": "Polis",
    "kialo": "Kialo",
    "argdown": "Argdown",
    "aif": "AIF",
    "archive": "Arena",
    "table": "CSV",
    "text": "TXT",
    "lines": "TXT",
}

# `limits` refuses a name that holds this, and a text that holds nothing else. So nobody here can write them.
_SIGN = "\x1f"
BODIES_LEFT_OUT = {Withheld.CONCEALED: _SIGN, Withheld.ERASED: _SIGN * 2}


class ImportedAuthor(NamedTuple):
    """An imported author. `batch` keeps the people of one import apart from another's."""

    batch: str
    id: str
    source: str
    name: str

    @property
    def stored_name(self) -> str:
        return _SIGN + _SIGN.join(self)


def imported_author_from(stored_name: str | None) -> ImportedAuthor | None:
    if not stored_name or not stored_name.startswith(_SIGN):
        return None
    return ImportedAuthor._make(stored_name.split(_SIGN)[1:])


def plain_name(name: str | None) -> str:
    """One line with nothing that could reorder the words around it. Empty if nothing is left."""
    shown = "".join(
        " "
        if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in "\u200c\u200d"
        else char
        for char in (name or "")[: 4 * limits.NAME]
    )
    shown = " ".join(shown.split())[: limits.NAME].rstrip()
    return "" if limits.is_blank(shown) else shown


def source_of(thing: Artifact) -> str | None:
    source: str | None = thing.data.get(IMPORTED)
    return source
