"""The grouper on its own."""

import json
import random

import pytest

from arena.secretary.grouping import written
from arena.secretary.grouping.loading import grouper
from arena.secretary.grouping.organising import suggest
from arena.secretary.lexicon.scripts import SIMPLIFIED
from arena.secretary.subjects import in_similar_words
from tests.cli.running import inside
from tests.features.themes.texts import CHINESE, QUESTION, SUBJECTS, TEXTS

TRADITIONAL = str.maketrans({simple: old for old, simple in SIMPLIFIED.items() if simple in "车学费师场类"})
IN_TRADITIONAL = {k.translate(TRADITIONAL): [t.translate(TRADITIONAL) for t in v] for k, v in CHINESE.items()}


def themes_of(texts, question=QUESTION):
    return {
        written([texts[first.text][slice(*first.span)] for first, *_more in each.name]): {
            texts[place] for place in (*each.examples, *each.filed)
        }
        for each in suggest(grouper(), question, texts)
    }


@pytest.mark.parametrize("subjects", [SUBJECTS, CHINESE, IN_TRADITIONAL], ids=["en", "zh", "zh-Hant"])
def test_no_theme_mixes_subjects_and_each_is_named_in_its_own_words(subjects):
    found = themes_of([text for texts in subjects.values() for text in texts])
    assert len(found) >= 2
    for name, texts in found.items():
        assert any(texts <= set(own) for own in subjects.values()), (name, texts)
        for phrase in name.replace("、", ", ").lower().split(", "):
            assert sum(phrase.rstrip("s") in text.lower() for text in texts) >= 3, name


@pytest.mark.parametrize("seed", range(3))
def test_order_and_copies_change_nothing(seed):
    chance = random.Random(seed)
    texts = [*TEXTS, *[chance.choice(TEXTS)] * 30]
    chance.shuffle(texts)
    assert themes_of(texts) == themes_of(TEXTS)


def test_a_name_is_never_a_verdict():
    found = themes_of(
        [f"{text}, a disaster and a terrible mistake" if "river" in text else text for text in TEXTS]
    )
    assert any("river" in name for name in found)
    assert not [name for name in found for word in ("disaster", "terrible", "mistake") if word in name]


@pytest.mark.parametrize(
    "texts", [TEXTS[:19], TEXTS[:1] * 40, ["🙂" * n for n in range(1, 30)], [f"{n}" for n in range(30)]]
)
def test_too_few_or_wordless_texts_give_no_theme(texts):
    assert themes_of(texts) == {}


def test_a_text_is_filed_by_itself_and_one_that_fits_nowhere_is_not():
    themes = list(SUBJECTS.values())
    new = [
        "Nowhere to park my car",
        "Our teachers deserve better",
        "The water is full of dead fish",
        "Bananas",
        "?",
    ]
    assert grouper().file(QUESTION, themes, new) == [0, 1, 2, None, None]
    assert [grouper().file(QUESTION, themes, [text])[0] for text in new] == [0, 1, 2, None, None]


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("Night buses are safe", "The night bus is not safe", True),
        ("夜班车很安全", "夜班車不安全", True),
        ("Night buses are safe", "Buses are late", False),
        ("Mill Street needs trees", "Mill Street is noisy", False),
        ("I think that we should", "I think that we should not", False),
    ],
)
def test_similar_words(first, second, alike):
    assert in_similar_words(first, second) is in_similar_words(second, first) is alike


def test_the_command_keeps_given_themes_and_files_the_rest_by_them():
    given = {texts[0]: name for name, texts in SUBJECTS.items()}
    rows = [{"id": text, "text": text, "theme": given.get(text)} for text in TEXTS]
    ran = inside("group", "--jsonl", stdin="".join(json.dumps(row) + "\n" for row in rows))
    found = {row["id"]: row["theme"] for row in map(json.loads, ran.out.splitlines())}
    assert list(found) == TEXTS and given.items() <= found.items()
    assert all([found[text] for text in texts].count(name) > 5 for name, texts in SUBJECTS.items())
    assert "theme" in inside("group", "--jsonl", stdin='{"id": 1, "text": "A", "theme": 2}').err
