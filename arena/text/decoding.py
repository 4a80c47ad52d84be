"""From bytes to text: by a byte-order mark or a named encoding, else as UTF-8, else by charset-normalizer."""

import codecs
from contextlib import suppress
from typing import NamedTuple

from arena.errors import InvalidInput
from arena.messages import _

_MARK = "\ufeff"
# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_WITH_A_MARK = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "gb18030")
# The library may choose only among these. Text in UTF-16 has zero bytes, and in the others none.
# Of two that fit equally well the earlier is taken, since fewer bytes are valid in it,
# unless it has fewer quotation marks: Big5's ’ is GB2312's ˇ.
_WIDE = ["utf_8", "utf_16_le", "utf_16_be"]
_NARROW = ["gb2312", "cp950", "cp1252", "gb18030"]
_ENOUGH_BYTES = 512
# The library's own limit of 0.2 refuses a few words with many accents, so Windows-1252 may have more.
_MOST_CHAOS, _MOST_IN_CP1252 = 0.2, 0.5
# What programs really write under each name.
_SUPERSETS = {"big5": "cp950", "gbk": "gb18030", "gb2312": "gb18030"}
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_guess: bool


class Undecodable(InvalidInput):
    """`line` holds the first byte that is not `encoding`."""

    def __init__(self, line: int, encoding: str) -> None:
        super().__init__(_("Line {line} of the input is not {encoding}.", line=line, encoding=encoding))
        self.line, self.encoding = line, encoding


def checked_encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        found = codecs.lookup(name).name
        if found not in _NOT_FOR_FILES:
            "a".encode(found)
            return _SUPERSETS.get(found, found)
    raise InvalidInput(
        _(
            "“{name}” is not an encoding. Give --encoding a name such as utf-8, gb18030, big5 or cp1252.",
            name=name[:40],
        )
    )


def decode(data: bytes | bytearray, encoding: str | None = None) -> Decoded:
    """A byte-order mark overrules `encoding`."""
    known = _marked(data) or (encoding and checked_encoding(encoding))
    if not known and b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return Decoded(data.decode(), "utf-8", False)
    name = known or _guessed(data)
    try:
        return Decoded(data.decode(name).lstrip(_MARK), name, not known and name != "utf-8")
    except UnicodeDecodeError as error:
        raise Undecodable(data[: error.start].decode(name, "replace").count("\n") + 1, name) from None


def lenient_decoder(start: bytes) -> codecs.IncrementalDecoder:
    """For a file that begins so, and in which only ASCII matters: column names, and numbers."""
    name = _marked(start) or (_guessed(start) if b"\0" in start else "utf-8")
    return codecs.getincrementaldecoder(name)("backslashreplace")


def _marked(data: bytes | bytearray) -> str | None:
    return next((name for name in _WITH_A_MARK if data.startswith(_MARK.encode(name))), None)


def _guessed(data: bytes | bytearray) -> str:
    """UTF-8 unless the library, which a bare clone lacks, knows better."""
    try:
        from charset_normalizer import from_bytes
    except ImportError:
        return "utf-8"
    sample, among = data, _WIDE
    if b"\0" not in data:
        # The library reads only a few stretches of a long text, and skips most checks on a short one.
        telling = b"".join(line for line in data.splitlines(True) if not line.isascii()) + b"\n"
        sample, among = telling * (1 + _ENOUGH_BYTES // len(telling)), _NARROW
    # It would tell the language from the ASCII of a table's header, so it is asked for none.
    every = from_bytes(sample, threshold=_MOST_IN_CP1252, cp_isolation=among, language_threshold=1)
    fitting = [
        (match.chaos, -sum(map(str(match).count, "‘’“”")), among.index(name))
        for match in every
        for name in match.could_be_from_charset
        if match.chaos < _MOST_CHAOS or name == "cp1252"
    ]
    return checked_encoding(among[min(fitting)[-1]]) if fitting else "utf-8"
