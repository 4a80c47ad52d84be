"""Plain text: one claim a paragraph, or one a line."""

import re
from collections.abc import Iterator

from arena.discussion.limits import is_blank
from arena.discussion.parcel import Parcel, Statement
from arena.exchange.problems import Problems
from arena.exchange.rows import check_claim, lines_of, pieces_of

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


def has_paragraphs(text: str) -> bool:
    """Without a blank line between any two, each line is a paragraph, as a word processor saves them."""
    return bool(_BLANK_LINE.search(text.strip()))


def read(text: str, file: str, *, by_line: bool) -> Parcel:
    problems, parcel = Problems(file), Parcel()
    for line, words in _paragraphs(text, problems, by_line):
        check_claim(line, words, len(parcel.statements), problems)
        parcel.statements.append(Statement(str(len(parcel.statements)), words))
    problems.refuse_any()
    return parcel


def _paragraphs(text: str, problems: Problems, by_line: bool) -> Iterator[tuple[int, str]]:
    first = start = end = 0
    for number, line in enumerate(lines_of(pieces_of(text), problems), 1):
        blank = line.isspace() or is_blank(line)
        if first and (blank or by_line):
            yield first, text[start:end].strip()
            first = 0
        if not blank and not first:
            first, start = number, end
        end += len(line)
    if first:
        yield first, text[start:].strip()
