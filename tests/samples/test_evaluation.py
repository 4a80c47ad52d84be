import json

import pytest

from arena.api import to_json
from arena.errors import InvalidInput
from arena.samples.boundaries import boundaries
from arena.samples.evaluation import evaluate
from arena.samples.reading import MODEL_LABELLED, checked_sample

TWO = {"text": "Rents rose. People left.", "units": [[0, 11], [12, 24]]}


def evaluated(*rows, labelled_by=None):
    return to_json(evaluate([checked_sample(row) for row in rows], labelled_by))


def sizes(found):
    return {key: group["samples"] for key, group in found.items() if type(group) is dict and "note" in group}


def fractions(figures):
    return [(figure.get("numerator"), figure.get("denominator")) for figure in figures.values()]


@pytest.mark.parametrize(
    ("text", "starts", "everywhere", "inside"),
    [
        ("We left because it rained", [0, 7], {16}, {16}),
        ("We left because it rained", [0, 8], {16}, {16}),
        ("We left because it rained", [16, 0, 8], {16}, {16}),
        ("It rained. As a result, we left", [0, 11], {24}, set()),
        ("It rained\nwe left", [0, 10], {10}, set()),
        ("It rained, some left", [0, 11], {11}, {11}),
        ("下雨了，但是我们没走", [0, 4], {6}, {6}),
        ("车少人多", [0, 2], {2}, {2}),
        ("But, we left !", [0, 5, 13], set(), set()),
        ("1. We left", [3], set(), set()),
    ],
)
def test_what_a_boundary_is(text, starts, everywhere, inside):
    found = boundaries(text, [(start, start + 1) for start in starts])
    assert (found.everywhere, found.inside_sentences) == (everywhere, inside)


def test_figures_are_summed_over_texts():
    missed = {"text": "Night buses run late", "units": [[0, 5], [6, 11], [12, 20]]}
    extra = {"text": "Taxis are dear, so people walk home.", "units": [[0, 36]]}
    group = evaluated(TWO, missed, extra)["not_stated"]
    assert group["same_count"] == {"numerator": 1, "denominator": 3}
    assert fractions(group["all_boundaries"]) == [(1, 2), (1, 3), (2, 5)]
    assert fractions(group["inside_sentences"]) == [(0, 1), (0, 2), (0, 3)]


def test_no_boundary_on_either_side_is_neither_zero_nor_full_agreement():
    figures = evaluated(TWO)["not_stated"]["inside_sentences"]
    assert [list(figure) for figure in figures.values()] == [["cannot_compute"]] * 3


@pytest.mark.parametrize(
    ("flag", "filled"), [(None, {"not_stated": 1}), ("human", {"human": 2}), ("model", {"model": 2})]
)
def test_labellers_are_never_pooled_and_the_flag_only_fills_in(flag, filled):
    found = evaluated(
        TWO,
        {**TWO, "labelled_by": "human"},
        {**TWO, "labelled_by": "model", "origin": {"cuts": "corrected"}},
        *[{**TWO, "labelled_by": "author", "origin": {"cuts": "confirmed"}}] * 3,
        *[{**TWO, "labelled_by": "author", "origin": {"cuts": "corrected"}}] * 2,
        {**TWO, "labelled_by": "author", "origin": "a workshop"},
        {"text": "Rents rose.", "labelled_by": "nobody"},
        {"text": "Rents rose."},
        labelled_by=flag,
    )
    stated = {"human": 1, "model": 1, "author_accepted": 3, "author_corrected": 2, "author_unspecified": 1}
    assert sizes(found) == stated | filled
    assert (found["samples"], found["unlabelled"]) == (11, 2)
    assert "by construction" in found["author_accepted"]["note"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"labelled_by": "nobody"}, "nobody labelled it"),
        ({"labelled_by": "nobody", "units": [], "links": [{"from": 0, "to": 1}]}, "nobody labelled it"),
        ({"labelled_by": "human", "units": []}, "has no “units”"),
        ({"labelled_by": "Model"}, "not one of"),
        ({"labelled_by": ["model"]}, "not one of"),
        ({"labeled_by": "model"}, "as “labelled_by”"),
        ({"Labelled By": "model"}, "as “labelled_by”"),
        ({"units": [0, 11]}, "pairs of whole numbers"),
        ({"units": [["0", "11"]]}, "pairs of whole numbers"),
        ({"units": [[False, True]]}, "pairs of whole numbers"),
        ({"units": ""}, "pairs of whole numbers"),
        ({"units": [[0, 25]]}, "24 code points"),
        ({"units": [[-1, 4]]}, "outside its text"),
        ({"units": [[4, 4]]}, "is empty"),
        ({"units": [[10, 24], [0, 11]]}, "overlap"),
    ],
)
def test_a_doubtful_line_is_refused_with_its_cause(change, cause):
    with pytest.raises(InvalidInput, match=cause):
        checked_sample(TWO | change)


def rows_of(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_the_shipped_labels_are_a_models_whatever_the_flag_says():
    rows = rows_of(MODEL_LABELLED)
    assert sizes(evaluated(*rows, labelled_by="human")) == {"model": 80}
    assert sorted(row["lang"] for row in rows) == ["en"] * 40 + ["zh"] * 40
    assert len({row["id"] for row in rows}) == len({row["text"] for row in rows}) == 80
    for row in rows:
        for link in row["links"]:
            assert len({link["from"], link["to"]} & set(range(len(row["units"])))) == 2


def test_the_texts_for_people_to_label_have_no_labels():
    rows = rows_of(MODEL_LABELLED.with_name("unlabelled.jsonl"))
    assert {tuple(row) for row in rows} == {("id", "lang", "text", "labelled_by", "origin")}
    found = evaluated(*rows, labelled_by="human")
    assert (found["unlabelled"], sizes(found)) == (12, {})
