"""Model-labelled cuts that must and must not be made."""

import json
from pathlib import Path
from typing import Any

import pytest

from arena.samples.meaning import checked_case, is_kept
from arena.secretary import split
from arena.secretary.lexicon.scripts import SIMPLIFIED


def read(name: str) -> list[dict[str, Any]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


CASES = read("cases.jsonl")
FRESH = read("fresh_cases.jsonl")  # The model is never trained on these.


@pytest.mark.parametrize(
    "case", [case for case in CASES if "known_fault" not in case], ids=lambda c: f"{c['id']}-{c['kind']}"
)
def test_meaning_is_kept(case: dict[str, Any]) -> None:
    assert is_kept(checked_case(case)), [case["text"][slice(*p.span)] for p in split(case["text"]).pieces]


def test_no_known_fault_has_been_mended_without_saying_so() -> None:
    assert [case["id"] for case in CASES if "known_fault" in case and is_kept(checked_case(case))] == []


def test_cases_outside_the_training_are_kept() -> None:
    assert not {case["text"] for case in FRESH} & {case["text"] for case in CASES}
    assert sum(is_kept(checked_case(case)) for case in FRESH) >= 0.95 * len(FRESH)


def test_traditional_characters_are_cut_like_simplified_ones() -> None:
    traditional = str.maketrans({simple: full for full, simple in SIMPLIFIED.items()})
    texts = [case["text"] for case in CASES if case["text"].translate(traditional) != case["text"]]
    assert len(texts) > 500
    assert [text for text in texts if split(text.translate(traditional)) != split(text)] == []


def test_every_case_says_who_labelled_it() -> None:
    assert {case["labelled_by"] for case in CASES + FRESH} == {"model"}
