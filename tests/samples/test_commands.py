import json

import pytest

from tests.helpers import accept

RAIN = {"text": "雨很大。路很滑。", "units": [[0, 4], [4, 8]], "labelled_by": "human"}


def test_an_export_can_be_evaluated(run, debate, ann):
    accept(ann, ann.submit(debate, "雨很大。\r\n路很滑\u2028。"))
    accept(ann, ann.join(ann.submit(debate, "Rents rose. People left.").id, 1))
    assert json.loads(run("samples", "allow", "--as", "Ann", "--json")[1]) == {"allowed": True}
    status, lines, complaint = run("samples", "export")
    assert (status, complaint) == (0, "")
    document = json.loads(run("samples", "export", "--json")[1])
    assert document == {"samples": [json.loads(line) for line in lines.splitlines()]}

    found = json.loads(run("evaluate", "-", "--json", stdin=lines.encode())[1])
    assert found["author_accepted"]["same_count"] == {"numerator": 1, "denominator": 1}
    assert found["author_corrected"]["same_count"] == {"numerator": 0, "denominator": 1}
    assert list(found["human"]) == ["cannot_compute"]

    assert "Nothing by Ann" in run("samples", "deny", "--as", "Ann")[1]
    status, lines, why = run("samples", "export")
    assert (status, lines) == (0, "")
    assert "Nobody is opted in" in why


def test_evaluating_says_who_labelled_and_needs_no_store(run, db):
    status, shown, _complaint = run("evaluate", "shipped", "--labelled-by", "human")
    assert status == 0
    assert "(human)\nCannot compute" in shown.replace("\r", "")
    assert "Model-labelled" in shown
    assert " of 80 (" in shown
    assert not db.exists()


@pytest.mark.parametrize(
    ("encoding", "options"), [("utf-8-sig", []), ("gb18030", []), ("gb18030", ["--encoding", "gb18030"])]
)
def test_files_as_windows_saves_them(run, sample_file, encoding, options):
    path = sample_file(RAIN, RAIN, encoding=encoding, newline="\r\n\r\n")
    found = json.loads(run("evaluate", path, "--json", *options)[1])
    assert found["human"]["all_boundaries"]["recall"] == {"numerator": 2, "denominator": 2}


@pytest.mark.parametrize(
    ("rows", "encoding", "cause"),
    [
        ([RAIN, RAIN | {"labelled_by": "nobody"}], "utf-8", "Line 2: it has labels"),
        ([], "utf-8", "no lines"),
    ],
)
def test_a_bad_file_gets_one_message_and_no_figures(run, sample_file, rows, encoding, cause):
    status, shown, complaint = run("evaluate", sample_file(*rows, encoding=encoding))
    assert (status, shown, complaint.count("\n")) == (1, "", 1)
    assert cause in complaint


def test_a_missing_file_is_named(run, tmp_path):
    status, shown, complaint = run("evaluate", tmp_path / "absent.jsonl")
    assert (status, shown, complaint.count("\n")) == (1, "", 1)
    assert "absent.jsonl" in complaint


def test_an_export_can_be_saved_without_the_shell(run, debate, ann, tmp_path):
    accept(ann, ann.submit(debate, "雨很大。路很滑。"))
    run("samples", "allow", "--as", "Ann")
    assert run("samples", "export", "--output", tmp_path)[:2] == (0, "")
    assert json.loads((tmp_path / "samples.jsonl").read_bytes())["text"] == "雨很大。路很滑。"
    assert "Leave out --output" in run("samples", "deny", "--output", tmp_path)[2]
