import pytest

from arena.errors import InvalidInput
from arena.features.reading import search
from tests.helpers import head, ids, reword, say

TEXTS = [
    "夜间公交太贵",
    "交公粮是旧事",
    "用iPhone买票",
    "Fares rose 50% overnight",
    "Fares rose 500 pence",
    "See bus_stop",
    "See busXstop",
    "Straße café 🚌",
]
FOUND = {
    "公交": [0],
    "交": [0, 1],
    "贵": [0],
    "夜间公交": [0],
    "公交 夜间": [0],
    "公交粮": [],
    "iphone": [2],
    "用ＩＰＨＯＮＥ买": [2],
    "票": [2],
    "FARE": [3, 4],
    "50%": [3],
    "%": [3],
    "_": [5],
    "bus_stop": [5],
    "f%s": [],
    "*": [],
    "\\": [],
    "' OR 1=1 --": [],
    "strasse": [7],
    "cafe\u0301": [7],
    "🚌": [7],
}


def test_search_finds_exactly_the_claims_that_hold_the_words(ann, debate):
    claims = [say(ann, debate, text) for text in TEXTS]
    say(ann, ann.ask("Elsewhere?"), TEXTS[0])
    found = {words: sorted(map(claims.index, ids(ann.search(debate, words).claims))) for words in FOUND}
    assert found == FOUND


def test_only_present_wordings_match_on_any_branch(ann, debate):
    claim = say(ann, debate, "Buses are late")
    base = head(ann, claim)
    reword(ann, claim, "Trams are late")
    ann.revise(claim, "Taxis are late", base=base)
    found = [ids(ann.search(debate, words).claims) for words in ("buses", "trams", "taxis", "trams taxis")]
    assert found == [[], [claim], [claim], []]


@pytest.mark.parametrize("words", ["", "  ", "\u093e"])
def test_an_empty_search_is_refused_rather_than_finding_nothing(words, ann, debate):
    with pytest.raises(InvalidInput):
        ann.search(debate, words)


@pytest.mark.parametrize(("words", "expected"), [("bus tram", 1), ("bus us", 0), ("bus", 5), ("us", 3)])
def test_a_common_word_still_has_to_be_there(monkeypatch, ann, debate, words, expected):
    monkeypatch.setattr(search, "_RARE", 2)
    for text in ["A bus"] * 4 + ["A bus or tram", "A tram"] + ["For us"] * 3:
        say(ann, debate, text)
    assert len(ann.search(debate, words).claims) == expected
