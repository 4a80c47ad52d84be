from dataclasses import replace

import pytest

from arena.core.links import oriented
from arena.core.vocabulary import Link
from arena.errors import InvalidInput
from arena.exchange import argdown
from arena.features.importing.imported_debate import ImportedDebate, ImportedRelation, Statement
from tests.exchange.imported_debates import (
    AWKWARD,
    content,
    generated,
    outline,
    positions,
    relations,
    sample,
    texts,
)
from tools import argdown_parser

SQUARE = sample("argdown-square.argdown")
PARK, MARKET = "The square should be a **park**. #green", "广场应该是市场。"
TREES, NEEDS = "Trees cool a street.", "The square needs trees."
LINKS = "The town has no market, says https://example.org/a_b#1 and [the paper](https://example.org/p)."
STRICT = "===\nmodel:\n  mode: strict\n===\n\n"


def read(text):
    return argdown.read(text, "d.argdown")


def test_statements_and_arguments_are_claims_in_their_own_words():
    debate = read(SQUARE)
    assert (debate.question, debate.briefing) == (
        "What should become of the square?",
        "The council's options",
    )
    assert outline(debate) == {
        PARK: None,
        MARKET: None,
        LINKS: MARKET,
        "Markets are loud [at dawn].": MARKET,
        "Ours would open at nine.": "Markets are loud [at dawn].",
        "Trees would cool the square.": PARK,
        TREES: NEEDS,
        "The square is too hot.": NEEDS,
        "Young trees give no shade.": (TREES, "supports", NEEDS),
        NEEDS: "Trees would cool the square.",
        "Only a park has room for trees.": "Trees would cool the square.",
        "Trees may die.": (NEEDS, "supports", PARK),
    }
    assert positions(debate) == [PARK, MARKET]
    assert [one.label for one in debate.statements[:4]] == ["Park", "Market", None, "Noise"]


def test_what_is_left_out_is_counted():
    assert read(SQUARE).skipped == [
        "Entries of the front matter, such as its author, date and map settings: 1 (from line 1)",
        "Comments: 3 (from line 12)",
        "Files named by @include, which Arena never opens: 1 (from line 24)",
        "Data blocks: 1 (from line 21)",
        "Names of inference rules, whose inferences were kept: 1 (from line 30)",
        "The logical sense of “entails”, “contrary” and “contradictory”, in relations kept: 2 (from line 15)",
        "Headings, and the groups that they make: 1 (from line 10)",
    ]


def test_the_counts_follow_from_those_of_argdowns_own_parser():
    # It reads neither a bare address nor @include.
    text = SQUARE.replace("https://example.org/a_b#1", "someone").replace("@include(other.argdown)\n", "")
    (theirs,), ours = argdown_parser.parse([text]), read(text)
    assert theirs["errors"] == []
    assert len(ours.statements) == len(theirs["statements"]) + len(theirs["arguments"])
    assert len([relation for relation in ours.relations if relation.jointly]) == 4
    assert len(relations(ours)) == len(theirs["relations"]) + 4


@pytest.mark.parametrize(
    ("signs", "relation"),
    [
        ("+ <+", ("B", "supports", "A")),
        ("- <- _ <_", ("B", "contradicts", "A")),
        ("+>", ("A", "supports", "B")),
        ("-> >< _>", ("A", "contradicts", "B")),
    ],
)
def test_every_sign(signs, relation):
    for sign in signs.split():
        assert relations(read(f"<A>\n\t{sign} <B>")) == [relation], sign


def test_a_contrary_runs_both_ways_only_in_strict_mode():
    text = "[A]: A\n  -> [B]: B\n  <- [B]"
    assert len(read(text).relations) == 2
    assert relations(read(STRICT + text)) == [("A", "contradicts", "B")]
    assert "Relations that were already stated: 1 (from line 8)" in read(STRICT + text).skipped


def test_an_inference_uses_the_premises_that_it_names():
    debate = read(
        "(1) A\n(2) B\n-- {uses: [2]} --\n(3) C\n(4) D\n--\n{\n  uses: [1, 3,4]\n}\n--\n(5) E\n  <_ F"
    )
    assert relations(debate) == [
        ("B", "supports", "C"),
        *((premise, "supports", "E") for premise in "ACD"),
        ("F", "contradicts", ("A", "supports", "E")),
    ]
    assert [bool(relation.jointly) for relation in debate.relations] == [False, True, True, True, False]
    assert (texts(debate), positions(debate)) == (list("ABCDEF"), ["E"])


def test_a_premise_that_no_inference_uses_stays_with_its_argument():
    debate = read("<A>\n\n(1) P\n(2) Q\n-- {uses: [1]} --\n(3) C")
    assert outline(debate) == {"A": "C", "P": "A", "Q": "A", "C": None}


def test_a_statement_that_is_too_long_is_refused_with_its_line():
    assert len(read("a" * 20_000).statements) == 1
    with pytest.raises(InvalidInput, match="line 3: This text has 20,001 characters"):
        read("[A]\n\n[A]: " + "a" * 20_001)


def test_an_argument_speaks_by_its_conclusion():
    debate = read("[T]: T\n  + <A>\n\n[C]: C\n  + <A>\n\n<A>\n\n(1) P\n----\n(2) [C]")
    assert relations(debate) == [("P", "supports", "C"), ("C", "supports", "T"), ("A", "supports", "C")]
    assert outline(debate) == {"T": None, "C": "T", "A": "C", "P": "A"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[A]: one\n\n[A]: two\n\n[A]", ["two"]),
        ("[A]: one {isCanonical: true}\n\n[A]: two", ["one"]),
        ("[A]: a\n\n<A>: b", ["a", "b"]),
        ("* a\n* b\n  1. c\n  2. d", ["a", "b", "c", "d"]),
        ("It was in\n2017. Or so\n-- he said.", ["It was in 2017. Or so -- he said."]),
        ("[a link](http://x.org) says [this]: no", ["[a link](http://x.org) says [this]: no"]),
        ("The set {1, 2} and {a: 1} too /* never closed", ["The set {1, 2} and {a: 1} too /* never closed"]),
        ("a\n// between\nb\n{\n  x: {y: 1}\n\n  z: 2\n}\n  + c", ["a b", "c"]),
        ("[a//b]: c :br: \\#1 // d", ["c :br: #1"]),
        ("#\xa0H\n\n[A]:\u3000甲\u3000\n\u3000+\xa0b\xa0c {d: 1}\xa0", ["甲", "b\xa0c"]),
        ("[A]: a\n[B]:\n  b", ["a", "b"]),
        ("===\nmodel: {removeTagsFromText: true}\n===\n\na #x http://b/#c #(y z)", ["a http://b/#c"]),
    ],
)
def test_what_is_text(text, expected):
    assert texts(read(text)) == expected


@pytest.mark.parametrize(
    ("opening", "question"),
    [
        ('// first\n===\ntitle: "A: \\"b\\"" # c\n===', 'A: "b"'),
        ("===\n  title: >-\n    A\n    b\n  author: c\n===", "A b"),
        ("# A\n\n## B", "A"),
        ("# A\n\n# B", None),
    ],
)
def test_the_question(opening, question):
    assert read(f"{opening}\n\nx").question == question


def test_spaces_at_line_ends_change_nothing():
    saved = SQUARE.replace("\n", "  \n")
    assert argdown.recognises(saved)
    assert read(saved) == read(SQUARE)


@pytest.mark.parametrize(
    "text", ["A\n  + b", "[A]: a\n  - b", "a\n\t- <B>: b", "(1) a\n----\n(2) b", "[A]: a\n\n<B>: b", STRICT]
)
def test_argdown_is_known_by_its_structure(text):
    assert argdown.recognises(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A paragraph.\n\nAnother, with [a note]: see above.",
        "[10:02] Ann: hello\n[10:03] Bo: hi\n  +1 to that",
        "[Ann]: hello\n\n[Bo]: hi",
        "<ann>: hello\n<bo>: hi",
        "# Notes\n\n- one\n  - two\n  - [ ] three\n  - [four](http://x.org)",
        'id,comment\n1,"Both:\n  + cheap\n  - slow"',
        "(1) First\n----\nThe end",
        sample("kialo-second.txt"),
        sample("aif-plain.json"),
    ],
    ids=range(10),
)
def test_other_text_is_not_taken_for_argdown(text):
    assert not argdown.recognises(text)


def test_several_problems_are_told_at_once():
    with pytest.raises(InvalidInput) as refusal:
        read("  + a\n\n(1) b\n(2) c\n\nd\n\n----\n\n(1) e\n--\nrule\n(2) f\n----\n  + g\n(3) h")
    assert [line.partition(". ")[0] for line in str(refusal.value).split("\n")] == [
        "d.argdown, line 1: This relation has nothing above it",
        "d.argdown, line 3: These premises have no conclusion",
        "d.argdown, line 8: This inference has no premises",
        "d.argdown, line 11: This inference is never closed",
        "d.argdown, line 15: An inference can only be undercut",
    ]


def test_a_thousand_levels_are_read_and_no_more():
    lines = ["a", *(f"{' ' * level}+ b" for level in range(1, 1001))]
    assert len(read("\n".join(lines[:-1])).statements) == 1000
    for text, line in [("\n".join(lines), 1001), ("a\n" + "{a: " * 1001 + "}" * 1001, 2)]:
        with pytest.raises(InvalidInput, match=f"line {line}: This is nested more than 1,000 levels"):
            read(text)


def test_what_is_written_is_read_back_whole():
    for seed in range(300):
        debate = generated(seed)
        written = argdown.write(debate)
        assert argdown.recognises(written)
        # A relation is written with the statement that answers, so it takes that statement's place.
        places = {one.key: place for place, one in enumerate(debate.statements)}
        debate.relations.sort(
            key=lambda relation: places[oriented(relation.source, relation.kind, relation.target)[0]]
        )
        assert content(read(written)) == content(debate), seed


def drawn(debate):
    """The relations that Argdown has a sign for, between places in the debate."""
    places = {one.key: place for place, one in enumerate(debate.statements)}
    supported = {
        relation.key: places.get(relation.target)
        for relation in debate.relations
        if relation.kind == "supports"
    }
    for relation in debate.relations:
        answer, answered = oriented(relation.source, relation.kind, relation.target)
        attacks = relation.kind in ("contradicts", "challenged_by")
        if answered in places and (attacks or relation.kind == "supports"):
            yield places[answer], "attack" if attacks else "support", places[answered]
        elif attacks and supported.get(answered) is not None:
            yield places[answer], "undercut", supported[answered]


def test_argdowns_own_parser_reads_the_same_texts_and_relations():
    awkward = ImportedDebate(
        "Q?", None, [Statement(str(number), text) for number, text in enumerate(AWKWARD)]
    )
    debates = [awkward, read(SQUARE), ImportedDebate("Nothing said yet?"), *map(generated, range(150))]
    for debate, found in zip(debates, argdown_parser.parse(list(map(argdown.write, debates))), strict=True):
        assert found["errors"] == []
        assert (found["front"].get("title"), found["front"].get("abstract")) == content(debate)[:2]
        theirs = sorted(found["statements"], key=lambda one: int(one[0].split()[0][1:]))
        assert [text for _title, text in theirs] == texts(debate)
        places = {title: place for place, (title, _text) in enumerate(theirs)}
        assert {(places[a], kind, places[b]) for a, kind, b in found["relations"]} == set(drawn(debate))


def test_joint_premises_are_written_as_one_inference():
    (found,) = argdown_parser.parse([argdown.write(read("(1) A\n(2) B\n----\n(3) C"))])
    assert found["arguments"] == [["C1", "C2", "C3"]]


def test_an_edited_export_is_read_as_it_now_stands():
    given = [
        ImportedRelation("1", "b", Link.CHALLENGED_BY, "a"),
        ImportedRelation("2", "a", Link.EXPLAINS, "b"),
    ]
    written = argdown.write(ImportedDebate("Q?", None, [Statement("a", "A"), Statement("b", "B")], given))
    assert relations(read(written.replace("-> [C2]", "+> [C2]\n  - New"))) == [
        ("A", "explains", "B"),
        ("A", "supports", "B"),
        ("New", "contradicts", "A"),
    ]


def test_concealed_text_is_never_written():
    debate = read(SQUARE)
    debate.statements[1] = replace(debate.statements[1], concealed=True)
    written = argdown.write(debate)
    assert MARKET not in written
    assert "Market]" not in written
    assert len(relations(read(written))) == len(relations(debate)) - 3
