import csv
import io
from random import Random

import pytest

from arena.errors import InvalidInput
from arena.exchange.tables import rows

FIRST, SECOND = "Buses should run all night.", "Fares are too high already."


def texts(source):
    return [statement.text for statement in source.content.statements]


def test_a_survey_gives_texts_and_authors_and_lists_the_rest(read):
    source = read(
        "Timestamp,Name,Should buses run at night?,Rating\n"
        '2024-05-01 10:00,Ana," Yes, and ""often"",\nplease. ",5\n'
        "2024-05-01 10:05,Bo,,1\n"
        f"2024-05-01 10:09,,{SECOND},2\n"
    )
    debate = source.content
    assert (source.format, source.notes, debate.question) == ("table", (), "Should buses run at night?")
    assert [(each.text, each.author) for each in debate.statements] == [
        (' Yes, and "often",\nplease. ', "Ana"),
        (SECOND, None),
    ]
    assert debate.skipped == [
        "1 row with no comment.",
        "Other columns, with any ratings in them: “Timestamp”, “Rating”.",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "id,comment\n1,{}\n2,{}",
        "sep=;\r\nID;Comment\r\n1;{}\r\n;\r\n2;{}\r\n",
        "Night buses, 2024\n\ncomment\tid\n{}\t1\n{}\t2\n",
        "Night buses,,\nDate,2024-05-01,\n,,\nid,comment,stars\n1,{},3\n2,{}\n",
        "id, comment\n1, {}\n2, {}\n",
        ",text\n0,{}\n1,{}\n",
        "id,comment\n1,{}\nid,comment\n2,{}\n",
        "comment\n{}\n{}\n",
        "comment-id,comment-body\n1,{}\n2,{}\n",
        "序号,意见\n1,{}\n2,{}\n",
        "id,kind,Q1\n1,comment,{}\n2,comment,{}\n",
        "ResponseId,Q1\nResponse ID,Tell us more\n"
        '"{{""ImportId"":""a""}}","{{""ImportId"":""b""}}"\nR_1,{}\nR_2,{}\n',
    ],
)
def test_layouts_that_need_no_flag(read, content):
    source = read(content.format(FIRST, SECOND))
    assert (source.format, texts(source)) == ("table", [FIRST, SECOND])
    # Only a column that was chosen by its looks needs a word.
    assert ["--column" in note for note in source.notes] == [True] * ("Q1" in content)


def test_a_single_column_keeps_its_commas_and_loses_its_quoting(read):
    source = read('Comment\nYes, at night\n"No, ""never"""\n')
    assert texts(source) == ["Yes, at night", 'No, "never"']
    assert texts(read(f"comment,,\n{FIRST},,\n{SECOND},,\n", "a.csv")) == [FIRST, SECOND]


def test_unquoted_tabs_keep_quotation_marks(read):
    assert (
        texts(read('id\ttext\n1\t"Free" parking is not free\n2\tIt is\n'))[0] == '"Free" parking is not free'
    )


def test_a_header_that_was_judged_by_its_looks_is_mentioned(read):
    headless = read(f"1,{FIRST}\n2,{SECOND}\n3,{FIRST}\n")
    assert texts(headless) == [FIRST, SECOND, FIRST] and "--header-line 1" in headless.notes[0]
    content = f"Ana,Run them all night\nBo,{FIRST}\nCy,{SECOND}\n"
    assert texts(read(content)) == [FIRST, SECOND] and "--header-line 0" in read(content).notes[0]
    settled = read(content, header_line=0, column="2")
    assert (texts(settled), settled.notes) == (["Run them all night", FIRST, SECOND], ())
    assert texts(read(content, header_line=2)) == [SECOND]


def test_two_columns_of_prose_are_for_a_person_to_choose_from(read):
    content = f"id,What works,What fails\n1,{FIRST},{SECOND}\n2,{FIRST},{SECOND}\n"
    with pytest.raises(
        InvalidInput, match=r"line 1: More than one.*--column.*2 “What works”, 3 “What fails”"
    ):
        read(content)
    assert texts(read(content, column="what FAILS")) == texts(read(content, column="3")) == [SECOND] * 2
    with pytest.raises(InvalidInput, match="“9” does not name"):
        read(content, column="9")


def test_a_column_of_yes_and_no_is_not_taken_for_its_name(read):
    with pytest.raises(InvalidInput, match="--column"):
        read(f"answer,reasoning\nyes,{FIRST}\nno,{SECOND}\n")


def test_numbers_are_not_comments(read):
    with pytest.raises(InvalidInput, match="No column looks like comments"):
        read("id,rating\n1,5\n2,3\n")


def test_broken_rows_are_reported_together(read):
    with pytest.raises(InvalidInput, match=r"a\.csv, line 2: This row has 3.*\na\.csv, line 4: A cell opens"):
        read(f'id,comment\n1,Yes, at night\n2,{FIRST}\n3,"Never closed\n4,{SECOND}\n', "a.csv")


def test_a_huge_cell_is_refused_and_the_csv_modules_limit_is_left_alone(read):
    before = csv.field_size_limit()
    with pytest.raises(InvalidInput, match=r"line 3: .*too long"):
        read(f"id,comment\n1,{FIRST}\n2,{'x' * 200_000}\n")
    assert csv.field_size_limit() == before


def test_too_many_comments_are_refused(read, monkeypatch):
    monkeypatch.setattr(rows, "MOST_CLAIMS", 3)
    assert len(texts(read("a\nb\nc\n"))) == 3
    with pytest.raises(InvalidInput, match="line 4: There are more than 3"):
        read("a\nb\nc\nd\n")


def test_paragraphs_stay_whole(read):
    content = f"\r\n{FIRST}\r\n{SECOND}\r\n \r\n\r\n　　我不同意。\r\n"
    source = read(content)
    assert (source.format, texts(source)) == ("text", [f"{FIRST}\n{SECOND}", "我不同意。"])
    assert "--format lines" in source.notes[0]
    assert texts(read(content, format="lines")) == [FIRST, SECOND, "我不同意。"]


@pytest.mark.parametrize(
    "lines",
    [
        ["I agree, mostly", "Well, I do not", "Buses, yes"],
        ["No, thanks", "Time, as ever, is short", "Name one town, please"],
        ["5/1/24, 10:00 - Ana: night buses?", "5/1/24, 10:02 - Bo: yes", "5/1/24, 10:03 - Cy: no"],
        ["[10:00] Ana: night buses?", "[10:02] Bo: yes"],
        ["It costs 1,000 a night", "That is cheap", "It was 2,500 before"],
        ["\tAn indented paragraph.", "\tAnd another one.", "\tAnd a third."],
    ],
)
def test_prose_and_chats_are_not_cut_into_columns(read, lines):
    source = read("\n".join(lines))
    assert (source.format, texts(source)) == ("text", [line.strip() for line in lines])


@pytest.mark.parametrize("seed", range(60))
def test_any_texts_come_back_from_any_saved_table(read, seed):
    random = Random(seed)
    parts = [
        "night buses",
        "我们认为这是对的",
        ",",
        ";",
        "\t",
        '"',
        "\n",
        " ",
        "=1",
        "é",
        "🚌",
        "\u2028",
        "|",
        "'",
    ]
    written = [
        f"we say so {''.join(random.choices(parts, k=6))} 这是我的意见" for _ in range(random.randint(1, 9))
    ]
    table = [["id", "Name", "comment"], *([n, f"P{n}", text] for n, text in enumerate(written))]
    order, saved = random.sample(range(3), 3), io.StringIO()
    writer = csv.writer(saved, delimiter=random.choice(",;\t"), lineterminator=random.choice(["\n", "\r\n"]))
    writer.writerows(random.choice([[], [["A title"], []], [["A title", "", ""]]]))
    writer.writerows([row[at] for at in order] for row in table)
    encoding = random.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"])
    # Such a jumble is no language, so its legacy encoding must be named.
    named = encoding if encoding == "gb18030" else None
    statements = read(saved.getvalue().encode(encoding), encoding=named).content.statements
    assert [(each.author, each.text) for each in statements] == [(row[1], row[2]) for row in table[1:]]


def test_surveymonkeys_second_line_of_names_is_no_comment(read):
    source = read(f"Respondent ID,Age,Why?\n,Response,Open-Ended Response\n1,30,{FIRST}\n2,40,{SECOND}\n")
    assert texts(source) == [FIRST, SECOND]


def test_a_lone_question_above_a_single_column_is_what_was_asked(read):
    source = read(f"What should change?\n{FIRST}\n{SECOND}\n", "a.csv")
    assert (source.content.question, texts(source)) == ("What should change?", [FIRST, SECOND])
    assert "--header-line 0" in source.notes[0]
    assert len(texts(read(f"Why wait?\n{FIRST}\nWho pays?\n", "a.csv"))) == 3


@pytest.mark.parametrize(
    "messages",
    [
        ["10:01:02 From Ana to Everyone:\n\tRun them.", "10:01:30 From Bo to Everyone:\n\tToo dear."],
        [
            "5/1/24, 10:00 - Ana: Two things\n\nfares\nstops",
            "5/1/24, 10:02 - Bo: yes",
            "5/1/24, 10:03 - Cy: no",
        ],
        ["\u200e[01.05.24, 10:00:00] Ana: Run\nthem", "[01.05.24, 10:00:09] Bo: no"],
        ["2024-05-01 10:00:00 王芳\n夜班车太少。", "2024-05-01 10:00:09 李明\n票价太高。"],
    ],
)
def test_a_chat_message_runs_from_one_time_to_the_next(read, messages):
    source = read("\n".join(messages))
    assert (source.format, texts(source)) == ("text", messages)
    assert "--format lines" in source.notes[0]
