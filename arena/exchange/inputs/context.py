"""The context of one file being read: its options, the assumptions made, and its progress."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from arena.core.limits import IMPORTED_THINGS
from arena.exchange.inputs.files import File, check_size
from arena.exchange.problems import Problems
from arena.messages import _
from arena.text.decoding import Undecodable, decode, lenient_decoder

MOST_LINES = 3_000_000


@dataclass(frozen=True)
class ReadingOptions:
    """What settles an ambiguous file. Each field is the flag of the same name; None means find out."""

    format: str | None = None
    encoding: str | None = None
    column: str | None = None
    header_line: int | None = None
    agree: int | None = None
    author_column: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Preview:
    """The start of a table, by column: its name, then its first cells. The numbers count from 1."""

    columns: dict[int, list[str]]
    column: int | None
    author_column: int | None
    sheets: Sequence[str]


@dataclass
class InputContext:
    name: str
    options: ReadingOptions
    progress: Callable[[int, int], None] | None = None
    most_text_bytes: int | None = None
    most_things: int = IMPORTED_THINGS
    notes: list[str] = field(default_factory=list)
    preview: Preview | None = None
    # A workbook's visible sheets, beginning with the one that is read.
    sheets: Sequence[str] = ()
    _done: int = 0
    _total: int = 0

    def expect(self, files: Iterable[File]) -> None:
        self._total = sum(file.size for file in files)
        check_size(self.name, self._total)

    def text(self, file: File, encoding: str | None) -> tuple[str, str]:
        """The whole text, and the encoding that it was read in."""
        check_size(file.name, file.size, self.most_text_bytes)
        problems, data = Problems(file.name), bytearray()
        for block in self._blocks(file, MOST_LINES):
            data += block
        try:
            text, encoding, is_guess = decode(data, encoding)
        except Undecodable as error:
            problem = _(
                "This is not {encoding} text. Name the right one with --encoding, or save the file as UTF-8.",
                encoding=error.encoding,
            )
            problems.refuse(error.line, problem)
        if is_guess:
            note = _(
                "{file} was read as {encoding}. If its letters look wrong, name another with --encoding.",
                file=file.name,
                encoding=encoding,
            )
            self.notes.append(note)
        if (at := text.find("\0")) >= 0:
            problem = _("This is not text: it holds a zero byte. Delete that, or name the right --encoding.")
            problems.refuse(text.count("\n", 0, at) + 1, problem)
        return _with_plain_line_ends(text.rstrip("\x1a")), encoding

    def numbers(self, file: File, most_lines: int) -> Iterator[str]:
        """A file of numbers, a piece at a time."""
        decoder = lenient_decoder(file.head())
        yield from map(decoder.decode, self._blocks(file, most_lines))
        yield decoder.decode(b"", final=True)

    def _blocks(self, file: File, most_lines: int) -> Iterator[bytes]:
        file.check_is_text(most_lines)
        for block in file.blocks():
            yield block
            self._done += len(block)
            if self.progress:
                self.progress(self._done, max(self._done, self._total))


def _with_plain_line_ends(text: str) -> str:
    """Undo a change of all line ends. Where they are mixed, a cell's own are part of its text."""
    if "\n" not in text:
        return text.replace("\r", "\n")
    # A careless writer on Windows doubles the CR.
    for ending in ("\r\r\n", "\r\n"):
        if text.count(ending) == text.count("\n"):
            return text.replace(ending, "\n")
    return text
