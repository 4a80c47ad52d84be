"""Ids, votes and times, as Polis writes them and as a spreadsheet leaves them."""

import re
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache

from arena.exchange.tables.rows import whole

_FRACTION = re.compile(r"(\d{9,13})[.,](\d{1,9})", re.ASCII)
_ROUNDED = re.compile(r"\d(?:[.,]\d{1,17})?E\+?[01]?\d", re.ASCII | re.IGNORECASE)
# No vote was cast in 1973, or will be in the year 5138: below this a time is in seconds.
FIRST_MILLISECOND = 10**11
LAST_MILLISECOND = 10**14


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
    with suppress(ValueError, IndexError, OverflowError):
        text = text.strip()
        found = datetime.fromisoformat(text[:19]) if text[:4].isdigit() else parsedate_to_datetime(text)
        return int(f"{found:%Y%m%d%H%M%S}")
    return None
