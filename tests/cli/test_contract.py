"""The commands and JSON fields that scripts rely on, through real processes."""

import json

import pytest

from tests.cli.running import process

CAUSAL = "现在社会对女性太好了，所以她们根本不懂男性压力。"


def arena(*words, **how):
    return process(*words, "--json", **how).json


def only(document, *keys):
    return {key: document[key] for key in keys}


def test_split_answers_each_line_in_code_points(db):
    texts = {"a": CAUSAL, 2: "🚌 Buses are slow, but they are cheap.", "c": "If it rains, we stay."}
    lines = "".join(json.dumps({"id": id_, "text": text}) + "\n" for id_, text in texts.items())
    ran = process("split", "--jsonl", "--secretary", "rules", stdin=lines)
    assert [json.loads(line) for line in ran.out.splitlines()] == [
        {"id": "a", "units": [[0, 10], [13, 23]], "links": [{"from": 0, "to": 1, "kind": "cause"}]},
        {"id": 2, "units": [[0, 16], [22, 36]], "links": [{"from": 1, "to": 0, "kind": "contrast"}]},
        {"id": "c", "units": [[0, 20]], "links": []},
    ]
    assert not db.exists()


def test_split_says_when_it_kept_the_rest_whole():
    row = json.loads(process("split", "--jsonl", stdin=json.dumps({"id": 1, "text": "路窄。" * 200})).out)
    assert (len(row["units"]), row["units"][-1], row["rest_kept_whole"]) == (100, [297, 599], True)


def test_from_a_question_to_a_dispute():
    debate = arena("new", "男女压力一样吗？", "--as", "Hana")["id"]
    draft = arena("submit", debate, CAUSAL, "--as", "小明")
    assert [each["span"] for each in draft["propositions"]] == [[0, 10], [13, 23], [0, 23]]
    assert all(each["text"] == CAUSAL[slice(*each["span"])] for each in draft["propositions"])
    assert arena("view", debate)["claims"] == []

    confirming = process("confirm", draft["id"], "--as", "小明", "--json", stdin="y\ny\ny\n")
    assert confirming.err.count("[y/n/q]") == 3
    reason, result = confirming.json["claims"]
    assert (reason["text"], result["text"]) == (CAUSAL[:10], CAUSAL[13:23])
    (machines,) = confirming.json["relations"]
    fields = ("id", "kind", "from", "to", "by_machine")
    assert [machines[key] for key in fields[1:]] == ["explains", reason["id"], result["id"], True]

    link = arena("link", result["id"], "contradicts", reason["id"], "--as", "Bob")["id"]
    assert arena("reject", machines["id"], "--as", "小明")["id"]
    view = arena("view", debate)
    assert [only(claim, "id", "text", "author") for claim in view["claims"]] == [
        {"id": claim["id"], "text": claim["text"], "author": "小明"} for claim in (reason, result)
    ]
    assert [[each[key] for key in fields] for each in view["relations"]] == [
        [link, "contradicts", result["id"], reason["id"], False]
    ]
    assert view["disputes"]
    for quantity in ("public_preference", "argument_support", "evidence_status"):
        assert view[quantity]["cannot_compute"]
    assert only(arena("observe")["override"], "numerator", "denominator") == {
        "numerator": 1,
        "denominator": 1,
    }


def test_two_edits_branch_and_a_person_merges_them(ids):
    claim, base = ids["claim"], ids["wording"]
    branches = [arena("revise", claim, text, "--base", base)["id"] for text in ("Run a few", "Run many")]
    assert set(arena("history", claim)["heads"]) == set(branches)
    merged = arena("merge", claim, *branches, "Run some")["id"]
    history = arena("history", claim)
    assert history["heads"] == [merged]
    assert {each["id"]: (each["text"], set(each["parents"])) for each in history["revisions"]} == {
        base: ("Run night buses", set()),
        branches[0]: ("Run a few", {base}),
        branches[1]: ("Run many", {base}),
        merged: ("Run some", set(branches)),
    }


def test_a_poll_from_opening_to_a_late_ballot(ids):
    opened = arena("poll", ids["debate"], "When?", "Friday", "周日")
    poll, option = opened["id"], {each["text"]: each["id"] for each in opened["options"]}
    assert set(option) == {"Friday", "周日", "None of these"}
    assert arena("vote", poll, option["Friday"], "--as", "Bob")["counted"] is True
    hidden = arena("results", poll)
    assert hidden["hidden"]
    assert "options" not in hidden
    for text in ("Friday", "周日"):
        assert arena("vote", poll, option[text])["counted"] is True

    closed = arena("close", poll)["options"]
    assert {each["id"]: (each["text"], each["ballots"]) for each in closed} == {
        option[text]: (text, ballots) for text, ballots in (("Friday", 1), ("周日", 1), ("None of these", 0))
    }
    assert arena("vote", poll, option["Friday"], "--as", "Eve")["counted"] is False
    assert arena("results", poll)["options"] == closed
    assert "1 ballot   周日" in process("chart", poll).out


def test_a_poll_without_ballots_has_no_result(ids):
    closed = arena("close", arena("poll", ids["debate"], "When?", "Friday", "Sunday")["id"])
    assert closed["cannot_compute"]
    assert "options" not in closed


def test_an_empty_store_gives_no_numbers(db):
    observed = arena("observe")
    keys = "rephrase unused_text override self_revision unrelated abandonment left_without_typing kept_whole"
    keys += " refiled"
    assert {key: list(reading) for key, reading in observed.items()} == {
        key: ["cannot_compute"] for key in keys.split()
    }
    assert not db.exists()


def test_options_win_over_the_environment(db, tmp_path):
    other = tmp_path / "别的.db"
    debate = arena("new", "Why?", "--db", other, "--as", "Bob")["id"]
    assert not db.exists()
    assert arena("view", debate, env={"ARENA_DB": str(other)})["asked_by"] == "Bob"


@pytest.mark.parametrize(("setting", "name"), [("Zoe", "Zoe"), ("", "logged-in")])
def test_the_name_comes_from_the_environment_or_the_login(setting, name):
    debate = arena("new", "Why?", env={"ARENA_AS": setting, "LOGNAME": "logged-in"})["id"]
    assert arena("view", debate)["asked_by"] == name


@pytest.mark.parametrize(("language", "is_english"), [("en", True), ("zh", False)])
def test_a_refusal_is_one_message_in_the_chosen_language(ids, language, is_english):
    assert process("view", "d0", "--json", "--lang", language).refusal.isascii() == is_english


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_demo_builds_a_debate_and_a_child(language):
    built = arena("demo", "--lang", language)
    assert arena("view", built["id"])["claims"]
    assert arena("view", built["child"])["parent"] == built["id"]


def test_pipes_get_utf8_whatever_the_systems_encoding(ids):
    legacy = {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    assert "│ 公交太少" in process("submit", ids["debate"], "-", stdin="公交太少", env=legacy).out
