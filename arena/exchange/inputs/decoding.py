"""From bytes to text, in whichever encoding they were saved."""

import codecs
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from arena.core.limits import excerpt
from arena.errors import InvalidInput
from arena.exchange.inputs.files import office_remedy
from arena.exchange.inputs.likeness import chinese_likeness, western_likeness, wide_likeness
from arena.exchange.problems import Problems
from arena.messages import _

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
    ("\ufeff".encode("gb18030"), "gb18030"),
)
_WIDE = ("utf-16-le", "utf-16-be")
_OLDER = ("gb18030", "big5", "cp1252", *_WIDE)
# What programs really write under each name, most usual first.
_DIALECTS = {
    "big5": ("cp950", "big5hkscs", "big5"),
    "gbk": ("gb18030",),
    "gb2312": ("gb18030",),
    "utf-16": ("utf-16-le",),
    "utf-32": ("utf-32-le",),
    "utf-8-sig": ("utf-8",),
}
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "utf-7", "undefined")
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!\x1a", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
_OFFICE = (b"\xd0\xcf\x11\xe0", b"{\\rtf")
_PICTURES = (b"\x89PNG\r", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")
_UNLIKE_UTF8 = re.compile("[\x01-\x08\x0e-\x19\ufffd]")
_SAMPLE = 8_192
_AROUND_NON_ASCII = re.compile(r"[^\0-\x7f][^\n\r]{0,200}")


def checked_encoding(name: str) -> str:
    with suppress(LookupError, ValueError):
        found = codecs.lookup(name).name
        if found not in _NOT_FOR_FILES:
            "a".encode(found)
            return found
    raise InvalidInput(
        _(
            "“{name}” is not an encoding. Give --encoding a name such as utf-8, gb18030, big5 or cp1252.",
            name=excerpt(name),
        )
    )


def decoded(data: bytes | bytearray, file: str, encoding: str | None) -> tuple[str, str | None]:
    """The text, and its encoding if that had to be inferred. A byte-order mark overrules `encoding`."""
    head, problems = bytes(data[:_SAMPLE]), Problems(file)
    refuse_binary(head, file, encoding)
    known, inferred = _evident(head, encoding), None
    text = _strictly(data, known or "utf-8")
    if text is None and known:
        problems.refuse(
            _first_bad_line(data, known),
            _(
                "This is not {encoding} text. Name the right one with --encoding, or save the file as UTF-8.",
                encoding=known,
            ),
        )
    if text is None:
        text, inferred = _infer(data, problems)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if (at := text.find("\0")) >= 0:
        problems.refuse(
            text.count("\n", 0, at) + 1,
            _("This is not text: it holds a zero byte. Delete that, or name the right --encoding."),
        )
    return _with_plain_line_ends(text), inferred


def loosely_decoded(blocks: Iterable[bytes], head: bytes) -> Iterator[str]:
    """For finding column names, and for files of numbers: all that matters in them is ASCII."""
    name = _evident(head[:_SAMPLE], None) or "utf-8"
    decoder = codecs.getincrementaldecoder(name)("backslashreplace")
    for index, block in enumerate(blocks):
        text = decoder.decode(block)
        yield text if index else text.lstrip("\ufeff")
    yield decoder.decode(b"", final=True)


def refuse_binary(head: bytes, file: str, encoding: str | None) -> None:
    problems = Problems(file)
    if head.startswith(_OFFICE):
        problems.refuse(None, office_remedy())
    if head.startswith(b"%PDF-"):
        problems.refuse(None, _("This is a PDF. Copy its text into a plain text file, and import that."))
    if head.startswith(_PACKED) or (head.startswith(b"BZh") and head[4:10] == b"1AY&SY"):
        problems.refuse(None, _("This is a packed file. Unpack it, and import what it holds."))
    if head.startswith(_PICTURES) or (b"\0\0\0\0" in head and not _evident(head[:_SAMPLE], encoding)):
        problems.refuse(None, _not_text())


def _not_text() -> str:
    return _("This is not text. Save the comments as CSV or plain text, in UTF-8, and import that.")


def _evident(head: bytes, given: str | None) -> str | None:
    for mark, name in _MARKS:
        if head.startswith(mark):
            return name
    if given not in (None, "utf-16") or b"\0" not in head:
        return given
    if 4 * head.count(0) < len(head) and not _UNLIKE_UTF8.search(head[:-3].decode("utf-8", "replace")):
        return given
    likeness, name = max((wide_likeness(head.decode(name, "replace")), name) for name in _WIDE)
    return name if likeness else given


def _strictly(data: bytes | bytearray, encoding: str) -> str | None:
    for name in _DIALECTS.get(encoding, (encoding,)):
        with suppress(UnicodeError):
            return data.decode(name)
    return None


def _first_bad_line(data: bytes | bytearray, encoding: str) -> int | None:
    name = _DIALECTS.get(encoding, (encoding,))[0]
    try:
        data.decode(name)
    except UnicodeDecodeError as error:
        return data[: error.start].decode(name, "replace").count("\n") + 1
    return None


def _infer(data: bytes | bytearray, problems: Problems) -> tuple[str, str]:
    """Most bytes decode in several encodings, so one is taken only if it alone gives likely words."""
    found, examples = [], []
    for name in _OLDER:
        if (text := _strictly(data, name)) is None:
            continue
        places = islice(_AROUND_NON_ASCII.finditer(text), 300)
        parts = [text[max(place.start() - 2, 0) : place.end()] for place in places]
        judge = western_likeness if name == "cp1252" else chinese_likeness
        found.append((judge("\n".join(parts)), name))
        if name not in _WIDE and parts:
            shown = "".join(filter(str.isprintable, parts[0][:20]))
            examples.append(_("With --encoding {name} it reads “{text}”.", name=name, text=shown))
    (second, _other), (first, name) = sorted([(0.0, ""), (0.0, ""), *found])[-2:]
    if first > 2 * second:
        return _strictly(data, name) or "", name
    why = _(
        "This is not UTF-8, and its encoding cannot be told. Name it with --encoding, or save the file as"
        " UTF-8."
    )
    return problems.refuse(_first_bad_line(data, "utf-8"), " ".join([why, *examples]))


def _with_plain_line_ends(text: str) -> str:
    """Undo a change of all line ends. Where they are mixed, a cell's own are part of its text."""
    if "\n" not in text:
        return text.replace("\r", "\n")
    # A careless writer on Windows doubles the CR.
    for ending in ("\r\r\n", "\r\n"):
        if text.count(ending) == text.count("\n"):
            return text.replace(ending, "\n")
    return text
