import csv
import io

import pytest

from tests.helpers import reword, say

TEXTS = ["Buses are fine;=1+1", 'Fine;"=1+1"', "Fine,=1+1", 'A",=1', "One\n@SUM(A1); +1;-1", "Fine\t=1"]


@pytest.mark.parametrize("separator", ",;\t")
def test_an_exported_text_is_no_formula_under_any_separator(arena, host, separator):
    debate, ann = host.ask("Why;=1+1"), arena.participant("Ann;=1")
    for text in TEXTS:
        reword(ann, say(ann, debate, "Words"), text)
    exported = io.StringIO(host.export_debate(debate, "csv"), newline="")
    cells = [cell.strip() for row in csv.reader(exported, delimiter=separator) for cell in row]
    assert any("Buses are fine" in cell for cell in cells)
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
