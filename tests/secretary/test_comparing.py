import json
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.secretary.comparing import comparer, rules
from arena.secretary.comparing.memo import Memo
from arena.secretary.comparing.statements import describes_its_writer

LINES = Path(__file__).with_name("compared_pairs.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]
TEXTS = [case[key] for case in CASES for key in "ab"]
WORDS = st.sampled_from("tax is not no never does work works I think , ? 税 不 没有 应该 的 了 \n".split(" "))
ANY_TEXT = st.text() | st.lists(WORDS, max_size=5).map(" ".join) | st.lists(WORDS, max_size=5).map("".join)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['a']} | {case['b']}")
def test_what_the_rules_find_in_either_order(case):
    compare = comparer("rules").compare
    assert compare(case["a"], case["b"]) == compare(case["b"], case["a"]) == case["rules_find"]


@pytest.mark.parametrize(
    "text",
    ["I'm between 20 and 25.", "My rent is high", "I don't live in town", "我是护士。", "我的職業是司機"],
)
def test_a_text_that_describes_its_writer(text):
    assert describes_its_writer(text)


@pytest.mark.parametrize(
    "text",
    [
        "I'm all for night buses",
        "I am not in favor of the tax",
        "My view is buses pay",
        "I am a nurse and buses are unsafe",
        "I think buses pay",
        "我是支持夜班车的",
        "我是护士，夜班车不安全",
        "我们是纳税人",
    ],
)
def test_a_view_in_the_first_person_is_no_description_of_its_writer(text):
    assert not describes_its_writer(text)


def assert_the_index_agrees(texts, others):
    indexed, alone = comparer("rules"), comparer("rules")
    places = product(range(len(texts)), range(len(others)))
    found = [(one, other) for one, other in places if alone.compare(others[other], texts[one])]
    assert sorted(indexed.worth_comparing(texts, others)) == found
    return found


def test_the_index_gives_exactly_the_pairs_with_findings():
    assert len(assert_the_index_agrees(TEXTS[::2], TEXTS)) > 100


@given(st.lists(ANY_TEXT, max_size=8), st.lists(ANY_TEXT, max_size=8))
def test_the_index_agrees_on_any_texts(texts, others):
    assert_the_index_agrees(texts, [*others, *texts, "\ud800 tax"])


def test_each_text_is_read_once(monkeypatch):
    read, real = [], rules._read
    monkeypatch.setattr(rules, "_read", lambda text: read.append(text) or real(text))
    secretary = comparer("rules")
    for _again in range(2):
        for one, other in secretary.worth_comparing(TEXTS[:20], TEXTS):
            secretary.compare(TEXTS[one], TEXTS[other])
    assert sorted(read) == sorted(set(TEXTS))


def test_the_memo_forgets_what_was_used_longest_ago():
    worked_out = []
    memo = Memo(worked_out.append, most_texts=2)
    for text in "abacab":
        memo(text)
    assert worked_out == ["a", "b", "c", "b"]


@pytest.mark.parametrize(
    ("text", "one", "other", "finding"),
    [
        ("The tax is {}", "fair", "unfair", "conflict"),
        ("Night buses {} local shops", "help", "harm", "conflict"),
        ("Parking is too {}.", "cheap", "expensive", "conflict"),
        ("The streets are {} at night", "noisy", "quiet", "conflict"),
        ("停车费很{}。", "便宜", "贵", "conflict"),
        ("我{}開放夜班車", "支持", "反對", "conflict"),
        ("{} people need buses", "Old", "Young", None),
        ("Parking can be {}", "cheap", "expensive", None),
        ("Parking is not {}", "cheap", "expensive", None),
        ("If parking is {}, people drive", "cheap", "expensive", None),
        ("{}的房子卖得快", "便宜", "贵", None),
    ],
)
def test_one_opposed_word_conflicts_only_if_both_cannot_be_true(text, one, other, finding):
    assert comparer("rules").compare(text.format(one), text.format(other)) == finding
