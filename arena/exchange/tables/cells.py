"""Writing people's words so that a spreadsheet takes them as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

_STARTS_A_FORMULA = tuple("=+-@＝＋－＠")
_SKIPPED_BEFORE_ONE = ("Cc", "Cf", "Zs", "Zl", "Zp")
# Where the separator is a semicolon or a tab, the file's quotes are not heeded, so a cell may start here.
_WHERE_A_CELL_MAY_START = re.compile(r"(?<=[;\t\r\n])")
_NUMBER_OR_DATE = re.compile(r"[\s.,:/%$()eE+-]*\d[\d\s.,:/%$()eE+-]*")


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    """Excel reads a file as UTF-8 only if it starts with a byte-order mark."""
    table = io.StringIO(newline="")
    csv.writer(table).writerows(rows)
    return "\ufeff" + table.getvalue()


def without_formulas(text: str) -> str:
    """An apostrophe in front is how a spreadsheet is told that something is text."""
    safe = "".join(f"'{part}" if _is_formula(part) else part for part in _WHERE_A_CELL_MAY_START.split(text))
    return f"'{safe}" if text.lstrip("'").startswith(("\t", "\r")) else safe


def as_written(safe: str, *, only_at_start: bool) -> str:
    """Undo `without_formulas`. The first release guarded a cell only at its start."""
    parts = [safe] if only_at_start else _WHERE_A_CELL_MAY_START.split(safe)
    if safe.lstrip("'").startswith(("\t", "\r")) and not _is_formula(parts[0]):
        parts[0] = parts[0].removeprefix("'")
    return "".join(part.removeprefix("'") if _is_formula(part) else part for part in parts)


def as_text(text: str) -> str:
    """Nor does "007" become a number, or "3-4" a date."""
    safe = without_formulas(text)
    return f"'{safe}" if _NUMBER_OR_DATE.fullmatch(safe) else safe


def _is_formula(part: str) -> bool:
    """Also behind the writer's own apostrophe, which must not be taken for ours when it is read back."""
    seen = (it for it in part if it not in "\"'" and unicodedata.category(it) not in _SKIPPED_BEFORE_ONE)
    return next(seen, "") in _STARTS_A_FORMULA
