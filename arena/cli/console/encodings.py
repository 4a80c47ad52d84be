"""Getting text in and out where the system's encoding is not UTF-8."""

import codecs
import io
import re
import sys

_ESCAPED_BYTES = re.compile("[\udc80-\udcff]+")
_OR_PLAINER = "arena.plainer"
_PLAINER = dict(zip("│└─·→“”…⟦⟧\u2800", '|+-->""~[] ', strict=True))


def prepare_output() -> None:
    """Files and pipes get UTF-8 whatever the system's default. A terminal keeps its own encoding."""
    codecs.register_error(_OR_PLAINER, _plainer)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=_OR_PLAINER)


def recovered(text: str) -> str:
    """Bytes that the locale could not decode are UTF-8. The core refuses those that are not."""
    keep = "surrogateescape"
    return _ESCAPED_BYTES.sub(lambda found: found[0].encode("utf-8", keep).decode("utf-8", keep), text)


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """Arena's own lines and dots get a look-alike. Anything else is spelled out."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    char = error.object[error.start]
    stand_in = "*" if "\u2800" < char <= "\u28ff" else _PLAINER.get(char, ascii(char)[1:-1])
    return stand_in, error.start + 1
