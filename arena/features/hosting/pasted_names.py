"""Finding people's names in pasted text: a list, or a table from a spreadsheet or a school system."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import dropwhile, groupby, takewhile, zip_longest
from typing import NamedTuple

from arena.core.limits import without_direction_marks
from arena.core.terms import folded
from arena.errors import InvalidInput
from arena.features.mail.syntax import checked_address
from arena.messages import _

_ROWS_BEFORE_HEADINGS = 10


def _headings(words: str) -> set[str]:
    return set(words.split())


# Folded, and without spaces or punctuation.
_FULL = _headings(
    """name names fullname fullnames displayname studentname studentnames studentsname pupilname pupilnames
    nameofstudent nameofpupil studentfullname learnername membername participantname sortablename lastfirst
    firstnamesurname firstnamelastname lastnamefirstname surnameforename
    姓名 名字 学生姓名 學生姓名 成员姓名 学员姓名 真实姓名 中文姓名 中文名 姓名name"""
)
_LOOSE = _headings(
    """student students pupil pupils learner learners member members participant participants attendee
    attendees person people 学生 學生 成员 学员 人员"""
)
_GIVEN = _headings("first firstname firstnames givenname givennames forename forenames 名")
_FAMILY = _headings("last lastname surname familyname 姓 姓氏")
_NAMING = _FULL | _LOOSE | _GIVEN | _FAMILY
_OTHER = re.compile(
    r"(student|sis|user|login|pupil|roll)*(id|no|number|idnumber)|e?mail(address)?|username|login|section|class"
    r"|form|groups?|year|grade|gender|sex|roles?|phone|notes?|序号|序號|编号|[学學座工]号|學號|性别|性別|班级|班級"
    r"|年级|(电子)?邮箱|电子邮件|电话|手机号?|备注"
)
_QUALIFIED = re.compile(r"^(?:student|pupil|legal|preferred)+(?=first|last|given|family|forename|surname)")

_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af·]+")
_NUMBERING = re.compile(
    r"^(?:[(（#]?\d+\s*[.)）、．:：-]\s*|#?\d+\s+|\d+(?=[\u3400-\u9fff])|[①-⑳•·]\s*|[-*–]\s+)"
)
_ADDRESS = re.compile(r"[<(（\[]?[^\s<>(),;，；、（）]{1,64}@[\w.-]+[>)）\]]?")
# A whole word: the end of an address with an odd letter in it would be someone else's.
_WORD = re.compile('[^\\s<>()\\[\\]",;:|，；：、（）]+')
_ID = re.compile(r"[(（]?[A-Za-z]{0,3}\d{4,}[)）]?|[(（]?[男女][)）]?")
# Anna List is a person.
_TITLE = re.compile(
    r"\b(?:class|course|student|pupil|name)s? (?:list|roster|register)\b|^(?:roster|list of)\b|[:：]$"
    r"|^(?:class|year|period) \d|名[单單册冊]|[\d一二三四五六七八九十)）]班$"
)
_TOTALS = re.compile(
    r"(?:points(?: possible)?|date|(?:class )?average|total(?: students)?|student, test|test student"
    r"|manual posting|合计|总计|平均分?|共 ?\d+ ?人)[:： \d人]*"
)
_NO_NAME = _headings("m f male female student teacher yes no active n/a 男 女 是 否")
_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|ph\.?d|md)\.?", re.IGNORECASE)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Found(NamedTuple):
    """A name on a line, or the `cause` for which the line gave none."""

    line: int
    name: str = ""
    cause: str = ""


def lines_of(text: str) -> list[str]:
    return re.split("\r\n|[\n\r\v\f\x85\u2028\u2029]", without_direction_marks(text))


def names_in(lines: list[str]) -> tuple[list[Found], list[str]]:
    """What each line that is not blank gave, and what had to be assumed."""
    tables = {delimiter: _rows(lines, delimiter) for delimiter in "\t;,|，"}
    spaced = [Row(n, re.split(r"\s{2,}", line.strip())) for n, line in enumerate(lines, 1) if line.strip()]
    worded = [Row(n, line.split()) for n, line in enumerate(lines, 1) if line.strip()]
    for rows in (*tables.values(), spaced, worded):
        for at, row in enumerate(rows[:_ROWS_BEFORE_HEADINGS]):
            # Single spaces part the cells only where names have none.
            if _is_headings(row) and (rows is not worded or _HAN.fullmatch("".join(row.cells))):
                return list(_under_headings(rows, at)), []
            if _is_record(row) and len(row.filled) > 2 and not _TITLE.search(folded(" ".join(row.filled))):
                break
    for delimiter, rows in tables.items():
        wide = [row for row in rows if len(row.filled) > 1]
        has_records = sum(map(_is_record, wide)) * 2 > len(rows) and not any("<" in line for line in lines)
        if (has_records or (delimiter in "\t|" and wide)) and (len(rows) > 1 or len(wide[0].filled) < 4):
            return _without_headings(rows)
    return list(_listed(lines)), []


def addresses_beside(found: list[Found], lines: list[str]) -> Iterator[str | None]:
    """One for each name, or None if in doubt: it may be a parent's or a teacher's."""
    on_line = {line: _addresses_in(lines[line - 1]) for line in {each.line for each in found}}
    times = Counter(key for addresses in on_line.values() for key in addresses)
    for line, on_it in groupby(found, lambda each: each.line):
        names = len(list(on_it))
        addresses = [address if times[key] == 1 else None for key, address in on_line[line].items()]
        yield from addresses if len(addresses) == names else [None] * names


def _addresses_in(line: str) -> dict[str, str | None]:
    found: dict[str, str | None] = {}
    for word in _WORD.findall(line.replace("＠", "@")):
        if "@" in word:
            found[word.lower()] = None
            with suppress(InvalidInput):
                found[word.lower()] = checked_address(word.strip("'.。"))
    return found


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    """A quoted cell may run over several lines. A quote that is never closed must not swallow the rest."""
    rows, reached = [], 0
    while reached < len(lines):
        ahead = (line + "\n" for line in lines[reached : reached + 20])
        reader = csv.reader(ahead, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = lines[reached].split(delimiter), 1
        if any(cell.strip() for cell in cells):
            rows.append(Row(reached + 1, [" ".join(cell.split()) for cell in cells]))
        reached += used
    return rows


def _heading(cell: str) -> str:
    return _QUALIFIED.sub("", re.sub(r"\(.{0,40}\)|[\W_]", "", folded(cell)))


def _is_headings(row: Row) -> bool:
    """Ada Last is a person, so one loose word is not enough."""
    headings = [_heading(cell) for cell in row.filled]
    known = [each for each in headings if each in _NAMING or _OTHER.fullmatch(each)]
    if len(headings) < 2 or not _NAMING.intersection(headings):
        return False
    return len(known) > 1 or (headings[0] in _FULL | _LOOSE and not _is_record(row))


def _is_record(row: Row) -> bool:
    return not all(map(_could_be_a_name, row.filled))


def _could_be_a_name(cell: str) -> bool:
    """Ben 2 could. 9B, an id and an e-mail address could not."""
    first = cell.split()[0] if cell else ""
    if "@" in cell or folded(cell) in _NO_NAME or _TITLE.search(folded(cell)):
        return False
    return any(map(str.isalpha, first)) and not any(map(str.isdigit, first))


def _under_headings(rows: list[Row], at: int) -> Iterator[Found]:
    headings = [_heading(cell) for cell in rows[at].cells]

    def columns(words: set[str]) -> list[int]:
        """Of the first such heading. A printed register repeats it side by side."""
        first = next((each for each in headings if each in words), None)
        return [column for column, each in enumerate(headings) if each == first]

    given, family = columns(_GIVEN), columns(_FAMILY)
    full = columns(_FULL) or columns(_LOOSE)
    # Beside a surname alone, "Name" is the given name.
    if family and not given and full and headings[full[0]] in ("name", "名字"):
        given = full
    people = [list(pair) for pair in zip(given, family, strict=False)]
    people = people or [[column] for column in full or given or family]
    for row in rows[:at]:
        yield Found(row.line, cause=_("It stands above the headings."))
    for row in rows[at:]:
        if row.filled == rows[at].filled:
            yield Found(row.line, cause=_("It was read as a heading."))
        elif any(row.cells[len(headings) :]) and (people != [[0]] or _could_be_a_name(row.cells[1])):
            # A comma that was not quoted has moved the name, or cut it in two.
            yield Found(row.line, cause=_("It has more cells than there are headings."))
        else:
            yield from _in_columns(row, people)


def _without_headings(rows: list[Row]) -> tuple[list[Found], list[str]]:
    titles = list(takewhile(lambda row: len(row.filled) == 1 and _TITLE.search(folded(row.filled[0])), rows))
    body = [Row(row.line, [_unnumbered(cell) for cell in row.cells]) for row in rows[len(titles) :]]
    columns = list(zip_longest(*(row.cells for row in body), fillvalue=""))
    naming = [
        at
        for at, cells in enumerate(columns)
        if 2 * sum(map(_could_be_a_name, cells)) > sum(map(bool, cells))
    ]
    chosen = naming[:1]
    if chosen and chosen[0] + 1 in naming and not _are_whole_names(columns[chosen[0]]):
        chosen.append(chosen[0] + 1)
    assumed = []
    if len(naming) > 1:
        numbers = " + ".join(str(at + 1) for at in chosen)
        assumed.append(_("There are no headings, so the names were taken from column {n}.", n=numbers))
    found = [Found(row.line, cause=_("It was read as a heading.")) for row in titles]
    if len(body) == 1 and len(naming) > len(chosen):
        return [*found, *(Found(body[0].line, body[0].cells[at]) for at in naming)], []
    for row in body:
        # A name typed under a pasted table is in no column.
        is_alone = len(row.cells) == 1 and _could_be_a_name(row.cells[0])
        found += _in_columns(row, [[0] if is_alone else chosen])
    return found, assumed


def _are_whole_names(cells: Iterable[str]) -> bool:
    whole = [" " in cell or bool(_HAN.fullmatch(cell) and cell[1:]) for cell in cells if cell]
    return 2 * sum(whole) > len(whole)


def _in_columns(row: Row, people: list[list[int]]) -> Iterator[Found]:
    """Each of `people` is the columns of one name, with the given name's first."""
    names = [_joined([row.cells[at] for at in columns if row.cells[at:]]) for columns in people]
    if not any(names):
        yield Found(row.line, cause=_("It has no name in the column of names."))
    yield from (_person(row.line, name) for name in names if name)


def _joined(parts: list[str]) -> str:
    parts = [part for part in parts if part]
    if len(parts) == 2 and all(map(_HAN.fullmatch, parts)):
        given, family = parts
        return family + given if len(family) <= 2 else given + family
    return " ".join(parts)


def _listed(lines: list[str]) -> Iterator[Found]:
    rows = [(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip()]
    # Further down, even "Name" is somebody's.
    body = list(dropwhile(lambda row: _TITLE.search(folded(row[1])), rows))
    if body and _heading(body[0][1]) in _NAMING:
        del body[0]
    for number, _line in rows[: len(rows) - len(body)]:
        yield Found(number, cause=_("It was read as a heading."))
    for number, line in body:
        people = [_person(number, name) for name in _on_one_line(line, is_alone=len(body) == 1)]
        yield from people or [Found(number, cause=_("It holds no name."))]


def _on_one_line(line: str, *, is_alone: bool) -> Iterator[str]:
    # An e-mail address ends its owner's name, as in a list of recipients.
    for part in re.split(r"[、;；\t]", _ADDRESS.sub(";", _unnumbered(line))):
        cells = [cell for row in _rows([part.replace("，", ",").strip()], ",") for cell in row.filled]
        cells = [name for cell in cells if (name := _bare(cell)) and not name.isdigit()]
        words = " ".join(cells).split()
        if words and all(map(_HAN.fullmatch, words)):
            yield from words if len(words) > 2 and all(word[1:] for word in words) else cells
        elif '"' not in part and _is_one_name(cells, is_alone and ";" not in line):
            yield (", " if ", " in part else " ").join(cells)
        else:
            yield from cells


def _is_one_name(cells: list[str], is_whole_list: bool) -> bool:
    """One comma parts a surname from a given name, unless the whole list is that line of two full names."""
    parts = [cell for cell in cells if not _SUFFIX.fullmatch(cell)]
    return len(parts) == 1 or (len(parts) == 2 and not (is_whole_list and all(" " in part for part in parts)))


def _unnumbered(text: str) -> str:
    return _NUMBERING.sub("", text) or text


def _bare(name: str) -> str:
    words = _unnumbered(_ADDRESS.sub(" ", name).strip()).split()
    return " ".join(word for word in words if not _ID.fullmatch(word))


def _person(line: int, text: str) -> Found:
    if _TOTALS.fullmatch(folded(text)):
        return Found(line, cause=_("It was read as a note of the school system, not as a person."))
    name = _bare(text)
    if not any(map(str.isalpha, name)):
        return Found(line, cause=_("It holds no name."))
    # Chinese registers pad a name of two characters to the width of three.
    padded = len(name) == 3 and _HAN.fullmatch(name[::2]) and name[1] == " "
    return Found(line, name[::2] if padded else name)
