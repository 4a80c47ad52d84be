"""Ids, votes and times, as Polis writes them and as a spreadsheet leaves them."""

import re
from functools import lru_cache

_WHOLE = re.compile(r"(?a)'?([-+]?)(\d{1,3}(?:[,. '’\xa0\u202f]\d{3})+|\d{1,18})(?:[.,]00?)?(?:E\+00)?")
_FRACTION = re.compile(r"(\d{9,13})[.,](\d{1,9})", re.ASCII)
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,17})?E\+?[01]?\d", re.ASCII | re.IGNORECASE)
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
_DAY = rf"\w{{3}} (?P<month>{'|'.join(_MONTHS)}) (?P<day>\d\d)"
_CLOCK = r"(?P<hour>\d\d):(?P<minute>\d\d):(?P<second>\d\d)"
_WRITTEN = (
    re.compile(rf"{_DAY} {_CLOCK} \S+ (?P<year>\d{{4}})", re.ASCII),
    re.compile(rf"{_DAY} (?P<year>\d{{4}}) {_CLOCK}", re.ASCII),
    re.compile(rf"(?P<year>\d{{4}})-(?P<month>\d\d)-(?P<day>\d\d)[ T]{_CLOCK}", re.ASCII),
)
# No vote was cast in 1973, or will be in the year 5138: below this a time is in seconds.
FIRST_MILLISECOND = 10**11
LAST_MILLISECOND = 10**14


def whole(text: str) -> int | None:
    if text.isascii() and text.isdigit() and len(text) <= 18:
        return int(text)
    found = _WHOLE.fullmatch(text.strip().replace("\u2212", "-")) if len(text) < 40 else None
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def identifier(text: str) -> str:
    """One spelling for an id, so that `7` in one file is `7.0` in the other."""
    number = whole(text)
    return text.strip() if number is None else str(number)


@lru_cache(maxsize=1_024)
def milliseconds(text: str) -> tuple[int, bool] | None:
    """A time, and whether it is exact: Excel keeps only the first few digits."""
    text, exact = text.strip(), True
    number: float | None = whole(text)
    if number is None and (_FRACTION.fullmatch(text) or _ROUNDED.fullmatch(text)):
        number = float(text.replace(",", "."))
        exact = len(text) >= 16 or "e" not in text.lower()
    if number is None or not 0 <= number < LAST_MILLISECOND:
        return None
    return round(number * 1_000 if number < FIRST_MILLISECOND else number), exact


def written_order(text: str) -> int | None:
    """A number that orders written dates. Their zone is not known, so it is no time."""
    for pattern in _WRITTEN:
        if found := pattern.match(text.strip()):
            month = found["month"]
            month = month if month.isdigit() else f"{_MONTHS.index(month) + 1:02}"
            return int("".join((found["year"], month, *found.group("day", "hour", "minute", "second"))))
    return None
