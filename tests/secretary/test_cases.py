"""Model-labelled cuts that must and must not be made."""

import json
from pathlib import Path
from typing import Any

import pytest

from arena.secretary import split

LINES = Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['id']}-{case['kind']}")
def test_meaning_is_kept(case: dict[str, Any]) -> None:
    text = case["text"]
    result = split(text)
    spans = [piece.span for piece in result.pieces]

    def piece_of(words: str) -> int:
        at = text.index(words)
        holders = [i for i, (start, end) in enumerate(spans) if start <= at and at + len(words) <= end]
        assert holders, f"{words!r} was cut: {[text[start:end] for start, end in spans]}"
        return holders[0]

    for words in case["together"]:
        piece_of(words)
    for first, second in case["apart"]:
        assert piece_of(first) != piece_of(second)
    causes = {(link.source, link.target) for link in result.links if link.kind == "cause"}
    assert causes == {(piece_of(reason), piece_of(effect)) for reason, effect in case["causes"]}


def test_every_case_says_who_labelled_it() -> None:
    assert {case["labelled_by"] for case in CASES} == {"model"}
