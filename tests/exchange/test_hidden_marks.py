"""What an argument map marks as hidden is in no export of its copy."""

import json

import pytest

from arena import Arena
from arena.exchange import aif
from arena.exchange.exporting import FILE_TYPES
from arena.exchange.reading import ReadingOptions, read_source

NODES = [
    {"nodeID": "1", "type": "I", "text": "It is private: true"},
    {"nodeID": "2", "type": "I", "text": "Unseen words", "visible": False},
    {"nodeID": "3", "type": "RA"},
]
EDGES = [{"fromID": "2", "toID": "3"}, {"fromID": "3", "toID": "1"}]


READERS = {
    "table": "id,comment,{0}\n1,Seen words,{1}\n2,Unseen words,{2}\n",
    "polis": "comment-id,author-id,moderated,comment-body,{0}\n"
    "1,0,1,Seen words,{1}\n2,0,1,Unseen words,{2}\n",
    "argdown": "[a]: Seen words {{{0}: '{1}'}}\n  - [b]: Unseen words {{x: 1, {0}: '{2}'}}\n",
    "aif": '{{"nodes": [{{"nodeID": 1, "type": "I", "text": "Seen words", "{0}": "{1}"}},'
    ' {{"nodeID": 2, "type": "I", "text": "Unseen words", "{0}": "{2}"}}]}}',
}


@pytest.mark.parametrize(
    "mark",
    [
        *("deleted|false|true", "isPrivate|0|1", "is_active|t|f", "status|accepted|spam", "已删除|否|是"),
        *("deleted_at||2026-01-01", "published|true|false", "soft_deleted|0|1", "marked_as_spam|0|1"),
        *("is_private_reply|0|1", "deleted_by_id||4", "del_flag|0|1", "删除状态|0|1", "enabled|true|false"),
        *("privatereplytofullname||Ada", "hidden_from_students|no|yes", "Gelöscht|nein|ja", "private||Yes"),
        *("Status|Freigegeben|Abgelehnt", "statut|publié|supprimé", "estado|aprobado|rechazado"),
        *(
            "status|Approved|Not accepted",
            "status|visible|This comment has been deleted",
            "status|ok|pending",
        ),
        *("Visibility|Everyone|Instructors only", "Visibility|Everyone|Only me"),
    ],
)
def test_every_reader_heeds_the_same_marks(tmp_path, mark):
    for format_, text in READERS.items():
        (tmp_path / "a").write_text(text.format(*mark.split("|")), encoding="utf-8")
        statements = read_source(tmp_path / "a", ReadingOptions(format_)).content.statements
        assert [each.text for each in statements if not each.concealed] == ["Seen words"], format_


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
