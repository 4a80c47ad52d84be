import csv
import html
import io
from random import Random

import pytest

from arena.errors import InvalidInput
from arena.exchange.reading import ReadingOptions, read_source
from arena.exchange.tables import rows, table

FIRST, SECOND, THIRD = "Buses should run all night.", "Fares are too high already.", "Nobody asked us at all."


def saved(*table_rows):
    text = io.StringIO()
    csv.writer(text).writerows(table_rows)
    return text.getvalue()


def texts(source):
    return [each.text for each in source.content.statements]


@pytest.mark.parametrize(
    ("name", "shown", "withheld"),
    [
        ("deleted", "0|FALSE||f|0.0|0.0E+00|No|-|Not deleted", "1|TRUE|t|yes|x|✓|-1"),
        ("privatereplyto", "0|", "17"),
        ("deleted_at", "|NULL|\\N", "2026-03-01 10:00"),
        ("is_pm", "No", "Yes"),
        ("Hidden?", "no", "yes"),
        ("post_type", "1|regular", "4|whisper"),
        ("archetype", "regular", "private_message"),
        ("workflow_state", "active", "deleted|unpublished"),
        ("Status", "Approved|Open||not spam|1", "Rejected: off topic|Inactive|Pending|Survey Preview|Spam"),
        ("Moderation status", "accepted", "not approved|Removed by a moderator|awaiting review"),
        ("state", "WA|", "concealed|erased"),
        ("visibility", "public", "Private|hidden"),
        ("moderated", "1|0", "-1|-1.0|−1"),
        ("active", "true|1|", "false|0|❌"),
        ("comment_approved", "1", "0|spam|trash"),
        ("moderation/hidden", "false", "true"),
        ("state/token", "accepted", "rejected"),
        ("Private comment?", "No", "Yes"),
        ("Private", "No|", "Yes, please|1|ja|✓|private|2026-03-01"),
        ("published_at", "2026-03-01", "|NULL"),
        ("May we publish this?", "Yes", "No"),
        ("审核状态", "已通过|审核通过|正常", "未通过|审核不通过|已驳回|待审核"),
        ("狀態", "正常|未刪除", "已刪除|已隱藏|僅自己可見"),
        ("是否删除", "否|未删除", "是|已删除"),
        ("2、是否公开", "是|公开", "否|不公开"),
        ("是否同意公开您的意见", "同意", "不同意"),
        ("审核意见", "通过", "驳回|已退回"),
        ("_validation_status", "Approved", "Not Approved|hold|In review"),
        ("Moderator decision", "Approved", "Rejected|Withheld"),
        ("Do you want your response to be published?", "Yes", "No"),
        ("Would you like your response to be confidential?", "No|", "Yes"),
        ("Publishing preference", "Publish response", "Do not publish response"),
        ("Visible to", "Everyone", "Staff only"),
    ],
)
def test_a_row_that_is_marked_as_not_shown_is_skipped_with_a_note(read, name, shown, withheld):
    shown, withheld = shown.split("|"), withheld.split("|")
    source = read(
        saved(
            ["comment", "subject", name],
            *([SECOND, "Hardship", value] for value in withheld),
            *([FIRST, "Buses", value] for value in shown),
        )
    )
    assert texts(source) == [FIRST] * len(shown)
    assert source.content.skipped[0].startswith(f"{len(withheld)} row") and name in source.content.skipped[0]
    assert "Hardship" not in repr(source) and SECOND not in repr(source)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Employment status", "Inactive"),
        ("Type", "Private"),
        ("Decision", "Rejected"),
        ("Review", "Hidden gem"),
        ("Do you use public transport?", "No"),
        ("Disabled", "Yes"),
        ("Private school", "Yes"),
        ("Private", "Tutor twice a week|Piano lessons"),
        ("Private", "0|1|5"),
        ("Public", "0|1|5"),
        ("Delete", "Car park|"),
        ("status", "Private tenant|Owner|Disabled"),
        ("status", "open|pending|closed"),
        ("status", "Pending"),
        ("status", "Accepted|Pending|Implemented"),
        ("Active", "0|1|5"),
        ("Visa status", "Approved|Rejected"),
        ("published_at", "|"),
    ],
)
def test_what_describes_a_person_or_a_thing_hides_no_row(read, name, value):
    table_rows = [[FIRST, each] for each in value.split("|")]
    assert texts(read(saved(["comment", name], *table_rows))) == [FIRST] * len(table_rows)


def test_a_status_that_is_not_understood_is_named(read):
    (note,) = read(f"comment,status\n{FIRST},Published\n{SECOND},Flagged\n").notes
    assert "“status” is “Flagged”" in note
    assert read(f"comment,state\n{FIRST},Ohio\n{SECOND},Iowa\n").notes == ()


def test_what_sounds_hidden_in_a_column_of_any_name_is_named(read):
    (note,) = read(f"comment,Audience\n{FIRST},Everyone\n{SECOND},Only me\n").notes
    assert "“Audience” is “Only me”" in note


def test_skipped_rows_count_towards_the_limit(tmp_path):
    (tmp_path / "a").write_text("comment,deleted\n" + "a,1\n,0\n" * 100)
    with pytest.raises(InvalidInput, match="up to 10 claims"):
        read_source(tmp_path / "a", ReadingOptions(), most_things=10)


def test_polis_comments_read_as_a_table_keep_their_moderation(read):
    content = saved(
        ["comment-id", "author-id", "agrees", "disagrees", "moderated", "comment-body"],
        *([0, 0, 1, 0, 1, FIRST], [1, 0, 5, 2, -1, THIRD], [2, 1, 1, 0, 0, THIRD], [3, 1, 1, 1, 0, SECOND]),
    )
    assert texts(read(content, format="table")) == [FIRST, SECOND]


def test_a_table_of_only_hidden_rows_says_why_nothing_is_left(read):
    with pytest.raises(InvalidInput, match="1 row that column “deleted” marks"):
        read(f"comment,deleted\n{FIRST},1\n")


@pytest.mark.parametrize("third_row", [True, False])
@pytest.mark.parametrize(
    "labels",
    [
        ["Start Date", "Response Type", "Response ID", "What should change?"],
        ["开始日期", "答复类型", "答复 ID", "您认为最需要改进什么？"],
        ["Startdatum", "Antworttyp", "Antwort-ID", "Was soll sich ändern?"],
    ],
)
def test_qualtrics_labels_name_the_columns_in_any_language(read, labels, third_row):
    content = saved(
        ["StartDate", "Status", "ResponseId", "Q1"],
        labels,
        *[['{"ImportId":"x"}'] * 4] * third_row,
        ["2026-03-01 10:00:00", 1, "R_1", THIRD],
        ["2026-03-01 10:00:00", 0, "R_2", FIRST],
    )
    for column in (None, "Q1", labels[3]):
        source = read(content, column=column)
        assert (texts(source), source.content.question) == ([FIRST], labels[3])


def test_a_space_after_each_comma_hides_neither_labels_nor_a_repeated_header(read):
    head = "StartDate, ResponseId, Q1\n开始日期, 答复 ID, 您认为最需要改进什么？\n"
    assert texts(read(f"{head}2026-03-01, R_1, {FIRST}\n{head}2026-03-01, R_2, {SECOND}\n")) == [
        FIRST,
        SECOND,
    ]


def test_surveymonkeys_second_row_is_known_in_any_language(read):
    head = "Befragten-ID,Collector-ID,Startdatum,Warum?\n,,,Offene Antwort\n"
    assert texts(read(f"{head}11,7,2026-03-01,{FIRST}\n12,7,2026-03-01,{SECOND}\n")) == [FIRST, SECOND]


@pytest.mark.parametrize("first", [",,Ana", "A1,n/a,Ana", "1,yesterday,Ana"])
def test_a_first_row_that_was_added_by_hand_is_no_label(read, first):
    assert texts(read(f"id,date,name,comment\n{first},{FIRST}\n2,2026-03-01,Bo,{SECOND}\n")) == [
        FIRST,
        SECOND,
    ]


@pytest.mark.parametrize(
    "table_rows",
    [
        *("user_id|anonymous|17", "Student ID|unknown|1002", "Paid|nothing|20", "date|unknown|2026-03-01"),
        *(
            "Respondent ID||2",
            "Q1|Prefer not to say|21",
            "V1|anonymous|17",
            "joined,start,end|,,|1/1/26,1/2/26,1/3/26",
        ),
        "Start date,End date|last year,ongoing|2026-03-01,2026-03-02",
    ],
)
def test_a_word_or_a_gap_in_the_first_row_makes_no_label(read, table_rows):
    content = "{},comment\n{},{first}\n{},{second}\n".format(
        *table_rows.split("|"), first=FIRST, second=SECOND
    )
    assert texts(read(content, column="comment")) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "table_rows",
    [
        *(
            "Q1,Q2|Wie alt sind Sie?,Warum?|21|34",
            "Q1,Q2|Wer?,Warum?|Ada|Bo",
            "StartDate,Q1|Beginn,Warum|1/3/26|",
        ),
        "id,submitdate,Q1|回复ID,提交日期,有什么建议？|1,2026-03-01|2,2026-03-01",
        "Progress,Finished,Q1|Fortschritt,Beendet,Warum|100,True|100,True",
        *("Befragten-ID,Collector-ID,Warum?|,,Offene Antwort|1,4|2,4", "id,comment|编号,意见|1|2"),
    ],
)
def test_labels_are_known_in_an_export_that_was_cut_down(read, table_rows):
    content = "{}\n{}\n{},{first}\n{},{second}\n".format(*table_rows.split("|"), first=FIRST, second=SECOND)
    assert texts(read(content, "a.csv")) == [FIRST, SECOND]


def test_placeholders_are_no_comments_and_no_authors(read):
    blanks = "(空) （跳过） (跳過) N/A -99 -3 NULL [deleted] (Skipped) — <p><br></p> <p>&nbsp;</p>".split()
    blanks += ["Not shown", "Question skipped", "k.A.", "(vide)", "無回答", "This entry has been deleted"]
    kept = [
        ["(空)", FIRST],
        ["Di", "（未必）"],
        ["Nan", "None"],
        ["Na", "无"],
        ["Bo", "(空) is what it printed"],
    ]
    source = read(saved(["name", "comment"], *kept, *(["Cy", each] for each in blanks)))
    assert [[each.author, each.text] for each in source.content.statements] == [[None, FIRST], *kept[1:]]
    assert source.content.skipped == [f"{len(blanks)} rows with no comment."]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<p>One</p>\n<p>Two<br>\nthree</p>", "One\n\nTwo\nthree"),
        ("<ul><li>Fares</li><li>Stops</li></ul>", "Fares\nStops"),
        ("Fares<br />Stops", "Fares\nStops"),
        ("<div>a &lt; b &amp;&amp; &lt;p&gt;</div><!-- x --><style>p {}</style>", "a < b && <p>"),
        ("It&#39;s caf&eacute; &amp;amp; more", "It's café &amp; more"),
        ('See <a href="https://a.example/?a=1&amp;b">this</a>.', "See this (https://a.example/?a=1&b)."),
        ('<p><a href="/u/bo">@bo</a> 10<sup>3</sup><img alt="a > b" src="x"></p>', "@bo 10^3"),
        ("One <br> Two", "One\nTwo"),
        ('<details open><p>One</p></details><video controls src="a.mp4"></video>', "One"),
        ('<aside class="quote"><p>Her words</p></aside><p>Mine</p>', "Mine"),
        ('[quote="ada, post:1, topic:7"]\nHer words\n[/quote]\n\nMine', "Mine"),
        ("&lt;p&gt;One&lt;/p&gt;", "One"),
        ("<p>if a<b and c>d</p>", "if a<b and c>d"),
        *(
            (plain, plain)
            for plain in [
                *("a < b and c > d", "x<y and y>z", "AT&T and R&D; too", "See a.example/?a=1&copy=2"),
                *("Use <br> or <p> and </p> here", "List<String> <3", "Ann <ann@a.example>"),
            ]
        ),
    ],
)
def test_markup_goes_and_plain_text_stays(read, cell, text):
    assert texts(read(saved(["id", "message"], [1, cell]))) == [text]


def test_a_bare_pair_of_tags_is_markup_only_in_a_column_of_html(read):
    bold = "It is <b>not</b> fair"
    assert texts(read(saved(["id", "message"], [1, bold]))) == [bold]
    assert texts(read(saved(["id", "message"], [1, bold], [2, "<p>Yes</p>"])))[0] == "It is not fair"


def test_any_text_comes_back_from_html(read):
    random, parts = Random(1), ["<p>", "</b>", "&amp;", "&", "<", ">", '"', " a ", "意见", "<!--", "&#39;"]
    typed = [f"So {''.join(random.choices(parts, k=6))}." for _ in range(100)]
    assert texts(read(saved(["id", "message"], *([1, f"<p>{html.escape(it)}</p>"] for it in typed)))) == typed


@pytest.mark.parametrize(
    ("names", "cells", "author"),
    [
        ("author,username", "17,ada", "ada"),
        ("user,display name", "u_17,Ada", "Ada"),
        ("Name,Name2", ",Ada", "Ada"),
        ("Name,What is your name?", ",Ada", "Ada"),
        ("Username,Your name (optional)", "ada@a.example,Ada", "Ada"),
        ("用户ID,1、您的姓名：", "17,张小明", "张小明"),
        ("RecipientLastName,RecipientFirstName", "Okafor,Ada", "Ada Okafor"),
        ("name,userid", ",17", "17"),
        ("Name,Your name", "anonymous,Ada", "Ada"),
        ("Nom,Prénom", "Okafor,Ada", "Ada Okafor"),
        ("userid,School name,Student,Nombre", "17,Hill,Yes,3", "17"),
        *(
            (f"user_id,{name}", "17,Ada", "Ada")
            for name in ("Votre nom", "Name (first and last)", "1.请输入您的姓名", "Student", "created_by")
        ),
        *(
            (f"user_id,{name}", "17,Ada", "Ada")
            for name in ("comment_author", "Asker Name", "用户昵称", "发帖人", "提交者（自动）")
        ),
        ("电子邮件,名称", "ada@a.example,Ada", "Ada"),
        ("名称,post_name", "Bench,night-buses", None),
        ("email,rating", "ada@a.example,5", None),
    ],
)
def test_a_name_is_preferred_to_an_id_or_an_empty_column(read, names, cells, author):
    assert read(f"{names},comment\n{cells},{FIRST}\n").content.statements[0].author == author


def test_the_authors_can_be_chosen_or_left_out(read):
    content = f"name,2,alias,comment\nAda,7,Fox,{FIRST}\n"
    for given, author in {"alias": "Fox", "3": "Fox", "#1": "Ada", "0": None}.items():
        assert read(content, author_column=given).content.statements[0].author == author
    with pytest.raises(InvalidInput, match=r"--author-column.*3 “alias”"):
        read(content, author_column="nobody")


@pytest.mark.parametrize("name", ["Why?", "Your reasons", "Q1", "Answer"])
@pytest.mark.parametrize("comments", [["", "", ""], ["", "", "Thanks for asking us"], ["none", "no", "无"]])
def test_a_near_empty_column_never_beats_the_answers(read, name, comments):
    content = saved([name, "Comments"], *zip([FIRST, SECOND, THIRD], comments, strict=True))
    if name == "Answer" and "Thanks for asking us" not in comments:
        assert texts(read(content)) == [FIRST, SECOND, THIRD]
    else:
        with pytest.raises(InvalidInput, match=f"--column.*1 “{name[:2]}"):
            read(content)


def test_one_word_in_every_row_does_not_beat_the_answers(read):
    with pytest.raises(InvalidInput, match="--column"):
        read(saved(["Tell us why.", "Comments"], [FIRST, "good"], [SECOND, "fine"], [THIRD, "great"]))


def test_full_comments_beat_a_repeated_choice_but_not_in_silence(read):
    choice = "Neither agree nor disagree"
    source = read(saved(["Is it fair?", "Comments"], [choice, FIRST], [choice, SECOND], [choice, ""]))
    assert texts(source) == [FIRST, SECOND] and "--column" in source.notes[0]


def test_short_facts_beside_the_comments_raise_no_question(read):
    content = f"title,Do you agree?,comment\nNight buses,Strongly agree,{FIRST}\nThe fares,Yes,\n"
    assert (texts(read(content)), read(content).notes) == ([FIRST], ())


def test_short_answers_beat_an_empty_column_too(read):
    with pytest.raises(InvalidInput, match="--column"):
        read("What is missing?,Comments\nBenches,\nShade,\nToilets,Thanks\n")


def test_a_reply_has_the_theme_of_its_thread(read):
    source = read(f"subject,message\nBuses,{FIRST}\nRe: Buses,{SECOND}\n")
    assert set(source.content.themes.values()) == {"Buses"}


@pytest.mark.parametrize("start", ["comment\n", 'id\tcomment\n1\t"Free" it is\n'])
def test_reading_stops_at_the_limit(read, monkeypatch, start):
    monkeypatch.setattr(rows, "MOST_CLAIMS", 10)
    seen = []
    monkeypatch.setattr(table, "describes_columns", seen.append)
    with pytest.raises(InvalidInput, match="more than 10 comments"):
        read(start + ("1\ta\n" if "\t" in start else "a\n") * 1_000)
    assert 10 < len(seen) < 40


def test_what_its_author_took_back_stays_so(read):
    source = read(f"text,state\n{FIRST},\n{SECOND},no_longer_held\n")
    assert [each.no_longer_held for each in source.content.statements] == [False, True]


# Each has two posts by Ada Okafor and Bo Li, among everything else that the tool writes.
EXPORTS = {
    "Qualtrics workbook": """\
StartDate,EndDate,Status,IPAddress,Progress,Finished,ResponseId,RecipientLastName,RecipientFirstName,Q1
Start Date,End Date,Response Type,IP Address,Progress,Finished,Response ID,Last Name,First Name,Say why.
3/1/2026 10:00,3/1/2026 10:02,IP Address,192.0.2.1,100,True,R_1aB,Okafor,Ada,{}
3/1/2026 10:00,3/1/2026 10:02,IP Address,192.0.2.2,100,True,R_2cD,Li,Bo,{}""",
    "Wenjuanxing": """\
序号,提交答卷时间,所用时间,来源,来源详情,来自IP,1、您的姓名：,2、您的年级,3、请写下您的建议
1,2026/3/1 10:00:00,40秒,微信,N/A,192.0.2.1(广东-深圳),Ada Okafor,大一,{}
2,2026/3/1 10:01:00,9秒,微信,N/A,192.0.2.2(湖北-武汉),(空),大二,(跳过)
3,2026/3/1 10:02:00,52秒,链接,直接访问,192.0.2.3(北京-北京),Bo Li,大一,{}""",
    "Tencent": """\
编号,开始答题时间,结束答题时间,答题时长,1.你的姓名,2.你有什么建议？,IP,UA,Referrer
1,2026/3/1 10:00,2026/3/1 10:01,40,Ada Okafor,{},192.0.2.1,Mozilla/5.0 (iPhone; CPU iPhone OS),
2,2026/3/1 10:00,2026/3/1 10:01,12,Bo Li,{},192.0.2.2,Mozilla/5.0 (Linux; Android),""",
    "Microsoft Forms": """\
ID,Start time,Completion time,Email,Name,Last modified time,Your name,What should change?
1,3/1/26 10:00:00,3/1/26 10:01:00,anonymous,,,Ada Okafor,{}
2,3/1/26 10:00:00,3/1/26 10:01:00,anonymous,,,Bo Li,{}""",
    "LimeSurvey": """\
Response ID,Date submitted,Last page,Start language,Seed,Name,<p>What should change?</p>
1,1980-01-01 00:00:00,1,en,123,Ada Okafor,{}
2,,0,en,456,N/A,N/A
3,1980-01-01 00:00:00,1,en,789,Bo Li,{}""",
    "Canvas": """\
id,user_id,user_name,parent_id,workflow_state,created_at,message
1,17,Ada Okafor,,active,2026-03-01T10:00:00Z,<p><span>{}</span></p>
2,19,Cy Day,1,deleted,2026-03-01T10:00:00Z,<p>Wrong thread</p>
3,18,Bo Li,1,active,2026-03-01T10:00:00Z,<p>{}&nbsp;</p>""",
    "Discourse": """\
topic_title,name,is_pm,post_raw,post_cooked,like_count,url
Night buses in our town,Ada Okafor,No,{0},<p>{0}</p>,0,https://a.example/t/1/1
A word between us,Cy Day,Yes,Only for you,<p>Only for you</p>,0,https://a.example/t/2/1
Night buses in our town,Cy Day,No,(post deleted by author),<p>(post deleted by author)</p>,0,
Night buses in our town,Bo Li,No,{1},<p>{1}</p>,2,https://a.example/t/1/2""",
}


@pytest.mark.parametrize("tool", EXPORTS)
def test_a_whole_export_needs_no_flag(read, tool):
    statements = read(EXPORTS[tool].format(FIRST, SECOND)).content.statements
    assert [(each.author, each.text) for each in statements] == [("Ada Okafor", FIRST), ("Bo Li", SECOND)]
