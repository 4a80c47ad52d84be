"""`arena split`: the secretary on its own, with no store."""

import json
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, TypeVar

from arena import secretary
from arena.cli.console import stdin
from arena.core.limits import one_of
from arena.errors import InvalidInput
from arena.messages import _
from arena.secretary.comparing import NAMES

T = TypeVar("T")

MOST_MEGABYTES = 100
MOST_CHARACTERS = 1_000_000
_MOST_PROBLEMS = 5


def require_secretary(name: str) -> None:
    """Both secretaries split alike, with no model to load."""
    one_of(name, NAMES)


def split_lines(encoding: str | None) -> Iterator[dict[str, Any]]:
    for row in read_rows(text_row, encoding):
        split = secretary.split(row["text"])
        yield {
            "id": row["id"],
            "units": [piece.span for piece in split.pieces],
            "links": [{"from": link.source, "to": link.target, "kind": link.kind} for link in split.links],
            **({"rest_kept_whole": True} if split.cuts and split.cuts[-1].reason == "limit" else {}),
        }


def read_rows(
    check: Callable[[dict[str, Any]], T], encoding: str | None, source: BinaryIO | None = None
) -> list[T]:
    """Every line is checked before any is answered, so that half an answer never looks like a whole one."""
    text = stdin.read_all(
        MOST_MEGABYTES * 1_000_000,
        _("The input is larger than the limit of {limit} MB.", limit=MOST_MEGABYTES),
        _("Name its encoding with --encoding, such as gb18030, big5 or cp1252."),
        encoding,
        source,
    )
    if text.lstrip().startswith("["):
        raise InvalidInput(_("The input is a JSON array. Give one JSON object on each line instead."))
    rows, problems = [], []
    for number, line in enumerate(text.split("\n"), 1):
        # Files that were joined end to end have a byte-order mark at each seam.
        if line := line.strip().removeprefix("\ufeff"):
            try:
                rows.append(check(_row(line)))
            except InvalidInput as problem:
                problems.append(_("Line {line}: {problem}", line=number, problem=problem))
            if len(problems) == _MOST_PROBLEMS:
                break
    if problems:
        raise InvalidInput(" ".join(problems))
    if not rows:
        raise InvalidInput(_("The input has no lines."))
    return rows


def _row(line: str) -> dict[str, Any]:
    try:
        row = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        raise InvalidInput(_("it is not one whole JSON object.")) from None
    if not isinstance(row, dict):
        raise InvalidInput(_("it is not one whole JSON object."))
    return row


def text_row(row: dict[str, Any]) -> dict[str, Any]:
    needs = _("it needs an “id” that is a string or a whole number, and a “text” that is a string.")
    return _with_texts(row, ("text",), needs)


def pair_row(row: dict[str, Any]) -> dict[str, Any]:
    needs = _("it needs an “id” that is a string or a whole number, and an “a” and a “b” that are strings.")
    return _with_texts(row, ("a", "b"), needs)


def _with_texts(row: dict[str, Any], keys: tuple[str, ...], needs: str) -> dict[str, Any]:
    if type(row.get("id")) not in (str, int) or not all(isinstance(row.get(key), str) for key in keys):
        raise InvalidInput(needs)
    if any(len(row[key]) > MOST_CHARACTERS for key in keys):
        raise InvalidInput(
            _("its text is longer than the limit of {limit:,} characters.", limit=MOST_CHARACTERS)
        )
    return row
