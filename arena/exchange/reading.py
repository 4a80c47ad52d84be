"""From a path to what it holds."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike

from arena.discussion.parcel import Parcel

FORMATS = ("polis", "kialo", "argdown", "aif", "archive", "table", "text", "lines")


@dataclass(frozen=True)
class ReadingOptions:
    """What settles an ambiguous file. Each field is the flag of the same name; None means find out."""

    format: str | None = None
    encoding: str | None = None
    column: str | None = None
    header_line: int | None = None
    agree: int | None = None


@dataclass(frozen=True)
class Source:
    """`digest` is of the content as read, however it was saved. `notes` say what was assumed."""

    format: str
    name: str
    digest: str
    content: Parcel
    notes: tuple[str, ...] = ()


def read_source(
    path: str | PathLike[str],
    options: ReadingOptions,
    progress: Callable[[int, int], None] | None = None,
    *,
    name: str | None = None,
) -> Source:
    """Read a file, folder or zip. `progress` is given the bytes read so far, and their total."""
    raise NotImplementedError
