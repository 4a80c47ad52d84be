"""The Arena archive: a debate's public record as one JSON document.

docs/reference/archive.md is its definition.
"""

import json
import re
from dataclasses import asdict

from arena.core.limits import IMPORTED_THINGS
from arena.core.record import Record as Archive
from arena.exchange.archive.checking import check
from arena.exchange.archive.decoding import ErrorReporter, decoded, parsed
from arena.exchange.problems import Problems, refuse
from arena.messages import N_, _

__all__ = ["Archive", "read", "recognises", "write"]

FORMAT = "arena-archive"
VERSION = 1

_DECLARATION = re.compile(rf'"format"\s*:\s*"{FORMAT}"')
# JSON may hold these as they are, but they would move the cursor or reorder text on a terminal.
_UNSAFE = re.compile("[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
# Written only where they say something, so that earlier versions can read every other archive.
_OPTIONAL = ("named", "named_ballots", "repeats")
_BALLOTS = N_("The ballots of open polls, late ballots, and who cast any ballot.")
_SECRET_BALLOTS = N_("The ballots of open polls, late and replaced ballots, and who cast any secret ballot.")
_LEFT_OUT = (
    N_("Concealed and erased text, and the log of concealing and erasing."),
    N_("The secretary's findings, which are found again."),
    N_("Drafts, reports, invitations, passwords, and the hosts with their settings."),
)


def recognises(text: str) -> bool:
    return text.lstrip().startswith("{") and _DECLARATION.search(text) is not None


def read(text: str, file: str, most_things: int = IMPORTED_THINGS) -> Archive:
    errors = ErrorReporter(text, Problems(file, most_things))
    document = parsed(text, errors.problems)
    if document.pop("format", None) != FORMAT:
        refuse(file, _("This is not an Arena archive. Leave out --format, or name the right one."))
    version = document.pop("version", None)
    if type(version) is not int or version != VERSION:
        problem = _("This Arena reads archives of version {version} only. Upgrade Arena.", version=VERSION)
        refuse(file, problem)
    document.pop("left_out", None)
    record = decoded(document, errors)
    check(record, errors)
    return record


def write(record: Archive) -> str:
    has_names = any(poll.named for debate in record.debates for poll in debate.polls)
    left_out = (_SECRET_BALLOTS if has_names else _BALLOTS, *_LEFT_OUT)
    document = {"format": FORMAT, "version": VERSION, "left_out": [_(what) for what in left_out]}
    text = json.dumps(document | asdict(record, dict_factory=_fields), ensure_ascii=False, indent=1)
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    return {name: value for name, value in pairs if value or name not in _OPTIONAL}
