"""What an argument map marks as hidden is in no export of its copy."""

import json

import pytest

from arena import Arena
from arena.exchange import aif
from arena.exchange.exporting import FILE_TYPES
from arena.exchange.hidden_marks import marks_hidden

NODES = [
    {"nodeID": "1", "type": "I", "text": "It is private: true"},
    {"nodeID": "2", "type": "I", "text": "Unseen words", "visible": False},
    {"nodeID": "3", "type": "RA"},
]
EDGES = [{"fromID": "2", "toID": "3"}, {"fromID": "3", "toID": "1"}]


def test_only_a_mark_that_is_set_hides():
    marks = ["deleted: true", '{"isPrivate": 1}', "is_active: f", "{status: 'Rejected'}"]
    others = ["deleted: false", "active: true", "status: accepted", "not-deleted: true", "hidden: 10"]
    assert list(filter(marks_hidden, marks + others)) == marks


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"nodes": NODES, "edges": EDGES}),
        "[Seen]: It is private: true\n  + [Unseen title]: Unseen words {deleted: true}\n",
    ],
    ids=["aif", "argdown"],
)
def test_a_hidden_statement_arrives_concealed(tmp_path, text):
    (tmp_path / "map").write_text(text)
    with Arena(":memory:") as arena:
        host = arena.participant("Hana")
        outcome = host.import_debate(tmp_path / "map")
        shown = [host.export_debate(outcome.id, format_) for format_ in FILE_TYPES]
        shown.append(repr(arena.participant("Ann").whole_debate(outcome.id)))
    assert all("It is private" in each and "Unseen" not in each for each in shown)
    assert any("arrive concealed: 1" in line for line in outcome.skipped)


def test_a_hidden_relation_is_skipped():
    debate = aif.read(json.dumps({"nodes": [*NODES[:2], NODES[2] | {"deleted": True}], "edges": EDGES}), "a")
    assert debate.relations == [] and "Relations that the file marks as hidden: 1" in debate.skipped[0]
