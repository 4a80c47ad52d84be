"""B8: an unlabelled sample has no labels. B13: a labelled one says who labelled it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from arena.audit.findings import CannotTell, Examination, Finding
from arena.audit.target import Target
from arena.audit.transcript import replies
from arena.messages import N_

LABELLERS = ("model", "author", "human")
NOBODY = "nobody"

_ABOUT_THE_TEXT = ("id", "lang", "text", "labelled_by", "origin")
_CUT_MARKS = re.compile(r"[|｜¦‖⟦⟧\t]|\]\s*\[| / ")
_NOBODY_NAMED = N_("a labelled sample does not say who labelled it")


def unlabelled_samples(target: Target) -> Examination:
    seen = Examination()
    for file, line, sample in _samples(target):
        # Either the line or its file may be what calls it unlabelled.
        if sample.get("labelled_by") == NOBODY or "unlabel" in file or sample.get("labelled") is False:
            seen.saw(N_("unlabelled samples"))
            if labels := _labels_in(sample):
                seen.findings.append(Finding(N_("an unlabelled sample has labels"), labels, file, line))
    return seen


def labelled_samples(target: Target) -> Examination:
    seen = Examination()
    for file, line, sample in _samples(target):
        if _labels_in(sample):
            seen.saw(N_("labelled samples"))
            claims_a_person = "model" in file and sample.get("labelled_by") != "model"
            if sample.get("labelled_by") not in LABELLERS or claims_a_person:
                seen.findings.append(Finding(_NOBODY_NAMED, str(sample.get("id")), file, line))
    return seen


def exported_samples(target: Target) -> Examination:
    seen = Examination()
    for reply in replies(target):
        if list(reply.words) == ["samples", "export"]:
            for sample in json.loads(reply.out)["samples"]:
                named = sample.get("labelled_by") == "author"
                seen.expect(N_("exported samples"), named, _NOBODY_NAMED, "arena samples export")
    return seen


def _labels_in(sample: dict[str, Any]) -> str:
    """Judged by content: any other field that holds something, or cuts marked in the text itself."""
    fields = [
        key
        for key, value in sample.items()
        if key not in _ABOUT_THE_TEXT and value not in (None, [], {}, "", False)
    ]
    if sample.get("labelled_by") in (NOBODY, None) and not isinstance(sample.get("origin", ""), str):
        fields.append("origin")
    if not isinstance(sample.get("text"), str) or _CUT_MARKS.search(sample["text"]):
        fields.append("text")
    return ", ".join(fields)


def _samples(target: Target) -> Iterator[tuple[str, int, dict[str, Any]]]:
    for file in target.files(".json", ".csv", ".tsv", ".txt", ".yaml", ".yml", ".ndjson"):
        if "sample" in file:
            raise CannotTell(N_("a file cannot be parsed"), file)
    for file, path in target.files(".jsonl").items():
        try:
            lines = path.read_text(encoding="utf-8-sig").split("\n")
            samples = [
                (file, number, dict(json.loads(line))) for number, line in enumerate(lines, 1) if line.strip()
            ]
        except (ValueError, TypeError) as error:
            raise CannotTell(N_("a file cannot be parsed"), f"{file}: {error}") from error
        if not samples:
            raise CannotTell(N_("a module is missing or empty"), file)
        yield from samples
