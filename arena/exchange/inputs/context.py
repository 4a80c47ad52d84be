"""The context of one file being read: its options, the assumptions made, and its progress."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from arena.exchange.inputs.decoding import decoded, loosely_decoded, refuse_binary
from arena.exchange.inputs.files import File, check_size
from arena.messages import _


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


class InputContext:
    def __init__(
        self,
        name: str,
        options: ReadingOptions,
        progress: Callable[[int, int], None] | None,
        most_text_bytes: int | None,
    ) -> None:
        self.name = name
        self.options = options
        self.notes: list[str] = []
        self.preview: Preview | None = None
        self._progress = progress
        self.most_text_bytes = most_text_bytes
        self._done = self._total = 0

    def expect(self, files: Iterable[File]) -> None:
        self._total = sum(file.size for file in files)
        check_size(self.name, self._total)

    def text(self, file: File, encoding: str | None) -> tuple[str, str | None]:
        """The whole text, and the encoding that was given or had to be inferred."""
        check_size(file.name, file.size, self.most_text_bytes)
        refuse_binary(file.head(), file.name, encoding)
        data = bytearray()
        for block in self._blocks(file):
            data += block
        text, inferred = decoded(data, file.name, encoding)
        if inferred:
            self.notes.append(
                _(
                    "{file} was read as {encoding}. If its letters look wrong, name another with --encoding.",
                    file=file.name,
                    encoding=inferred,
                )
            )
        return text, inferred or encoding

    def numbers(self, file: File) -> Iterator[str]:
        """A file of numbers, a piece at a time."""
        return loosely_decoded(self._blocks(file), file.head())

    def _blocks(self, file: File) -> Iterator[bytes]:
        for block in file.blocks():
            yield block
            self._done += len(block)
            if self._progress:
                self._progress(self._done, max(self._done, self._total))
