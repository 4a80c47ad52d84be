"""Is this text a table? If so, what divides its cells, and which line names its columns?"""

import csv
import io
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from statistics import mode

from arena.exchange.tables.answers import written
from arena.exchange.tables.columns import is_column_name, is_question, is_value, names_comments
from arena.exchange.tables.hidden_marks import is_mark
from arena.exchange.tables.paragraphs import has_paragraphs
from arena.exchange.tables.rows import (
    DELIMITERS,
    NO_DELIMITER,
    PIECE,
    Header,
    announced_delimiter,
    cell,
    is_empty,
    plain_name,
)
from arena.exchange.tables.spreadsheet import FIRST_RELEASED
from arena.exchange.tables.whatsapp import stamp_of
from arena.lazy import lazy

SAMPLE_ROWS = 200
_MOST_TITLE_ROWS = 20
_SENTENCE_END = re.compile(r"[.!。！]\s*$")
# Columns that Qualtrics, SurveyMonkey and LimeSurvey fill in themselves, and Qualtrics's codes for questions.
_STAMP = re.compile(
    "(?:response|respondent|collector)id|(?:start|end|recorded|submit)date|datecreated|progress"
)
_CODE = re.compile(r"q(?:id)?\d+(?:text)?")
# Qualtrics puts a row of these under its labels.
_MACHINE_NAMES = '{"ImportId"'
# SurveyMonkey puts this under each question that people answer in their own words.
_KINDS_OF_ANSWER = frozenset(("Open-Ended Response", "开放式回答", "Respuesta abierta", "Réponse ouverte"))

_Rows = Sequence[tuple[int, list[str]]]


@dataclass(frozen=True)
class Layout:
    """`header` is the first row of data unless `named`. `sure` is false where that was a matter of looks.

    `sample` holds the first rows of data, and `titles` counts the rows above the table. `labels` are a second
    row of names, and `hidden` the columns that a workbook hides.
    """

    header: Header
    named: bool
    sure: bool
    sample: Sequence[Sequence[str]]
    titles: int
    labels: Sequence[str] = ()
    hidden: Collection[int] = ()

    @lazy
    def names(self) -> Sequence[str]:
        """A full row of labels says more than codes such as "Q1"."""
        labels = self.labels if cell(self.labels, 0) else ()
        return [
            written(name if is_column_name(name) or is_mark(name) else cell(labels, index) or name)
            for index, name in enumerate(self.header.names)
        ]

    @property
    def is_arenas(self) -> bool:
        return self.header.names[: len(FIRST_RELEASED)] == FIRST_RELEASED


def describes_columns(row: Sequence[str]) -> bool:
    first = cell(row, 0)
    return first.startswith(_MACHINE_NAMES) or not (first or _KINDS_OF_ANSWER.isdisjoint(map(str.strip, row)))


def _labelled(layout: Layout) -> Layout:
    rest = [row for row in layout.sample[1:] if not describes_columns(row)]
    if not (layout.named and layout.sample):
        return layout
    if describes_columns(first := layout.sample[0]):
        return replace(layout, sample=rest)
    is_qualtrics = any(row[0].startswith(_MACHINE_NAMES) for row in layout.sample[1:2])
    is_labelled = is_qualtrics or (rest and _are_labels(layout.header.names, first, rest))
    return replace(layout, sample=rest, labels=first) if is_labelled else layout


def _are_labels(names: Sequence[str], first: Sequence[str], rest: Sequence[Sequence[str]]) -> bool:
    """Anyone can type a word where a date belongs, so the header must be a survey tool's as well."""
    plain, cells = list(map(plain_name, names)), [written(cell(first, at)) for at in range(len(names))]
    codes = [at for at, name in enumerate(plain) if _CODE.fullmatch(name)]
    asked = [at for at in codes if is_question(cells[at]) and not is_question(cell(rest[0], at))]
    ours = [at for at, name in enumerate(plain) if _STAMP.fullmatch(name)]
    stamps = [cells[at].strip() for at in ours + asked if any(is_value(cell(row, at)) for row in rest)]
    if any(map(is_value, first[:5])):
        return False
    if stamps and not any(stamps):
        return "collectorid" in plain or (plain[0] == "respondentid" and len(stamps) > 1)
    is_a_tools = len(ours + codes) > 1 and bool(codes or "responseid" in plain)
    stand_out = all(stamps) if stamps else len(asked) == len(names)
    are_names = sum(map(is_column_name, first)) > 1
    return _filled(first) == len(names) and (are_names or (is_a_tools and stand_out))


def layout_of(rows: _Rows, header_line: int | None) -> Layout:
    """For the first rows of a sheet, whose cells are already apart."""
    layout = _with_columns(rows, NO_DELIMITER, header_line)
    return _labelled(layout or _with_one_column(rows, NO_DELIMITER, header_line))


def find_layout(text: str, header_line: int | None, *, insist: bool) -> Layout | None:
    """With `insist`, any text that has a row is a table, if only of a single column."""
    announced = announced_delimiter(text)
    insist = insist or announced is not None
    if not insist and stamp_of(text):
        return None
    found: list[tuple[tuple[int, float], int, Layout]] = []
    for delimiter in (announced,) if announced else DELIMITERS:
        rows = _sample(text, delimiter, header_line)
        layout = _with_columns(rows, delimiter, header_line)
        if layout and (evidence := _evidence(layout, insist)):
            found.append((evidence, -len(found), layout))
    if found:
        return _labelled(max(found)[-1])
    rows = _sample(text, NO_DELIMITER, header_line)
    if not rows or not (insist or (names_comments(rows[0][1][0]) and not has_paragraphs(text[:PIECE]))):
        return None
    for delimiter in (announced,) if announced else reversed(DELIMITERS):
        # A spreadsheet may have written empty columns around the only real one.
        cut = _sample(text, delimiter, header_line)
        if cut and all(_filled(row) == 1 and len(row) == len(cut[0][1]) > 1 for _line, row in cut):
            return _with_one_column(cut, delimiter, header_line)
    return _with_one_column(rows, NO_DELIMITER, header_line)


def _sample(text: str, delimiter: str, header_line: int | None) -> _Rows:
    lines = io.StringIO(text[:PIECE], newline="").readlines()
    above = max((header_line or 1) - 1, int(announced_delimiter(text) is not None))
    reader = csv.reader(lines[above:], delimiter=delimiter)
    rows, line = [], above + 1
    # A broken row is reported when the table is read.
    with suppress(csv.Error):
        for row in reader:
            if not is_empty(row):
                rows.append((line, row))
            if len(rows) == SAMPLE_ROWS:
                return rows
            line = above + reader.line_num + 1
    return rows[:-1] if len(text) > PIECE and len(rows) > 1 else rows


def _filled(row: Sequence[str]) -> int:
    return sum(bool(value.strip()) for value in row)


def _is_wide(row: Sequence[str]) -> bool:
    """Unlike a title, it has several cells, or names the comments after an unnamed index."""
    return _filled(row) > 1 or any(map(names_comments, row[1:3]))


def _with_columns(rows: _Rows, delimiter: str, header_line: int | None) -> Layout | None:
    wide = [index for index, (_line, row) in enumerate(rows[:_MOST_TITLE_ROWS]) if _is_wide(row)]
    if not wide or (header_line and wide[0]):
        return None
    start = 0 if header_line is not None else next((at for at in wide if _is_known_header(rows, at)), None)
    named, sure = header_line != 0, start is not None
    if start is None:
        width = mode(len(row) for _line, row in rows if len(row) > 1)
        # An index column has no name, so the first cell is not counted.
        fullest = max(_filled(row[1:width]) for _line, row in rows)
        start = next((at for at in wide if _filled(rows[at][1][1:]) >= fullest), wide[0])
        named = not any(is_value(name) or _SENTENCE_END.search(name) for name in rows[start][1])
        if not named:
            # Data can have empty cells, so an earlier row is no title for being less full.
            cells = len(rows[start][1])
            start = next(at for at in wide if len(rows[at][1]) == cells)
    return _starting(rows, start, delimiter, named, sure)


def _starting(rows: _Rows, start: int, delimiter: str, named: bool, sure: bool) -> Layout:
    line, names = rows[start]
    header = Header(line, names if named else [""] * len(names), delimiter)
    return Layout(header, named, sure, [row for _line, row in rows[start + named :]], start)


def _is_known_header(rows: _Rows, at: int) -> bool:
    names, below = rows[at][1], [row for _line, row in rows[at + 1 :] if row != rows[at][1]]
    # "comment" in a column of kinds recurs, and "Date,2024-05-01" above a table holds a value.
    # The next row may be labels, which repeat the names.
    known = [
        name
        for index, name in enumerate(names[:200])
        if is_column_name(name)
        and not any(plain_name(cell(row, index)) == plain_name(name) for row in below[len(below) > 1 : 20])
    ]
    if len(known) > 1:
        return True
    usual = mode(map(_filled, below)) if below else 0
    return bool(known) and not any(map(is_value, names)) and usual <= _filled(names) + 1


def _evidence(layout: Layout, insist: bool) -> tuple[int, float] | None:
    """How well the delimiter explains the rows, or None if they are only prose with commas in it."""
    header, rows = layout.header, layout.sample
    known = sum(map(is_column_name, header.names))
    even = sum(len(row) == len(header.names) for row in rows)
    cut = [row for row in rows if len(row) > 1]
    spaced = sum(all(value.startswith(" ") for value in row[1:]) for row in cut)
    prose = header.delimiter in ",;" and 2 * spaced > len(cut)
    mostly_even = bool(rows) and 2 * even >= len(rows)
    if known > 1 or (known and mostly_even and (insist or not prose)):
        is_table = True
    elif insist:
        is_table = (mostly_even or (layout.sure and not rows)) and (header.padded or not prose)
    else:
        is_table = not prose and len(rows) >= max(2, 2 * layout.titles) and 10 * even >= 9 * len(rows)
    return (known, even / max(len(rows), 1)) if is_table else None


def _with_one_column(rows: _Rows, delimiter: str, header_line: int | None) -> Layout:
    known = [at for at, (_line, row) in enumerate(rows[:4]) if names_comments("".join(row))]
    start = known[0] if known and header_line is None else 0
    asking = [at for at, (_line, row) in enumerate(rows) if is_question("".join(row))]
    looks_named = asking == [0] and len(rows) > 1
    named = bool(known) or looks_named if header_line is None else header_line != 0
    return _starting(rows, start, delimiter, named, bool(known) or header_line is not None)
