"""What the tour's exports hold. N4: only people's words, and none withheld. B2: nothing that scores."""

import re
from collections.abc import Iterator
from typing import Any

from arena.audit.findings import Examination, Finding
from arena.audit.recorded.exports import FORMATS, fields_of
from arena.audit.recorded.stored import FIELDS_OF_OUTPUT, is_judgement
from arena.audit.recorded.words import NOBODYS, Sources
from arena.audit.static.judgements import NAMED
from arena.audit.target import Target
from arena.audit.transcript import KNOWN
from arena.messages import N_

_STRINGS = N_("strings in exports")
_WITHHELD = N_("an export holds words that are concealed, erased or unpublished")
_ARGUMENT = ("text", "question", "title", "briefing", "abstract", "poll", "option", "debate")
_ID = re.compile(r"\b(?:[a-z][0-9a-f]{14}|[CRAJ]\d+)\b")
_GAUGES = {"meter", "progress"}


def only_peoples_words(target: Target) -> Examination:
    seen, tour = Examination(), target.probe("tour")
    fields = [(place, path, value) for place, path, value in _fields(target) if isinstance(value, str)]
    own = KNOWN["exports"]["words"].split()
    sources = Sources(
        target, [*tour["typed"], *tour["secretaries"]], (value for _place, _path, value in fields), own
    )
    for place, path, value in dict.fromkeys(fields):
        # A box on the map breaks its words into lines, and joins a claim's branches.
        is_in_a_box = path[-2:] == ("text", "note")
        parts = value.removesuffix("…").split() if is_in_a_box else [value.strip("…")]
        fine = all(sources.accounts_for(part, False) for part in parts)
        fine = fine or (place.endswith("aif") and value in KNOWN["exports"]["link_names"])
        if not fine and (path[-1] not in _ARGUMENT or _ID.fullmatch(value)):
            fine = not sources.left_over(_ID.sub(" ", value))
        fine = fine or (is_in_a_box and sources.is_cut_in_a_phrase(value))
        seen.expect(_STRINGS, fine, NOBODYS, f"{place}: {path[-1]}: {value}")
    for lap in tour["laps"]:
        for format_, file in lap["exports"].items():
            for words in lap["withheld"]:
                seen.expect(_STRINGS, words not in file, _WITHHELD, f"arena export {format_}: {words}")
    return seen


def no_judgement_exported(target: Target) -> Examination:
    seen = Examination()
    known = KNOWN["exports"]["numbers"].split()
    # With its type, since 1, 1.0 and True are one key.
    for place, path, value, _type in dict.fromkeys((*each, type(each[-1])) for each in _fields(target)):
        where = f"{place}: {'.'.join(path)}"
        seen.expect(FIELDS_OF_OUTPUT, not (is_judgement(path, value) or _GAUGES & {*path}), NAMED, where)
        # A score can be given any name, so every number and flag has to be a known one.
        is_a_number = isinstance(value, int) or ("csv" in place and value.isdecimal())
        if is_a_number and path[-1] not in known:
            seen.blind_spots.append(Finding(N_("the audit does not know this number or flag"), where))
    return seen


def _fields(target: Target) -> Iterator[tuple[str, tuple[str, ...], Any]]:
    for lap in target.probe("tour")["laps"]:
        for format_ in FORMATS:
            for file in (lap[files][format_] for files in ("exports", "exported_import", "exported_themes")):
                yield from ((f"arena export {format_}", *field) for field in fields_of(format_, file))
