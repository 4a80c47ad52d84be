"""Plain text: one claim a paragraph, a chat message or a line."""

import re
from collections.abc import Iterator

from arena.core.limits import is_blank
from arena.exchange.problems import Problems
from arena.exchange.tables.rows import PIECE, check_claim, lines_of, pieces_of
from arena.exchange.tables.whatsapp import Stamp, said, stamp_of
from arena.features.importing.imported_debate import ImportedDebate, Statement
from arena.messages import ngettext

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_TIME = re.compile(r"\u200e?[\[(]?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},?\s)?(?:[上下]午\s?)?\d\d?:\d\d\b")
_MOST_LINES_A_MESSAGE = 4


def has_paragraphs(text: str) -> bool:
    """Without a blank line between any two, each line is a paragraph, as a word processor saves them."""
    return bool(_BLANK_LINE.search(text.strip()))


def read(text: str, file: str, most_things: int, *, by_line: bool) -> ImportedDebate:
    problems, debate, notices = Problems(file, most_things), ImportedDebate(), 0
    stamp = None if by_line else stamp_of(text)
    chat = stamp or (_TIME if not by_line and _is_chat(text) else None)
    for line, whole in _parts(text, chat, by_line or not has_paragraphs(text), problems):
        if words := said(whole, stamp) if stamp else whole:
            check_claim(line, words, len(debate.statements), problems)
            debate.statements.append(Statement(str(len(debate.statements)), words))
        else:
            notices += 1
    problems.refuse_any()
    if notices:
        note = ngettext("{n:,} notice or attachment.", "{n:,} notices or attachments.", notices)
        debate.skipped.append(note)
    return debate


def _is_chat(text: str) -> bool:
    timed = [bool(_TIME.match(line)) for line in text[:PIECE].split("\n") if line.strip()]
    return sum(timed) > 1 and timed[0] and _MOST_LINES_A_MESSAGE * sum(timed) >= len(timed)


def _parts(text: str, stamp: Stamp | None, single: bool, problems: Problems) -> Iterator[tuple[int, str]]:
    """A message runs to the next `stamp`. A paragraph runs to a blank line, or is a `single` line."""
    first = start = end = 0
    for number, line in enumerate(lines_of(pieces_of(text), problems), 1):
        blank = line.isspace() or is_blank(line)
        if first and (stamp.match(line) if stamp else blank or single):
            yield first, text[start:end].strip()
            first = 0
        if not blank and not first:
            first, start = number, end
        end += len(line)
    if first:
        yield first, text[start:].strip()
