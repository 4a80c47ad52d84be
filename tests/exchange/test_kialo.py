import pytest

from arena.errors import InvalidInput
from arena.exchange import kialo
from tests.exchange.imported_debates import outline, positions, relations, sample, texts

FIRST, SECOND = sample("kialo-first.txt"), sample("kialo-second.txt")


def read(claims):
    return kialo.read(f"Discussion Title: Q?\n\n{claims}", "k.txt")


def test_the_first_layout_keeps_links_lines_and_lists():
    debate = kialo.read(FIRST, "k.txt")
    assert debate.question == "Should the square lose its cars (for good)?"
    assert texts(debate) == [
        "The square should be closed to cars.",
        "Cafés could use the space [in summer].",
        "Deliveries need the road.",
        "Vans come [twice a day](https://example.org/vans_(daily)?a=1#b).",
        "Two groups would suffer:\n1. people who cannot walk far\n2. 市场的摊贩",
        "The square should stay as it is.",
        "Vans could come at dawn.",
    ]
    assert positions(debate) == ["The square should be closed to cars.", "The square should stay as it is."]
    assert (len(debate.relations), debate.skipped) == (7, [])


def test_a_reference_is_a_second_relation_to_one_claim():
    debate = read(
        "1. T\n1.1. Pro: -> See 1.3.\n1.2. Con: A\n1.2.1. Pro: -> See 1.1.\n1.2.1.1. Con: B\n1.3. Con: C"
    )
    assert outline(debate) == {"T": None, "A": "T", "B": "C", "C": "T"}
    assert relations(debate) == [
        ("C", "supports", "T"),
        ("A", "contradicts", "T"),
        ("C", "supports", "A"),
        ("B", "contradicts", "C"),
        ("C", "contradicts", "T"),
    ]


def test_the_second_layout_has_a_question_theses_and_sources():
    debate = kialo.read(SECOND, "k.txt")
    assert debate.question == "What should become of the square?"
    assert outline(debate) == {
        "It should be a park.": None,
        "Trees cool a street [1].\nSo does water [2].": "It should be a park.",
        "It should be a market.": None,
        "The town has no market.": "It should be a market.",
        "Markets are noisy.": "It should be a market.",
    }
    assert positions(debate) == ["It should be a park.", "It should be a market."]
    assert ("The town has no market.", "contradicts", "It should be a park.") in relations(debate)
    assert debate.briefing == SECOND[SECOND.index("Sources:") :].strip()
    assert debate.skipped == ["Links to other Kialo discussions, whose claims were kept: 1 (from line 23)"]


def test_a_translated_export_reads_the_same():
    german = SECOND
    for english, word in [
        ("Discussion Name", "Name der Diskussion"),
        ("Question", "Frage"),
        ("Con", "Contra"),
    ]:
        german = german.replace(f"{english}:", f"{word}:")
    german = german.replace("Thesis:", "These:").replace("Sources:", "Quellen:").replace("See 1", "Siehe 1")
    debate, expected = kialo.read(german, "k.txt"), kialo.read(SECOND, "k.txt")
    assert kialo.recognises(german)
    assert (debate.question, debate.statements) == (expected.question, expected.statements)


def test_no_break_spaces_hide_no_structure():
    debate = kialo.read(SECOND.replace(" ", "\xa0"), "k.txt")
    assert debate.question == "What should become of the square?".replace(" ", "\xa0")
    assert (len(debate.relations), texts(debate)[-1]) == (4, "Markets\xa0are\xa0noisy.")


def test_theses_without_labels_under_a_question():
    debate = read("1. Q?\n1.1. A\n1.1.1. Pro: B\n1.2. C")
    assert (positions(debate), relations(debate)) == (["A", "C"], [("B", "supports", "A")])


def test_sources_that_do_not_fit_are_counted():
    sources = "".join(f'[{n}] https://example.org/{n:070}\n"A quotation."\n' for n in range(100, 400))
    debate = read(f"1. T [100]\n\nSources:\n{sources}")
    assert len(debate.briefing) <= 20_000
    assert debate.briefing.count("https://") == 206
    assert debate.skipped == [
        "Lines quoted from sources, for which the briefing has no room: 300 (from line 5)",
        "Sources for which the briefing has no room: 94 (from line 5)",
    ]


def test_ratings_are_left_out_and_listed():
    debate = read(
        "1. T\nVeracity: 2.5\n1.1. Pro (Impact: 3): A\n1.2. Con: B [Impact: 1.5, Votes: 4]\nVotes 2020"
    )
    assert texts(debate) == ["T", "A", "B\nVotes 2020"]
    assert debate.skipped == ["Scores and ratings of claims: 3 (from line 4)"]


@pytest.mark.parametrize("text", [FIRST, SECOND])
@pytest.mark.parametrize("newline", ["  \n", "\t\n"])
def test_spaces_at_line_ends_change_nothing(text, newline):
    saved = text.replace("\n", newline)
    assert kialo.recognises(saved)
    assert kialo.read(saved, "k.txt") == kialo.read(text, "k.txt")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1. Buy milk\n2. Sell it\n2.1. Soon",
        "Discussion title: Parks\n\nI like parks.\n\nI do not.",
        "id,text\n1,Pro: parks\n2,Con: cost",
        "Ann: hello\nPro: cheap\nCon: slow",
    ],
)
def test_other_text_is_not_taken_for_kialo(text):
    assert not kialo.recognises(text)


def test_several_problems_are_told_at_once():
    with pytest.raises(InvalidInput) as refusal:
        read(
            "1. T\n1.1. Pro: A\n1.1. Con: B\n1.2. C\n1.3. Pro: -> See 9.\n1.7.1. Con: D\n"
            "1.4. Pro: -> See 1.4."
        )
    assert str(refusal.value).split("\n") == [
        "k.txt, line 5: The number 1.1. is used twice. Give each claim its own.",
        "k.txt, line 6: Claim 1.2. has no side. Put “Pro:” or “Con:” after its number.",
        "k.txt, line 7: “-> See 9.” leads to no claim. Give the number of a claim that has its own text.",
        "k.txt, line 9: “-> See 1.4.” leads to no claim. Give the number of a claim that has its own text.",
        "k.txt, line 8: Claim 1.7.1. has no parent in the file. Add the parent, or correct the number.",
    ]


def test_a_thousand_levels_are_read_and_no_more():
    lines = ["1. T", *(f"{'1.' * level} Pro: A" for level in range(2, 1002))]
    assert len(read("\n".join(lines[:-1])).statements) == 1000
    with pytest.raises(InvalidInput, match="line 1003: This is nested more than 1,000 levels"):
        read("\n".join(lines))


def test_theses_whose_question_has_no_line():
    debate = read("1.1. A\n1.1.1. Pro: B\n1.2. C\n1.2.1. Con: D")
    assert positions(debate) == ["A", "C"]
    assert relations(debate) == [("B", "supports", "A"), ("D", "contradicts", "C")]


def test_sources_that_are_numbered_like_claims_stay_out_of_the_last_claim():
    sources = "Sources:\n1. https://example.org/a\n2. https://example.org/b"
    debate = read(f"1. T\n1.1. Pro: A [2]\n\n{sources}")
    assert (texts(debate), debate.briefing) == (["T", "A [2]"], sources)


def test_chinese_labels():
    text = "讨论标题：养猫吗？\n\n1. 猫最好。\n1.1. 支持：安静。\n1.2. 反對：抓人。"
    debate = kialo.read(text, "k.txt")
    assert kialo.recognises(text) and debate.question == "养猫吗？"
    assert relations(debate) == [("安静。", "supports", "猫最好。"), ("抓人。", "contradicts", "猫最好。")]
