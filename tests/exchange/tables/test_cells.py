import csv
import io
import json
from random import Random

import pytest

from arena import Arena
from arena.exchange.tables.spreadsheet import FIRST_RELEASED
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


def test_any_text_comes_back_from_arenas_own_table(tmp_path, read):
    random, parts = Random(1), [*"''=-@;,\t\r\n\" ", "a", "好", "&amp;", "<p>b</p>"]
    typed = ["N/A", "Points:\n- one\n- two", "'=1", "'\tb", "-99"]
    typed += ["".join(random.choices(parts, k=6)) + "." for _ in range(200)]
    nodes = [{"nodeID": at, "type": "I", "text": text} for at, text in enumerate(typed)]
    (tmp_path / "map").write_text(json.dumps({"nodes": nodes}))
    with Arena(":memory:") as arena:
        host = arena.participant("Hana")
        source = read(host.export_debate(host.import_debate(tmp_path / "map").id, "csv"))
    assert (sorted(each.text for each in source.content.statements), source.notes) == (sorted(typed), ())


def test_the_first_releases_table_was_guarded_only_at_the_start_of_a_cell(read):
    source = read(",".join(FIRST_RELEASED) + "\nclaim,c1,'- one;'-ish' is a suffix,'@ann\n")
    assert [(it.text, it.author) for it in source.content.statements] == [
        ("- one;'-ish' is a suffix", "@ann")
    ]
