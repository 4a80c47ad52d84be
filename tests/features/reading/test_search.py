from random import Random

import pytest

from arena.core.terms import terms_of
from arena.errors import InvalidInput
from arena.features.reading import candidates, search
from arena.features.reading.matching import is_named, phrases_of
from arena.features.reading.posts import found_posts
from tests.helpers import accept, head, ids, publish, reword, say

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


# A text, the queries that find it, and some that do not.
SPELLINGS = [
    ("The café by the station closes too early", "cafe|CAFÉ|cafè|ｃａｆｅ|caf|«cafe»", "afe|cafes"),
    ("The children’s library should stay open", "children's|children´s|childrenʼs|childrens|child", ""),
    ("Our children should walk", "", "children's|childrens"),
    ("We don't like Hawaiʻi", "don’t|dont|don`t|hawaii|hawai'i", "don'ts"),
    ("The womenʼs pool is cold", "women's|women’s|womens", ""),
    (
        "Night buses are safer than walking",
        '"night buses"|“night buses”|buses?|(night, buses)|night-buses|night—walking|#buses|+buses|buses*'
        "|'buses'|buses ...|night & buses|night/walking|night+walking|❝buses❞",
        "buses-night|?",
    ),
    ("圖書館應該延長開放時間", "图书馆|圖书館|《图书馆》|开放，图书馆？|馆|「延长」", "图馆|书图"),
    ("公园里的群众太多", "公園|公園裡|公園裏|羣衆", ""),
    ("業餘球場不乾淨", "业余|干净|业余+球场", ""),
    ("瀋陽的LGBTQ+群体很凶", "沈阳|LGBTQ+|lgbtq+群體|兇", ""),
    ("Łódź and Tromsø need a Straße", "lodz|tromso|strasse|ŁÓDŹ|straße", ""),
    ("Malmo has an oeuvre by Cæsar", "Malmö|œuvre|caesar|ca", ""),
    ("Nguyễn lives in Sa\u0303o Paulo", "nguyen|nguyên|sao|são", ""),
    ("İstanbul is wide", "istanbul|İstanbul|ISTANBUL", ""),
    ("Ещё один автобус в Αθήνα", "еще|αθηνα", ""),
    ("مَدْرَسَة أحمد", "مدرسة|مَدْرَسَة|احمد", ""),
    ("Teach C++ and F# first", "c++|C++?|f#|(c++)", "c#|f++"),
    ("Cars fill the U.S. by 2020–2030", "u.s.|U.S|2020-2030|2020‑2030", "c++|f#|u.k."),
    ("Send an e-mail on the 10,000 fares of 3.5 pence", "email|e–mail|10000|10,000|3.5", "35|3.50"),
    ("Email is slow", "e-mail", ""),
    ("The café-bar in Xi’an has Wi‑Fi since Covid-19", "cafebar|xian|wifi|WiFi|covid19", "barin|fiwi"),
    ("A Ph.D. costs less in the U.K. than in the U.S.A.", "phd|uk|usa", "usb"),
    ("I ❤\ufe0f trams", "❤|❤\ufe0f", ""),
]


@pytest.mark.parametrize("rare", [0, candidates.RARE], ids=["settled by the index", "settled by the text"])
def test_spelling_and_punctuation_make_no_difference(monkeypatch, ann, debate, rare):
    monkeypatch.setattr(search, "RARE", rare)
    claims = [say(ann, debate, text) for text, *_queries in SPELLINGS]
    wrong = [
        (words, text)
        for claim, (text, finding, missing) in zip(claims, SPELLINGS, strict=True)
        for queries, expected in ((finding, True), (missing, False))
        for words in filter(None, queries.split("|"))
        if (claim in ids(ann.search(debate, words).claims)) != expected
    ]
    assert wrong == []


@pytest.mark.sqlite_only
def test_any_word_copied_from_a_text_finds_it(ann, debate):
    random, characters = Random(1), "abséøæßİʼ’´-.,&#+%13圖图書・ﬁ½ёйأكकि्ก่が한🚌\u064e\u0301\u00ad\u200d"
    words = ["".join(random.choices(characters, k=random.randint(1, 6))) for _ in range(200)]
    draft = ann.submit(debate, " ".join(words), kind="evidence")
    claim, words = publish(ann, draft), [word for word in words[1:-1] if any(map(str.isalnum, word))]
    assert [word for word in words if ids(ann.search(debate, word).claims) != [claim]] == []


def test_the_index_has_the_terms_that_every_release_wrote():
    """Search has no migration, so an old store is searched as well as a new one only while this holds."""
    assert terms_of("Café’s ＢＵＳ-Straße 圖書館") == {
        "café",
        "’",
        "s",
        "bus",
        "-",
        "strasse",
        "圖書",
        "書館",
        "館",
    }


@pytest.mark.parametrize("rare", [0, candidates.RARE])
def test_no_spelling_finds_concealed_erased_sealed_or_reworded_words(monkeypatch, host, ann, debate, rare):
    monkeypatch.setattr(search, "RARE", rare)
    text = "The café isn’t open 圖書館"
    shown, concealed, erased, reworded = (say(ann, debate, text) for _ in range(4))
    host.erase(erased, "Law")
    host.conceal(concealed, "Abuse")
    reword(ann, reworded, "The bar is shut")
    host.open_round(debate)
    accept(ann, ann.submit(debate, text))
    for words in ("cafe", "isnt", "图书"):
        assert ids(host.search(debate, words).claims) == [shown]
        assert list(found_posts(host, debate, words=words).matched) == [shown]


def test_a_name_is_found_by_the_same_rules(arena, ann, debate):
    zoe, chen = (say(arena.participant(name), debate, "Run them") for name in ("Zoë O’Brien", "陳國華"))
    expected = {
        "zoe": [zoe],
        '"o\'brien"': [zoe],
        "obrien, zoe": [zoe],
        "陈国华": [chen],
        "zo": [],
        "华": [],
        "?": [],
    }
    found = {name: list(found_posts(ann, debate, words=name).matched) for name in expected}
    assert found == expected


def test_the_mark_on_an_imported_name_is_not_searched():
    found = [is_named("[imported] Bo Lind", phrases_of(words)) for words in ("lind", "imported")]
    assert found == [True, False]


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
    monkeypatch.setattr(candidates, "RARE", 2)
    for text in ["A bus"] * 4 + ["A bus or tram", "A tram"] + ["For us"] * 3:
        say(ann, debate, text)
    assert len(ann.search(debate, words).claims) == expected
