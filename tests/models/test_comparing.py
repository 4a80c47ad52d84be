import random
from itertools import product

import pytest

from arena.secretary.comparer import CannotCompare, TooLong
from arena.secretary.comparing import comparer, runtime
from arena.secretary.comparing.models import LEAST_COSINE
from tests.models.cases import CASES, CONFLICT, LONG_ALONE, LONG_TOGETHER, SAME, UNRELATED

TEXTS = sorted({text for case in CASES for text in case[:2]})


@pytest.mark.parametrize(("first", "second", "finding"), CASES)
def test_what_the_models_find_in_either_order(models, first, second, finding):
    assert comparer("rules").compare(first, second) is None
    assert models.compare(first, second) == models.compare(second, first) == finding


def test_what_the_rules_find_is_found_too(models):
    assert models.compare("the tax isnt fair", "The tax is fair!") == "conflict"
    assert models.compare("這個稅很公平", "这个税很公平。") == "same"


def test_no_number_depends_on_what_was_run_before(models):
    def numbers(cases):
        gate, inferrer = models._gate, models._inferrer
        return {case: (gate.vector(case[0]), inferrer.infer(*case[:2])) for case in cases}

    assert numbers(CASES) == numbers(random.Random(1).sample(CASES, len(CASES)))


@pytest.mark.parametrize("block", [3, runtime._BLOCK])
def test_the_gate_in_bulk_passes_exactly_the_pairs_that_pass_alone(models, monkeypatch, block):
    monkeypatch.setattr(runtime, "_BLOCK", block)
    monkeypatch.setattr(models, "_inferred", lambda *_pair: "passed")
    texts, others = TEXTS[::2], TEXTS[::-1]
    places = list(product(range(len(texts)), range(len(others))))
    alone = [(row, column) for row, column in places if models.compare(texts[row], others[column])]
    models.forget()
    assert sorted(models.worth_comparing(texts, others)) == alone
    assert len(texts) < len(alone) < len(places)


def test_a_pair_exactly_at_the_cut_passes_in_bulk(models):
    gate = models._gate
    vectors = [gate.vector(text) for text in TEXTS]
    for place, vector in enumerate(vectors):
        assert (0, place) in gate.close_pairs(vectors, vectors, gate.cosine(vectors[0], vector))


def test_nothing_passes_the_gate_when_a_side_has_no_statement(models):
    for none in ([], ["Why?", ""]):
        assert [*models.worth_comparing(none, TEXTS), *models.worth_comparing(TEXTS, none)] == []


def test_each_text_is_embedded_once_and_unrelated_pairs_are_not_inferred(models, monkeypatch):
    embedded, real = [], models._gate.vector
    assert models._gate.cosine(*map(real, UNRELATED)) < LEAST_COSINE
    monkeypatch.setattr(models._gate, "vector", lambda text: embedded.append(text) or real(text))
    monkeypatch.setattr(models._inferrer, "infer", lambda *_pair: pytest.fail("It was inferred."))
    models.forget()
    assert list(models.worth_comparing(UNRELATED, UNRELATED)) == [(0, 0), (1, 1)]
    assert models.compare(*UNRELATED) is None
    assert embedded == list(UNRELATED)


@pytest.mark.parametrize("pair", [LONG_TOGETHER, (LONG_ALONE, CONFLICT[1]), (UNRELATED[1], LONG_ALONE)])
def test_too_long_is_not_compared_and_the_gate_does_not_hide_it(models, pair):
    assert list(models.worth_comparing(pair[:1], pair[1:])) == [(0, 0)]
    with pytest.raises(TooLong):
        models.compare(*pair)
    assert models.compare(*SAME) == "same"


def test_half_a_character_is_not_compared(models):
    with pytest.raises(CannotCompare, match="half of a Unicode character"):
        models.compare("Night buses \ud800 are safe.", CONFLICT[0])
