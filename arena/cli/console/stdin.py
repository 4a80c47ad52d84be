"""Reading standard input as people really send it: with a byte-order mark, in UTF-16, with CRLF."""

import codecs
import sys
from typing import BinaryIO

from arena.cli.console.encodings import recovered
from arena.core.limits import UTTERANCE
from arena.errors import InvalidInput
from arena.messages import _

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
# Four bytes a character at most, and a line break may be two characters.
_MOST_TEXT_BYTES = 8 * UTTERANCE + 16


def is_a_person() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_text() -> str:
    too_long = _("The text is longer than the limit of {limit:,} characters.", limit=UTTERANCE)
    return read_all(_MOST_TEXT_BYTES, too_long, _("Save it as UTF-8.")).removesuffix("\n")


def read_all(
    most_bytes: int, too_long: str, remedy: str, encoding: str | None = None, source: BinaryIO | None = None
) -> str:
    """All of standard input, or of `source` in its place."""
    source = source or (sys.stdin.buffer if sys.stdin else None)
    raw = source.read(most_bytes + 1) if source else b""
    if len(raw) > most_bytes:
        raise InvalidInput(too_long)
    encoding = encoding or _encoding_of(raw)
    try:
        text = raw.decode(encoding)
    except LookupError:
        raise InvalidInput(_("There is no text encoding called {name}.", name=encoding)) from None
    except UnicodeError as error:
        line = raw.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InvalidInput(
            _(
                "Line {line} of the input is not {encoding}. {remedy}",
                line=line,
                encoding=encoding,
                remedy=remedy,
            )
        ) from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_line() -> str | None:
    """One answer, or None at the end of the input."""
    raw = sys.stdin.buffer.readline(_MOST_TEXT_BYTES) if sys.stdin else b""
    if not raw:
        return None
    # Bytes that are not text stay recognisable, so that the core refuses them instead of storing a guess.
    text = raw.decode(sys.stdin.encoding if is_a_person() else "utf-8", "surrogateescape")
    return recovered(text).removeprefix("\ufeff").strip()


def _encoding_of(raw: bytes) -> str:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    if raw[:2].count(0) == 1:
        return "utf-16-le" if raw[0] else "utf-16-be"
    return "utf-8"
