import io
import json
from collections import Counter
from dataclasses import replace

import arguebuf
import pytest

from arena.core.links import oriented
from arena.core.vocabulary import Link
from arena.errors import InvalidInput
from arena.exchange import aif
from arena.exchange.reading import ReadingOptions, read_source
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from tests.exchange.imported_debates import content, generated, outline, positions, relations, sample, texts

PLAIN, DIALOGUE = sample("aif-plain.json"), sample("aif-dialogue.json")
PARK, TREES = "The square should be a park.", "Trees cool a street."


def read(nodes, edges):
    """Each node is named by its type and a number, and each edge as “I1 RA1”."""
    types = {id_: id_.rstrip("0123456789") for id_ in nodes}
    document = {
        "nodes": [{"nodeID": id_, "text": id_ if t == "I" else t, "type": t} for id_, t in types.items()],
        "edges": [dict(zip(("fromID", "toID"), edge.split(), strict=True)) for edge in edges],
    }
    return aif.read(json.dumps(document), "a.json")


def test_inference_conflict_rephrase_and_an_attack_on_a_relation():
    debate = aif.read(PLAIN, "a.json")
    assert relations(debate) == [
        ("Young trees give no shade.", "contradicts", (TREES, "supports", PARK)),
        (TREES, "supports", PARK),
        ("The square is too hot.", "supports", PARK),
        ("广场需要市场。", "contradicts", PARK),
        ("It reaches 40 °C in July.", "refines", "The square is too hot."),
    ]
    joint = debate.relations[1].jointly
    assert joint
    assert [relation.jointly for relation in debate.relations] == [None, joint, joint, None, None]
    assert positions(debate) == [PARK]
    assert outline(debate)["Young trees give no shade."] == (TREES, "supports", PARK)
    assert debate.skipped == [
        "Edges with an end that is not in the file: 1 (from line 27)",
        "Names of argument schemes, whose relations were kept: 1 (from line 10)",
        "Preferences between arguments: 1 (from line 13)",
    ]


@pytest.mark.parametrize("typed", [" ra", "RA.", "ＲＡ"])
def test_a_type_is_known_however_it_was_typed(typed):
    assert '"type": "RA"' in PLAIN
    retyped = aif.read(PLAIN.replace('"type": "RA"', f'"type": "{typed}"'), "a.json")
    assert relations(retyped) == relations(aif.read(PLAIN, "a.json"))


def test_xaif_gives_speakers_and_lists_its_dialogue():
    debate = aif.read(DIALOGUE, "a.json")
    said = [(one.author, one.text) for one in debate.statements]
    assert said == [("Ann Oak", "We need a park."), ("Bo Li", "Parks cost money.")]
    assert relations(debate) == [("Parks cost money.", "contradicts", "We need a park.")]
    assert debate.skipped == [
        "Dialogue nodes (locutions, illocutions and transitions), with their edges: 4 (from line 4)",
        "Characters of the text that was analysed: 20",
    ]


@pytest.mark.parametrize(
    ("statement", "author"), [("Bo Li fears the cost.", "Bo Li"), ("Bo Li : Parks", None)]
)
def test_a_speaker_is_what_only_the_locution_opens_with(statement, author):
    debate = aif.read(DIALOGUE.replace('"Parks cost money."', f'"{statement}"'), "a.json")
    assert debate.statements[1].author == author


def test_an_ova_analysis():
    nodes = [{"id": 0, "type": "I", "text": "A", "score": 3}, {"id": 1, "type": "I", "text": "B"}]
    edges = [{"from": {"id": 0}, "to": {"id": 2}}, {"from": {"id": 2}, "to": {"id": 1}}]
    analysis = {"documentTitle": "Q?"}
    text = json.dumps({"nodes": [*nodes, {"id": 2, "type": "RA"}], "edges": edges, "analysis": analysis})
    debate = aif.read(text, "a.json")
    assert aif.recognises(text)
    assert (debate.question, relations(debate)) == ("Q?", [("A", "supports", "B")])
    assert debate.skipped == ["Scores and ratings of claims: 1 (from line 1)"]


def test_a_circle_keeps_its_relations_and_makes_no_position():
    edges = ["I1 RA1", "RA1 I2", "I2 RA2", "RA2 I1", "I0 CA1", "CA1 I1"]
    debate = read(["I0", "I1", "I2", "RA1", "RA2", "CA1"], edges)
    assert outline(debate) == {"I0": "I1", "I1": None, "I2": "I1"}
    assert (len(debate.relations), positions(debate)) == (3, [])


def test_relations_that_only_attack_each_other_are_listed():
    debate = read(["I1", "I2", "CA1", "CA2", "RA1"], ["I1 CA1", "CA1 CA2", "I2 CA2", "CA2 CA1", "I1 RA1"])
    assert debate.relations == []
    assert debate.skipped == [
        "Inferences, conflicts and rephrasings without a statement at each end: 1 (from line 1)",
        "Relations that lack an end, start at a relation or lead back to themselves: 2",
    ]


@pytest.mark.parametrize("text", [PLAIN, DIALOGUE])
def test_the_case_of_names_changes_nothing(text):
    saved = text.replace("ID", "Id").replace('"nodes"', '"Nodes"')
    assert aif.recognises(saved)
    assert aif.read(saved, "a.json") == aif.read(text, "a.json")


@pytest.mark.parametrize(
    "text", ["", "nodes,nodeID\n1,2", '{"nodes": [{"id": 1}]}', json.dumps({"t": PLAIN})]
)
def test_other_text_is_not_taken_for_aif(text):
    assert not aif.recognises(text)


def test_several_problems_are_told_at_once():
    broken = PLAIN.replace('"nodeID": "2", ', "").replace('"nodeID": "4"', '"nodeID": "3"')
    with pytest.raises(InvalidInput) as refusal:
        aif.read(broken.replace('"toID": "1"', '"to": 1', 1).replace("广", "\\ud800"), "a.json")
    assert str(refusal.value).split("\n") == [
        "a.json, line 4: This node lacks its “nodeID” or its “type”. Give it both.",
        "a.json, line 6: Two nodes have the id 3. Give each its own.",
        "a.json, line 18: This edge lacks its “fromID” or its “toID”. Give it both.",
        "a.json, line 7: A character here is not text. Remove it, and save the file as UTF-8.",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN[:200], "line 5: This is not valid JSON"),
        ('{"nodes": 3}', "must be a list of objects"),
        ('{"nodes":\n' + "[" * 100_000, "This is nested more than 1,000 levels"),
    ],
    ids=["cut off", "no list", "deep"],
)
def test_a_refusal_names_its_cause(text, message):
    with pytest.raises(InvalidInput, match=message):
        aif.read(text, "a.json")


def test_a_map_without_statements_is_refused(tmp_path):
    (tmp_path / "a").write_text('{"nodes": [], "edges": [], "locutions": []}')
    with pytest.raises(InvalidInput, match="holds no comments"):
        read_source(tmp_path / "a", ReadingOptions())


def test_a_chain_of_a_thousand_is_read_and_no_longer():
    def chain(length):
        nodes = [f"{type_}{n}" for n in range(length) for type_ in ("I", "RA")]
        return read(nodes, [edge for n in range(1, length) for edge in (f"I{n} RA{n}", f"RA{n} I{n - 1}")])

    assert len(chain(1000).relations) == 999
    with pytest.raises(InvalidInput, match="more than 1,000 levels"):
        chain(1001)


def test_one_node_cannot_multiply_into_countless_relations():
    edges = [*(f"I{n} RA1" for n in range(11)), *(f"RA1 I{n}" for n in range(11, 22))]
    with pytest.raises(InvalidInput, match="Give each conclusion a node"):
        read(["RA1", *(f"I{n}" for n in range(22))], edges)


def test_what_is_written_is_read_back_whole():
    for seed in range(300):
        debate = generated(seed)
        written = aif.write(debate)
        again = aif.read(written, "a.json")
        assert aif.recognises(written)
        assert (content(again), again.skipped) == (content(debate), []), seed


def test_arguebuf_reads_the_same_texts_and_relations():
    schemes = {"supports": "Support", "contradicts": "Attack", "challenged_by": "Attack"}
    for seed in range(100):
        debate = generated(seed)
        graph = arguebuf.load.json(io.StringIO(aif.write(debate)))
        assert [node.plain_text for node in graph.atom_nodes.values()] == texts(debate), seed

        # Of a relation that is answered, its own kind stands for it.
        expected = {one.key: place for place, one in enumerate(debate.statements)}
        expected |= {relation.key: schemes.get(relation.kind, "Rephrase") for relation in debate.relations}
        found = {node: place for place, node in enumerate(graph.atom_nodes.values())}
        found |= {node: type(node.scheme).__name__ for node in graph.scheme_nodes.values()}
        assert Counter(
            (found[source], found[node], found[target])
            for node in graph.scheme_nodes.values()
            for source in graph.incoming_nodes(node)
            if source.id in graph.atom_nodes
            for target in graph.outgoing_nodes(node)
        ) == Counter(
            (expected[answer], expected[relation.key], expected[answered])
            for relation in debate.relations
            for answer, answered in [oriented(relation.source, relation.kind, relation.target)]
        ), seed


def test_a_type_changed_in_another_tool_overrules_the_kind_that_was_kept():
    debate = ImportedDebate(
        "Q?",
        None,
        [Statement("a", "A"), Statement("b", "B")],
        [ImportedRelation("t", "a", Link.EXPLAINS, "b")],
    )
    edited = aif.write(debate).replace('"MA"', '"CA"')
    assert relations(aif.read(edited, "a.json")) == [("A", "contradicts", "B")]


def test_concealed_text_is_never_written():
    debate = aif.read(PLAIN, "a.json")
    debate.statements[1] = replace(debate.statements[1], concealed=True)
    written = aif.write(debate)
    assert TREES not in written
    assert len(aif.read(written, "a.json").relations) == 3
