"""Text on a terminal: how wide it is, how it wraps, and what must never reach the screen."""

import os
import unicodedata
from collections.abc import Iterator
from typing import TextIO

_DIRECTION_CONTROLS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_JOINER = "\u200d"
_AS_EMOJI = "\ufe0f"
_NEVER_STARTS_A_LINE = "，。、；：？！）》」』】”’…,.;:?!)]⟧"
_NEVER_ENDS_A_LINE = "（《「『【“‘([⟦"


def is_control(char: str) -> bool:
    """Whether it could move the cursor, restyle or reorder the text around it."""
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _DIRECTION_CONTROLS


def harmless(text: str) -> str:
    """One line, with each control character spelled out."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_control(char) else char for char in text)


def harmless_lines(text: str) -> list[str]:
    return [harmless(line.replace("\t", " ")) for line in text.replace("\r\n", "\n").split("\n")]


def width(text: str) -> int:
    return len(text) if text.isascii() else sum(cells for _glyph, cells in _glyphs(text))


def padded(text: str, cells: int) -> str:
    return text + " " * (cells - width(text))


def shortened(text: str, cells: int) -> str:
    kept, used = "", 0
    for glyph, size in _glyphs(" ".join(harmless_lines(text))):
        if used + size > cells:
            return kept + "…"
        kept, used = kept + glyph, used + size
    return kept


def wrapped(line: str, cells: int | None) -> list[str]:
    """Break at spaces and between wide characters; inside a word only if it is longer than the line."""
    if cells is None or width(line) <= cells:
        return [line]
    lines: list[str] = []
    current: list[tuple[str, int]] = []
    used = last_break = 0
    for glyph, size in _glyphs(line):
        if current and _may_break(current[-1], (glyph, size)):
            last_break = len(current)
        while used + size > cells and glyph != " " and current:
            end = last_break or len(current)
            lines.append("".join(part for part, _size in current[:end]).rstrip())
            current, last_break = current[end:], 0
            used = sum(part_size for _part, part_size in current)
        current.append((glyph, size))
        used += size
    return [*lines, "".join(part for part, _size in current).rstrip()]


def columns_of(stream: TextIO) -> int | None:
    """None for a file or a pipe, where lines stay whole so that they can be searched."""
    setting = os.environ.get("COLUMNS", "")
    if setting.isdecimal() and len(setting) < 6 and int(setting):
        return int(setting)
    return (os.get_terminal_size(stream.fileno()).columns or None) if stream.isatty() else None


def takes_colour(stream: TextIO) -> bool:
    understands = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
    return stream.isatty() and understands and not os.environ.get("NO_COLOR")


def _may_break(before: tuple[str, int], after: tuple[str, int]) -> bool:
    if after[0] == " " or before[0] in _NEVER_ENDS_A_LINE:
        return False
    return before[0] == " " or (2 in (before[1], after[1]) and after[0] not in _NEVER_STARTS_A_LINE)


def _glyphs(text: str) -> Iterator[tuple[str, int]]:
    """Each character with whatever attaches to it, and the cells that they take."""
    glyph, cells = "", 0
    for char in text:
        attaches = (
            unicodedata.category(char) in ("Mn", "Me", "Cf")
            or "\U0001f3fb" <= char <= "\U0001f3ff"
            or (glyph.endswith(_JOINER) and unicodedata.category(char) == "So")
        )
        if glyph and attaches:
            glyph += char
            cells = 2 if char == _AS_EMOJI else cells
            continue
        if glyph:
            yield glyph, cells
        glyph, cells = char, 2 if unicodedata.east_asian_width(char) in "WF" else int(not attaches)
    if glyph:
        yield glyph, cells
