import json

import pytest

from arena.errors import InvalidInput
from arena.samples.meaning import checked_case, is_kept

TEXT = {"id": 1, "text": "Rents rose, so people left."}
HALVES = ["Rents rose", "people left"]


@pytest.mark.parametrize(
    ("labels", "kept"),
    [
        ({"together": HALVES}, True),
        ({"together": ["rose, so people"]}, False),
        ({"apart": [HALVES]}, True),
        ({"apart": [["Rents", "rose"]]}, False),
        ({"apart": [["Rents", "so"]]}, False),
        ({"causes": [HALVES]}, True),
        ({"causes": [HALVES[::-1]]}, False),
        ({"causes": []}, False),
    ],
)
def test_what_keeps_a_case(labels, kept):
    assert is_kept(checked_case(TEXT | labels)) is kept


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ({"together": ["Wages"]}, "does not hold"),
        ({"together": "Rents"}, "must list"),
        ({"together": [""]}, "must list"),
        ({"apart": [["Rents"]]}, "must list"),
        ({"causes": 3}, "must list"),
        ({"together": [], "causes": None}, "asks for nothing"),
        ({"together": HALVES, "labelled_by": "nobody"}, "nobody labelled"),
    ],
)
def test_a_malformed_case_is_refused(labels, cause):
    with pytest.raises(InvalidInput, match=cause):
        checked_case(TEXT | labels)


def test_cases_are_counted_by_labeller_and_kind(run, sample_file):
    kept = {"text": TEXT["text"], "kind": "cause", "apart": [HALVES], "labelled_by": "model"}
    path = sample_file(kept, kept | {"kind": "other", "causes": []}, kept | {"labelled_by": "human"})
    found = json.loads(run("evaluate", path, "--json")[1])
    assert found["model"]["kept"] == {"numerator": 1, "denominator": 2}
    assert found["model"]["kinds"]["other"] == {"numerator": 0, "denominator": 1}
    assert found["model"]["not_kept"] == ["1"]
    assert found["human"]["kept"] == {"numerator": 1, "denominator": 1}
    assert list(found["not_stated"]) == ["cannot_compute"]
    assert "Meaning cases kept: 1 of 2 (50.0%)" in run("evaluate", path)[1]


def test_cases_are_not_mixed_with_other_samples(run, sample_file):
    path = sample_file(TEXT | {"apart": [HALVES]}, TEXT | {"units": [[0, 10]]})
    status, shown, complaint = run("evaluate", path)
    assert (status, shown) == (1, "")
    assert "one kind at a time" in complaint
