import csv
import io
import zipfile
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from arena.errors import InvalidInput
from arena.exchange.reading import ReadingOptions, read_source

HOUR = 3_600_000
START = 444_445 * HOUR
COMMENTS = [
    ["timestamp", "comment-id", "author-id", "agrees", "disagrees", "moderated", "comment-body"],
    [START, 1, 7, 3, 1, 1, ' Buses should run "all night",\nevery night. '],
    [START, 2, 7, 0, 2, -1, "我們認為夜間公車是在浪費錢。"],
    [START, 10, 8, 0, 0, 0, "Nobody has seen this one."],
]
# Voter 902 changed their mind, and the rows are not in order of time.
VOTES = [
    ["timestamp", "datetime", "comment-id", "voter-id", "vote"],
    [START + 9_000, "Sun Sep 13 13:00:09 UTC 2020", 1, 902, -1],
    [START + 1_000, "Sun Sep 13 13:00:01 UTC 2020", 1, 901, 1],
    [START + 2_000, "Sun Sep 13 13:00:02 UTC 2020", 1, 902, 1],
    [START + 3_000, "Sun Sep 13 13:00:03 UTC 2020", 1, 903, 1],
    [START + 4_000, "Sun Sep 13 13:00:04 UTC 2020", 1, 904, 0],
    [START + 5_000, "Sun Sep 13 13:00:05 UTC 2020", 2, 901, -1],
    [START + 6_000, "Sun Sep 13 13:00:06 UTC 2020", 2, 903, -1],
]
SUMMARY = [["topic", "夜間公車？"], ["voters", 99], ["conversation-description", "One line,\nand another."]]
REPORTS = Path(__file__).with_name("reports")
COUNTS = {"1": (2, 1, 1), "2": (0, 2, 0), "10": (0, 0, 0)}


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def changed(rows, name, change):
    at = rows[0].index(name)
    return [rows[0], *([*row[:at], change(row[at]), *row[at + 1 :]] for row in rows[1:])]


def without(rows, *names):
    return [[value for name, value in zip(rows[0], row, strict=True) if name not in names] for row in rows]


def counts(source):
    return {each.statement: (each.agree, each.disagree, each.passed) for each in source.content.responses}


@pytest.fixture
def export(tmp_path_factory):
    def write(comments=COMMENTS, votes=VOTES, summary=SUMMARY, save=lambda rows: as_csv(rows).encode()):
        folder = tmp_path_factory.mktemp("export")
        for name, rows in (("comments", comments), ("votes", votes), ("summary", summary)):
            if rows is not None:
                (folder / f"{name}.csv").write_bytes(save(rows))
        return folder

    return write


def read(path, **options):
    return read_source(path, ReadingOptions(**options))


def test_comments_arrive_verbatim_with_their_latest_votes(export):
    source = read(export())
    debate = source.content
    assert (source.format, source.notes) == ("polis", ())
    assert (debate.question, debate.briefing) == ("夜間公車？", "One line,\nand another.")
    assert [(each.text, each.author, each.concealed) for each in debate.statements] == [
        (COMMENTS[1][-1], "7", False),
        (COMMENTS[3][-1], "8", True),
        (COMMENTS[2][-1], "7", True),
    ]
    assert counts(source) == COUNTS
    assert "1 vote that its voter later replaced." in debate.skipped


def test_no_voter_leaves_the_reader(export):
    folder = export()
    (folder / "participants-votes.csv").write_text("participant,xid,group-id,1\n901,ana@example.org,0,1\n")
    source = read(folder)
    assert not any(secret in repr(source.content) for secret in ("901", "902", "ana@"))
    assert any(
        "Opinion groups" in line and "participants-votes.csv" in line for line in source.content.skipped
    )


def test_comments_alone_have_no_count_and_their_neighbour_is_not_read(export):
    source = read(export() / "comments.csv")
    assert (source.format, len(source.content.statements), source.content.responses) == ("polis", 3, [])
    assert any("none to count" in line for line in source.content.skipped)


def test_votes_alone_are_refused(export):
    with pytest.raises(InvalidInput, match=r"comments\.csv is missing"):
        read(export() / "votes.csv")


@pytest.mark.parametrize("pattern", ["{}", "out/er/{}", "2024-10-09-r4x-{}", "导出\\{}", "{} copy.txt"])
def test_a_zip_is_the_same_export(export, tmp_path, pattern):
    folder = export()
    with zipfile.ZipFile(tmp_path / "download", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in folder.iterdir():
            archive.writestr(pattern.format(file.name), file.read_bytes())
            archive.writestr(f"__MACOSX/._{file.name}", file.read_bytes())
    assert read(tmp_path / "download").digest == read(folder).digest


def test_two_exports_are_not_mixed(export, tmp_path):
    export().rename(tmp_path / "a")
    assert counts(read(tmp_path)) == COUNTS
    export().rename(tmp_path / "b")
    with pytest.raises(InvalidInput, match=r"more than one.*a/comments.csv.*b/comments.csv"):
        read(tmp_path)


def rearranged(rows):
    if rows is SUMMARY:
        return rows
    header = [name.upper().replace("-", "_") for name in rows[0]]
    return [["Our survey"], [], *([*row[::-1], "x"] for row in [header, *rows[1:]]), [""] * 6]


@pytest.mark.parametrize(
    "save",
    [
        *(
            pytest.param(lambda rows, name=name: as_csv(rows).encode(name), id=name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "big5")
        ),
        pytest.param(lambda rows: as_csv(rows).replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(lambda rows: as_csv(rows).replace("\n", "\r").encode(), id="cr"),
        pytest.param(lambda rows: as_csv(rows, delimiter="\t", lineterminator="\r\n").encode(), id="tabs"),
        pytest.param(lambda rows: ("sep=;\n" + as_csv(rows, delimiter=";")).encode(), id="sep"),
        pytest.param(lambda rows: as_csv(rows, quoting=csv.QUOTE_ALL).encode(), id="quoted"),
        pytest.param(lambda rows: as_csv(rearranged(rows)).encode(), id="rearranged"),
        pytest.param(lambda rows: as_csv([rows[0], *rows[:0:-1]]).encode(), id="sorted"),
        pytest.param(
            lambda rows: as_csv(
                [[float(x) if isinstance(x, int) else x for x in row] for row in rows]
            ).encode(),
            id="floats",
        ),
    ],
)
def test_files_as_people_save_them_are_the_same_export(export, save):
    saved, clean = read(export(save=save)), read(export())
    assert saved.content.responses == clean.content.responses
    assert saved.digest == clean.digest


@pytest.mark.parametrize(
    "text",
    [
        "topic,Buses, or trams?\nvoters,3\n",
        'topic,"Buses, or trams?",x\nvoters,3,x\n',
        "Buses, or trams?;Topic\n3;Voters\n",
    ],
)
def test_a_summary_gives_its_whole_topic_and_no_more(export, text):
    folder = export()
    (folder / "summary.csv").write_text(text)
    assert read(folder).content.question == "Buses, or trams?"


def test_a_flag_for_tables_does_not_unmask_rejected_comments(export):
    source = read(export() / "comments.csv", column="comment-body")
    assert [each.concealed for each in source.content.statements] == [False, True, True]


def readable(source):
    return [each.text for each in source.content.statements if not each.concealed]


@pytest.mark.parametrize(
    "path",
    ["polis-2026", "polis-2026/comments.csv", "polis-2026/comment-clusters.csv", "polis-declared-sign"],
)
def test_a_current_export_shows_only_what_polis_showed(path):
    source = read(REPORTS / path)
    assert (source.format, readable(source)) == ("polis", ["Buses help nurses."])
    assert any("arrive concealed: 1" in line for line in source.content.skipped) == ("2026" in path)


def test_the_clusters_file_says_which_comments_are_inactive(export):
    folder = export()
    (folder / "r4x-comment-clusters.csv").write_text(
        "comment-id,moderated,active,comment-body\n1,1,false,B\n"
    )
    assert readable(read(folder)) == []


@pytest.mark.parametrize(
    ("column", "hidden", "shown"),
    [
        ("active", "FALSCH", "WAHR"),
        ("is_deleted", 1, 0),
        ("Private", "yes", ""),
        ("status", "rejected", "accepted"),
    ],
)
def test_a_marked_comment_is_concealed(export, column, hidden, shown):
    rows = [["comment-id", "moderated", column, "comment-body"], [1, 1, hidden, "Out"], [2, 1, shown, "In"]]
    assert readable(read(export(rows, None))) == ["In"]


@pytest.mark.parametrize(
    ("agrees", "votes", "is_shown"),
    [
        (1, [(8, 1)], False),
        (2, [(8, 1), (8, 1)], False),
        (1, [(8, 1), (9, 0)], True),
        (1, [(9, 1)], True),
        (5, [(8, 1)], True),
        (1, None, False),
        (2, None, True),
        (0, None, True),
    ],
    ids=[
        "author",
        "twice",
        "a pass",
        "another",
        "cut short",
        "tally of 1",
        "tally of 2",
        "no tallies at all",
    ],
)
def test_an_unmoderated_comment_was_shown_if_someone_else_voted(export, agrees, votes, is_shown):
    rows = votes and [VOTES[0], *([START, "", 1, voter, vote] for voter, vote in votes)]
    source = read(export([COMMENTS[0], [START, 1, 8, agrees, 0, 0, "Text"]], rows), agree=1)
    assert bool(readable(source)) == is_shown


@pytest.mark.parametrize(
    ("file", "declaration"),
    [
        ("summary.csv", "topic,Buses?\nvote-convention,{}"),
        ("summary.csv", 'topic;Buses?\nvote-convention;"{}"'),
        ("format.json", '{{\n  "format": "polis-export/1",\n  "vote-convention": "{}"\n}}'),
        ("votes.csv", "# vote-convention: {}\n" + as_csv(VOTES)),
    ],
)
def test_a_declared_sign_is_obeyed(export, file, declaration):
    folder = export()
    (folder / file).write_text(declaration.format("disagree=+1;agree=-1;pass=0;format=polis-export/1"))
    source = read(folder)
    assert counts(source)["2"] == (2, 0, 0) and "-1 counts as agree, by vote-convention" in source.notes[0]
    (folder / file).write_text(declaration.format("agree=1;disagree=0;pass=-1"))
    with pytest.raises(InvalidInput, match=r"vote-convention.*--agree"):
        read(folder)
    assert counts(read(folder, agree=1)) == COUNTS


def test_a_different_vote_is_a_different_export(export):
    assert read(export(votes=VOTES[:-1])).digest != read(export()).digest


def test_the_databases_sign_and_seconds_are_recognised(export):
    votes = changed(changed(VOTES, "vote", lambda vote: -vote), "timestamp", lambda at: at // 1_000)
    source = read(export(votes=votes))
    assert source.content.responses == read(export()).content.responses
    assert "-1 means agree" in source.notes[0]


@pytest.mark.parametrize(
    "comments",
    [
        without(COMMENTS, "agrees", "disagrees"),
        changed(changed(COMMENTS, "agrees", lambda _: 0), "disagrees", lambda _: 0),
        changed(changed(COMMENTS, "agrees", lambda _: 90), "disagrees", lambda _: 40),
        changed(changed(COMMENTS, "agrees", lambda _: 3), "disagrees", lambda _: 1),
    ],
    ids=["no tallies", "zeros", "votes cut short", "contradictory"],
)
def test_a_sign_that_cannot_be_told_is_asked_for(export, comments):
    folder = export(comments)
    with pytest.raises(InvalidInput, match=r"votes\.csv.*--agree 1.*--agree -1"):
        read(folder)
    assert counts(read(folder, agree=1)) == COUNTS
    assert counts(read(folder, agree=-1))["2"] == (2, 0, 0)


def test_a_flag_against_the_tallies_is_followed_aloud(export):
    source = read(export(), agree=-1)
    assert counts(source)["1"] == (1, 2, 1)
    assert "although" in source.notes[0]


@pytest.mark.parametrize("rounded", ["1.6E+12", "1,60000E+12"])
def test_times_that_excel_rounded_give_way_to_written_dates(export, rounded):
    source = read(export(votes=changed(VOTES, "timestamp", lambda _: rounded)))
    assert (counts(source), source.notes) == (COUNTS, ())
    assert not any(each.steps for each in source.content.responses)
    assert any("rounded" in line for line in source.content.skipped)


@pytest.mark.parametrize("lost", [("datetime",), ("datetime", "timestamp")])
def test_with_no_usable_time_the_later_row_counts_and_it_says_so(export, lost):
    source = read(export(votes=without(changed(VOTES, "timestamp", lambda _: "1.6E+12"), *lost)))
    assert counts(source)["1"] == (3, 0, 1)
    assert "For 1 changed vote" in source.notes[0]


def test_what_has_no_text_is_listed(export):
    comments = [*COMMENTS, [START, 3, 7, 1, 0, 1, " "]]
    source = read(export(comments, [*VOTES, [START, "", 3, 901, 1], [START, "", 77, 901, 1]]))
    assert counts(source) == COUNTS
    assert "1 comment with no text." in source.content.skipped
    assert "2 votes on comments that are missing or have no text." in source.content.skipped


def test_bad_votes_are_reported_together_with_their_lines(export):
    bad = [[START, "", 1, 901, 2], ["soon", "", 1, 901, 1], [START, "", 1], [START, "", 1, 901, 1, 1]]
    with pytest.raises(InvalidInput) as refusal:
        read(export(votes=[*VOTES, *bad]))
    expected = [
        "9: “2” is not a vote",
        "10: “soon” is not a time",
        "11: This vote lacks",
        "12: This row has 6",
    ]
    for found, start in zip(str(refusal.value).split("\n"), expected, strict=True):
        assert found.startswith(f"votes.csv, line {start}")


def test_bad_comments_are_reported_with_the_lines_that_an_editor_shows(export):
    bad = [
        [START, 1, 7, 0, 0, 1, "Other"],
        [START, 4, 7, 0, 0, "", "Hm"],
        [START, 5, 7, 0, 0, 1, "x" * 20_001],
    ]
    with pytest.raises(InvalidInput, match=r"line 6: Another.*\n.*line 7: .*rejected.*\n.*line 8: .*20,001"):
        read(export([*COMMENTS, *bad]))


def test_votes_with_a_broken_header_are_not_passed_over(export):
    with pytest.raises(InvalidInput, match=r"votes\.csv: No line names"):
        read(export(votes=without(VOTES, "voter-id")))


@pytest.mark.parametrize("seed", range(25))
def test_counts_and_steps_agree_with_a_plain_recount(export, seed):
    random = Random(seed)
    voters, sign = random.choice([3, 5, 9, 10, 11, 60, 700]), random.choice([1, -1])
    times = random.sample(range(START, START + 100 * HOUR, 1_000), voters * 3)
    rows = [(at, random.choice([1, 2]), random.randrange(voters), random.choice([1, -1, 0])) for at in times]
    votes = [VOTES[0], *([at, "", comment, voter, vote * sign] for at, comment, voter, vote in rows)]

    for responses in read(export(votes=votes), agree=sign).content.responses:
        latest, history = {}, []
        for at, comment, voter, vote in sorted(rows):
            if str(comment) == responses.statement:
                latest[voter] = vote
                tally = Counter(latest.values())
                history.append((at - at % HOUR, (tally[1], tally[-1], tally[0])))
        final = history[-1][1] if history else (0, 0, 0)
        assert (responses.agree, responses.disagree, responses.passed) == final
        steps = responses.steps
        assert set(steps) <= set(history) and list(steps[-1:]) == history[-1:]
        assert min(len(latest) // 5, 25) <= len(steps) <= 50
        assert all(sum(b.ballots) - sum(a.ballots) >= 5 and a.at <= b.at for a, b in pairwise(steps))
