"""From JSON to a record, by the record's own types: no unknown field, and no value of another type."""

import json
from dataclasses import MISSING, fields, is_dataclass
from enum import StrEnum
from functools import cache
from itertools import count
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from arena.core.limits import excerpt
from arena.core.record import Record
from arena.exchange.problems import Problems, parsed_json
from arena.messages import _

# Far beyond any count, span or time, and safe in every database and date library.
_LARGEST_NUMBER = 10**11


class ErrorReporter:
    """Collects an archive's errors, each at the line of its object's id."""

    def __init__(self, text: str, problems: Problems) -> None:
        self._text, self.problems = text, problems

    def add(self, id_: str | None, problem: str) -> None:
        advice = _("{problem} Correct it, or export the archive again.", problem=problem)
        at = self._text.find(f'"id": {json.dumps(id_)}') if id_ else -1
        line = self._text.count("\n", 0, at) + 1 if at >= 0 else None
        self.problems.add(line, f"{excerpt(ascii(id_)[1:-1])}: {advice}" if id_ else advice)


def parsed(text: str, problems: Problems) -> dict[str, Any]:
    ids = count(1)

    def counted(found: dict[str, Any]) -> dict[str, Any]:
        # A wording may come with a claim and a person, which have ids too.
        problems.check_count(next(ids) // 3 if "id" in found else 0)
        return found

    document = parsed_json(text, problems, object_hook=counted)
    return document if isinstance(document, dict) else {}


def decoded(document: dict[str, Any], errors: ErrorReporter) -> Record:
    record: Record = _object(Record, document, None, errors)
    errors.problems.refuse_any()
    return record


@cache
def _shape(type_: type) -> tuple[dict[str, Any], list[str]]:
    return get_type_hints(type_), [field.name for field in fields(type_) if field.default is MISSING]


def _object(type_: type, given: dict[str, Any], within: str | None, errors: ErrorReporter) -> Any:
    hints, required = _shape(type_)
    if isinstance(given.get("id"), str):
        within = given["id"]
    values = dict.fromkeys(required)
    for name in required:
        if name not in given:
            errors.add(within, _("“{field}” is missing.", field=name))
    for name, value in given.items():
        if name in hints:
            values[name] = _value(hints[name], value, name, within, errors)
        else:
            errors.add(within, _("There is no field “{field}”.", field=excerpt(ascii(name)[1:-1])))
    return type_(**values)


def _value(hint: Any, value: Any, field: str, within: str | None, errors: ErrorReporter) -> Any:
    if isinstance(hint, UnionType):
        return None if value is None else _value(get_args(hint)[0], value, field, within, errors)
    if type(value) is hint and (hint is not int or 0 <= value <= _LARGEST_NUMBER):
        return value
    if get_origin(hint) is tuple:
        if isinstance(value, list):
            return tuple(_value(get_args(hint)[0], item, field, within, errors) for item in value)
    elif isinstance(hint, type) and is_dataclass(hint):
        if isinstance(value, dict):
            return _object(hint, value, within, errors)
    elif issubclass(hint, StrEnum) and value in list(hint):
        return hint(value)
    errors.add(within, _("“{field}” has the wrong kind of value.", field=field))
    return None
