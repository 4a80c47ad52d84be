"""Where all output goes. Nothing reaches the stream without having its control characters spelled out."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from arena.cli.console.terminal import (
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
_BETWEEN_FACTS = " · "
_HANG = "  "
_NARROWEST = 16
_DEEPEST_INDENT = 32
_BEYOND_ASCII = re.compile(r"[^ -~]")
_ENDS_IN_A_COMMAND = re.compile(r"(.*[:：]) ?(arena [a-z-][ -~]*)")


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self.columns = columns_of(stream)
        self._stream = stream
        self._colour = takes_colour(stream)
        self._indent = 0
        self.deepest_indent = min(_DEEPEST_INDENT, self.columns // 3) if self.columns else _DEEPEST_INDENT

    @contextmanager
    def indented(self, cells: int = 2) -> Iterator[None]:
        before = self._indent
        self._indent += cells
        try:
            yield
        finally:
            self._indent = before

    def line(self, text: str = "", style: str = "") -> None:
        for part in wrapped(harmless(text), self._room(0)):
            self.parts([(part, style)])

    def advice(self, text: str, style: str = "") -> None:
        """A message that may end in a command. That is never broken, so that it can be copied."""
        text = harmless(text)
        found = _ENDS_IN_A_COMMAND.fullmatch(text)
        if found and not self._fits(text):
            self.line(found[1], style)
            self.parts([(_HANG + found[2], style)])
        else:
            self.line(text, style)

    def heading(self, text: str) -> None:
        self.line()
        self.line(text, BOLD)

    def facts(self, *facts: str | None, style: str = FAINT) -> None:
        """A line breaks between facts where it can, and what runs over is indented."""
        first, *others = (harmless(fact) for fact in facts if fact)
        rows = [first]
        for fact in others:
            if self._fits(joined := rows[-1] + _BETWEEN_FACTS + fact):
                rows[-1] = joined
            else:
                rows.append(_HANG + fact)
        for row in rows:
            start, *rest = [row] if self._fits(row) else wrapped(row, self._room(len(_HANG)))
            for part in (start, *(_HANG + part for part in rest)):
                self.parts([(part, style)])

    def quote(self, words: str, style: str = "") -> None:
        """Someone's words. Each line has a gutter, so that none can pass for one of Arena's own."""
        for line in harmless_lines(words):
            for part in wrapped(line, self._room(len(_GUTTER))):
                self.parts([(_GUTTER, FAINT), (part, style)])

    def table(self, rows: Sequence[tuple[str, str]]) -> None:
        """Short labels in one column, and text that may wrap in the next."""
        label_cells = max(width(harmless(label)) for label, _text in rows) + 2
        stacked = not self._fits(" " * (label_cells + _NARROWEST))
        if stacked:
            label_cells = len(_HANG)
        for label, text in rows:
            if stacked:
                self.line(label)
            lines = [part for line in harmless_lines(text) for part in wrapped(line, self._room(label_cells))]
            for index, part in enumerate(lines):
                shown = "" if index or stacked else harmless(label)
                self.parts([(padded(shown, label_cells), ""), (part, "")])

    def parts(self, parts: Sequence[tuple[str, str]], end: str = "\n") -> None:
        """Stretches of text, each with its style, on one line that is never wrapped."""
        styled = "".join(
            f"\x1b[{style}m{harmless(text)}\x1b[0m" if style and text and self._colour else harmless(text)
            for text, style in parts
        )
        self._stream.write((" " * self._indent + styled if styled else "") + end)

    def prompt(self, text: str) -> None:
        *earlier, last = wrapped(text, self._room(len(" y")))
        for part in earlier:
            self.parts([(part, BOLD)])
        self.parts([(last + " ", BOLD)], end="")
        self.flush()

    def json(self, document: object) -> None:
        text = json.dumps(document, ensure_ascii=False)
        if not text.isprintable():
            text = _BEYOND_ASCII.sub(lambda m: f"\\u{ord(m[0]):04x}" if is_control(m[0]) else m[0], text)
        self._stream.write(text + "\n")

    def flush(self) -> None:
        self._stream.flush()

    def _fits(self, text: str) -> bool:
        room = self._room(0)
        return room is None or width(text) <= room

    def _room(self, margin: int) -> int | None:
        return None if self.columns is None else max(self.columns - self._indent - margin, _NARROWEST)
