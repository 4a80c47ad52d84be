"""Files in the layouts of real tools, each of which was once misread."""

import json
from pathlib import Path

import pytest

from arena.errors import InvalidInput

FILES = Path(__file__).parent / "reports"
CASES = [json.loads(line) for line in (FILES / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_a_reported_file_is_read_rightly(read, case):
    content, options = (FILES / case["file"]).read_bytes(), {}
    if "or_refusal_naming" in case:
        with pytest.raises(InvalidInput, match=case["or_refusal_naming"]):
            read(content, case["file"])
        options = {"column": "2"}
    statements = read(content, case["file"], **options).content.statements
    if "containing" in case:
        assert [each.text.partition(": ")[2] for each in statements] == case["containing"]
    elif "authors" in case:
        assert [each.author for each in statements] == case["authors"]
    else:
        assert sorted(each.text for each in statements) == sorted(case["texts"])
