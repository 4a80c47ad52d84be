"""Rows of cells, with the line that each starts on. What Polis and other tables have in common."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from arena.core import limits
from arena.exchange.problems import Problems
from arena.messages import _

MOST_CLAIMS = 200_000
DELIMITERS = ("\t", ";", ",", "|")
# Stands in for the delimiter of a table with one column, where a comma is only a comma.
NO_DELIMITER = "\x1f"
PIECE = 1 << 18
_MOST_LINE = 2_000_000
_MOST_LINES_ABOVE = 100
_ANNOUNCED = re.compile(r'"?sep=(.)"?[,;\t]*[\r\n]', re.IGNORECASE)
_WHOLE = re.compile(r"(?a)'?([-+]?)(\d{1,3}(?:[,. '’\xa0\u202f]\d{3})+|\d{1,18})(?:[.,]00?)?(?:E\+00)?")

Rows = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class Header:
    """`line` is the one that it starts on. `padded` is a space typed after every delimiter."""

    line: int
    names: Sequence[str]
    delimiter: str

    @property
    def padded(self) -> bool:
        later = [name for name in self.names[1:] if name]
        return bool(later) and all(name.startswith(" ") for name in later)

    def find(self, name: str) -> int | None:
        return next((index for index, found in enumerate(self.names) if plain_name(found) == name), None)


def plain_name(name: str) -> str:
    """`Comment ID`, `comment_id` and `comment-id` are one name."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name[:200]).casefold()))


def announced_delimiter(text: str) -> str | None:
    """Excel's `sep=;` on the first line."""
    found = _ANNOUNCED.match(text)
    return found[1] if found and found[1] not in '"\r\n ' else None


def find_header(head: str, wanted: Iterable[str]) -> Header | None:
    """The first line that names all the wanted columns, whatever stands above it."""
    announced, needed = announced_delimiter(head), set(wanted)
    for number, line in enumerate(islice(io.StringIO(head, newline=""), _MOST_LINES_ABOVE), 1):
        for delimiter in (announced, *DELIMITERS) if announced else DELIMITERS:
            if delimiter in line and len(line) < 10_000:
                names = next(csv.reader([line], delimiter=delimiter))
                if needed <= set(map(plain_name, names)):
                    return Header(number, names, delimiter)
    return None


def pieces_of(text: str) -> Iterator[str]:
    return (text[start : start + PIECE] for start in range(0, len(text), PIECE))


def lines_of(pieces: Iterable[str], problems: Problems) -> Iterator[str]:
    """Lines with their ends. Only CR and LF end one."""

    def batches() -> Iterator[list[str]]:
        rest, passed = "", 0
        for piece in pieces:
            lines = io.StringIO(rest + piece, newline="").readlines()
            rest = lines.pop() if lines else ""
            passed += len(lines)
            yield lines
            if len(rest) > _MOST_LINE:
                problem = _("This line has more than {limit:,} characters. Break it up.", limit=_MOST_LINE)
                problems.refuse(passed + 1, problem)
        yield [rest] if rest else []

    return chain.from_iterable(batches())


def rows_of(pieces: Iterable[str], header: Header, problems: Problems, *, quoted: bool = True) -> Rows:
    """Every row from the header's line on, the header and blank rows included."""
    first = line = max(header.line, 1)
    reader = csv.reader(
        islice(lines_of(pieces, problems), first - 1, None),
        delimiter=header.delimiter,
        skipinitialspace=header.padded,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
    )
    while True:
        try:
            for row in reader:
                yield line, row
                line = first + reader.line_num
            return
        except csv.Error as error:
            # The field limit is the whole process's, so it is left as it is: far above the longest claim.
            if "field limit" in str(error):
                problem = _(
                    "A cell here is too long, or its quotation mark is never closed. Shorten or close it."
                )
                problems.refuse(line, problem)
            problem = _(
                "A cell opens with a quotation mark but does not end with one. Put the whole cell in"
                " quotation marks, and double those inside it."
            )
            problems.add(line, problem)
            line = first + reader.line_num


def is_empty(row: Sequence[str]) -> bool:
    return not "".join(row).strip(" \t\r\n\xa0\u3000\ufeff\x1a")


def is_same(row: Sequence[str], names: Sequence[str]) -> bool:
    return len(row) == len(names) and all(a.strip() == b.strip() for a, b in zip(row, names, strict=True))


def is_data(line: int, row: Sequence[str], header: Header, problems: Problems) -> bool:
    """Neither blank nor the header. Cells beyond the header mean that a text was cut at a delimiter."""
    if is_empty(row) or is_same(row, header.names):
        return False
    if is_empty(row[len(header.names) :]):
        return True
    problem = _(
        "This row has {found} cells, but there are {expected} columns. Put quotation marks around any"
        " text that holds “{delimiter}”."
    )
    delimiter = header.delimiter.replace("\t", "\\t")
    problems.add(line, problem.format(found=len(row), expected=len(header.names), delimiter=delimiter))
    return False


def cell(row: Sequence[str], index: int | None) -> str:
    return row[index] if index is not None and index < len(row) else ""


def whole(text: str) -> int | None:
    """A whole number, however a spreadsheet has written it."""
    if text.isascii() and text.isdigit() and len(text) <= 18:
        return int(text)
    found = _WHOLE.fullmatch(text.strip().replace("\u2212", "-")) if len(text) < 40 else None
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def check_claim(line: int, text: str, earlier: int, problems: Problems) -> None:
    problems.check_count(earlier + 1)
    if earlier >= MOST_CLAIMS:
        problem = _("There are more than {limit:,} comments. Import the file in parts.", limit=MOST_CLAIMS)
        problems.refuse(line, problem)
    problems.check_length(line, text)


def shown(value: str) -> str:
    """Enough of a cell to recognise it, on one line."""
    return "".join(char if char.isprintable() else " " for char in limits.excerpt(value.strip()))


def listed(names: Sequence[str]) -> str:
    return ", ".join([*(f"“{shown(name)}”" for name in names[:20]), *(["…"] if names[20:] else [])])
