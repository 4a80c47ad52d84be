"""Abbreviations, addresses and list markers, and the limit on pieces."""

import pytest

from arena.secretary import MOST_PIECES, split


def pieces(text: str) -> list[str]:
    return [text[slice(*piece.span)] for piece in split(text).pieces]


def test_no_cut_follows_a_title() -> None:
    titles = (
        "Cllr Supt Ald Cr Coun Amb Atty Gov Sec Min Insp Det Const Maj Adm Brig Cdr Cmdr Cpl Pte Pvt Cdre Sqn"
        " Fr Revd Msgr Bp Ven Br Sr Assoc Asst Drs Eng Mx Mme Sra Cde Dy Archbp"
    )
    for title in titles.split():
        text = f"{title}. Okafor opposed the plan. We asked {title}. Moss about it."
        assert pieces(text) == [f"{title}. Okafor opposed the plan", f"We asked {title}. Moss about it"]


@pytest.mark.parametrize(
    "sentence",
    [
        "Rt. Hon. Lee met Lt. Cdr. Moss",
        "Lt.-Col. Moss met ex-Gov. Lee",
        "cllr. okafor opposed the plan",
        "We wrote to Dra. Okafor about the thefts",
        "The plan from Pharm. Harris ignores cyclists",
        "Comr. Lim opposed the plan",
        "I think Ust. Gomez is right",
        "Each bin holds 5 kg. of waste",
        "The hall has 900 sq. ft. of floor",
        "The walk takes 20 min. each way",
        "The kerb is 6 in. higher than the road",
        "The wall is 3m. high",
        "The site is 5 sq. mi. of bog",
        "The flat is 40 sqm. in all",
        "It needs 2 hect. of land",
        "It was 30 deg. C in the room",
        "The mgmt. refuses to pay",
        "They put up a 10 ft. Christmas tree",
        "The baby weighed 7 lb. 3 oz. at birth",
        "Add 2 tbsp. (30 ml.) of oil",
        "The No. 5 bus costs approx. 3 pounds",
        "It opens on Sat. 5 Mar. at noon",
        "It shuts from Sept. 3 to Oct. 9",
        "The max. speed is too high",
        "He lives in Apt. 4 of Bldg. 7",
        "The map is at https://example.org/wiki/St._Mary's_(hall),but_not_here",
        "The map is at https://example.org/wiki/Zürich’s.The_end;it_is_old",
        "地图在 https://example.org/wiki/有轨电车?页=路太窄.车太多",
        "地图在https://例子.中国/因为路窄所以车多",
    ],
)
def test_one_sentence_stays_whole(sentence: str) -> None:
    assert pieces(f"{sentence}. The roof leaks.") == [sentence, "The roof leaks"]


@pytest.mark.parametrize(
    "first",
    ["The bin holds 5 kg", "The wall is 3 ft", "The walk takes 20 min", "The road is 40 m", "Nobody came in"],
)
@pytest.mark.parametrize("second", ["Buses are late", "we need a van"])
def test_a_sentence_can_end_in_a_unit(first: str, second: str) -> None:
    assert pieces(f"{first}. {second}.") == [first, second]


@pytest.mark.parametrize(
    "text",
    [
        "I live in Rome. Traffic is awful",
        "I live in Rome. Ban cars from the centre",
        "I live in Rome. What a mess",
        "We hosted the World Cup. Big mistake",
    ],
)
def test_a_sentence_can_end_in_a_short_name(text: str) -> None:
    assert pieces(text) == text.split(". ")


def test_a_sentence_can_end_in_etc() -> None:
    first, second = "We need pens, paper, etc.", "Teachers buy ink, glue, etc. for us"
    assert pieces(f"{first} {second}") == [first, second]


def test_an_address_ends_at_chinese_punctuation() -> None:
    first = "数据在 https://example.org/wiki/有轨电车"
    assert pieces(f"{first}。路太窄了。") == pieces(f"{first}；路太窄了。") == [first, "路太窄了"]


MARKERS = (
    "\uf0b7\t|o\t,\uf0a7 |\uf0d8,o |o ,§\t|Ø\t,- |– ,-|-,− |— ,* |+ ,•|◦ ,➢ |✓ ,🔹 |▪\ufe0f "
    ",1. |2. ,1.|2.,1) |2) "
    ",(1) |(2) ,(a) |(b) ,a) |b) ,a. |b. ,A. |B. ,A) |B) ,i. |ii. ,(iv) |(v) ,I. |II. ,1.1\t|1.2. ,[1] |[2] "
    ",①|② ,⑴|❷,一、|十一、"
    ",第一、|第二、,- 1. |- 2. ,（一）|（二）,（1）|2）,1、|2、,１．|２．,甲、|乙、,1️⃣ |2️⃣ ,  - |\t\t- "
    ",- [ ] |- [x] ,1: |2: ,1：|2：,1，|2，,1/ |2/ ,1\t|2\t,*|*,✅ |✅ ,👉|👉,a.|b."
    ",2.1 |2.2 ,#1 |#2: ,1a. |1b) ,1- |2- ,-> |» ,⭐|⭐,1）、|2）、,一，|二，"
    ",\u200e1.\u2060 \u2060|\ufeff•\u2060  \u2060"
)


@pytest.mark.parametrize("line", ["2.{} 亿人每天坐公交。", "1.{} Million people ride the bus."])
def test_amounts_that_count_up_are_no_list(line: str) -> None:
    text = f"{line.format(1)}\n{line.format(2)}"
    assert split(text).pieces[0].span[0] == 0


@pytest.mark.parametrize("items", [("The hall is too small", "The roof leaks"), ("礼堂太小了", "屋顶漏水了")])
def test_a_list_marker_is_in_no_piece(items: tuple[str, str]) -> None:
    pairs = (pair.split("|") for pair in MARKERS.split(","))
    texts = [f"{first}{items[0]}\r\n{second}{items[1]}" for first, second in pairs]
    assert [text for text in texts if pieces(text) != list(items)] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("①礼堂太小了。②屋顶漏水了。", ["礼堂太小了", "屋顶漏水了"]),
        ("一、礼堂太小了；二、屋顶漏水了。", ["礼堂太小了", "屋顶漏水了"]),
        ("(a) The hall is small; (b) the roof leaks.", ["The hall is small", "the roof leaks"]),
        ("1. The hall is small. 2. The roof leaks.", ["The hall is small", "The roof leaks"]),
        ("1 - The hall is small\n2 - The roof leaks", ["The hall is small", "The roof leaks"]),
        ("a. The hall is small", ["The hall is small"]),
        ("A. Okafor opposed it\nJ. Moss backed it", ["A. Okafor opposed it", "J. Moss backed it"]),
        ("-5 is too cold\n3.5 million people live here", ["-5 is too cold", "3.5 million people live here"]),
        ("一、二年级的学生太累了。1、2号线太挤了。", ["一、二年级的学生太累了", "1、2号线太挤了"]),
        ("5、6点的车太挤了\n3、4个人住一间太挤了", ["5、6点的车太挤了", "3、4个人住一间太挤了"]),
        ("1、5号线太挤了\n2、3号线太慢了", ["5号线太挤了", "3号线太慢了"]),
        ("1.5 小时太长了\n1.2 小时也太长了", ["1.5 小时太长了", "1.2 小时也太长了"]),
        ("1-Day passes are dear\n2-Day passes are not", ["1-Day passes are dear", "2-Day passes are not"]),
        ("#1 Bus is late\n#7 Bus is full", ["#1 Bus is late", "#7 Bus is full"]),
        ("o the hall is small\no the roof leaks", ["the hall is small", "the roof leaks"]),
        ("✅ Buses are cheap\n❌ Trams are dear", ["✅ Buses are cheap", "❌ Trams are dear"]),
        ("*All* buses are late\n*No* tram is late", ["*All* buses are late", "*No* tram is late"]),
    ],
)
def test_markers_are_told_from_words(text: str, expected: list[str]) -> None:
    assert pieces(text) == expected


@pytest.mark.parametrize(
    "text",
    ["(s)he should pay", "-ve feedback is ignored", "○○小学太远了", "①和②都太贵了", "(a) or (b) will do"],
)
def test_a_sentence_keeps_a_start_that_looks_like_a_marker(text: str) -> None:
    assert pieces(text) == [text]


def test_a_text_with_just_enough_room_is_cut_everywhere() -> None:
    found = split("路窄。" * MOST_PIECES)
    assert [cut.reason for cut in found.cuts] == ["sentence"] * (MOST_PIECES - 1)


def test_past_the_limit_the_rest_is_whole_with_its_connectives_and_no_link() -> None:
    rest = "Because it rained, we left. So the hall was empty"
    text = "Buses are late. " * (MOST_PIECES - 2) + rest + "."
    found = split(text)
    assert pieces(text) == ["Buses are late"] * (MOST_PIECES - 2) + [rest]
    assert (found.cuts[-1].reason, found.links) == ("limit", ())


def test_the_commas_that_are_weighed_are_limited_in_a_whole_post() -> None:
    listing, last = "We need " + "pens, " * 90 + "ink. ", "Buses are late, so we walk"
    assert pieces(listing + last)[-1] == "we walk"
    assert pieces(listing * 20 + last)[-1] == last


@pytest.mark.parametrize("unit", ["路太窄了；", "好。"])
def test_too_many_clauses_or_scraps_stay_whole(unit: str) -> None:
    assert pieces(unit * 1_000) == [(unit * 1_000)[:-1]]
