"""Reading standard input as people really send it: with a byte-order mark, in UTF-16, with CRLF."""

import sys
from typing import BinaryIO

from arena.cli.console.encodings import recovered
from arena.core.limits import UTTERANCE
from arena.errors import InvalidInput
from arena.messages import _
from arena.text.decoding import Undecodable, decode

# Four bytes a character at most, and a line break may be two characters.
_MOST_TEXT_BYTES = 8 * UTTERANCE + 16


def is_a_person() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_text(encoding: str | None = None) -> str:
    too_long = _("The text is longer than the limit of {limit:,} characters.", limit=UTTERANCE)
    return read_all(_MOST_TEXT_BYTES, too_long, _("Save it as UTF-8."), encoding).removesuffix("\n")


def read_all(
    most_bytes: int, too_long: str, remedy: str, encoding: str | None = None, source: BinaryIO | None = None
) -> str:
    """All of standard input, or of `source` in its place."""
    source = source or (sys.stdin.buffer if sys.stdin else None)
    raw = source.read(most_bytes + 1) if source else b""
    if len(raw) > most_bytes:
        raise InvalidInput(too_long)
    try:
        text, encoding, is_guess = decode(raw, encoding)
    except Undecodable as error:
        raise InvalidInput(f"{error} {remedy}") from None
    if is_guess:
        note = _("The input was read as {encoding}. If its letters look wrong:", encoding=encoding)
        print(note, remedy, file=sys.stderr)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_line() -> str | None:
    """One answer, or None at the end of the input."""
    raw = sys.stdin.buffer.readline(_MOST_TEXT_BYTES) if sys.stdin else b""
    if not raw:
        return None
    # Bytes that are not text stay recognisable, so that the core refuses them instead of storing a guess.
    text = raw.decode(sys.stdin.encoding if is_a_person() else "utf-8", "surrogateescape")
    return recovered(text).removeprefix("\ufeff").strip()
