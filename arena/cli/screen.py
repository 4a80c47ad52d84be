"""Where all output goes. Nothing reaches the stream without having its control characters spelled out."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from arena.cli.terminal import (
    columns_of,
    harmless,
    harmless_lines,
    is_control,
    padded,
    takes_colour,
    width,
    wrapped,
)

BOLD = "1"
FAINT = "2"

_GUTTER = "│ "
_NARROWEST = 16
_DEEPEST_INDENT = 32
_BEYOND_ASCII = re.compile(r"[^ -~]")


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self.columns = columns_of(stream)
        self._stream = stream
        self._colour = takes_colour(stream)
        self._indent = 0

    @contextmanager
    def indented(self, cells: int = 2) -> Iterator[None]:
        before = self._indent
        self._indent = min(before + cells, _DEEPEST_INDENT)
        try:
            yield
        finally:
            self._indent = before

    def line(self, text: str = "", style: str = "") -> None:
        for part in wrapped(harmless(text), self._room(0)):
            self.parts([(part, style)])

    def heading(self, text: str) -> None:
        self.line()
        self.line(text, BOLD)

    def facts(self, *facts: str | None, style: str = FAINT) -> None:
        self.line(" · ".join(filter(None, facts)), style)

    def quote(self, words: str, style: str = "") -> None:
        """Someone's words. Each line has a gutter, so that none can pass for one of Arena's own."""
        for line in harmless_lines(words):
            for part in wrapped(line, self._room(len(_GUTTER))):
                self.parts([(_GUTTER, FAINT), (part, style)])

    def table(self, rows: Sequence[tuple[str, str]]) -> None:
        """Short labels in one column, and text that may wrap in the next."""
        label_cells = max(width(harmless(label)) for label, _text in rows) + 2
        for label, text in rows:
            lines = [part for line in harmless_lines(text) for part in wrapped(line, self._room(label_cells))]
            for index, part in enumerate(lines):
                self.parts([(padded("" if index else harmless(label), label_cells), ""), (part, "")])

    def parts(self, parts: Sequence[tuple[str, str]], end: str = "\n") -> None:
        """Stretches of text, each with its style, on one line that is never wrapped."""
        styled = "".join(
            f"\x1b[{style}m{harmless(text)}\x1b[0m" if style and text and self._colour else harmless(text)
            for text, style in parts
        )
        self._stream.write((" " * self._indent + styled if styled else "") + end)

    def prompt(self, text: str) -> None:
        self.parts([(text + " ", BOLD)], end="")
        self.flush()

    def json(self, document: object) -> None:
        text = json.dumps(document, ensure_ascii=False)
        if not text.isprintable():
            text = _BEYOND_ASCII.sub(lambda m: f"\\u{ord(m[0]):04x}" if is_control(m[0]) else m[0], text)
        self._stream.write(text + "\n")

    def flush(self) -> None:
        self._stream.flush()

    def _room(self, margin: int) -> int | None:
        return None if self.columns is None else max(self.columns - self._indent - margin, _NARROWEST)
