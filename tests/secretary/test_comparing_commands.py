"""`arena compare`, `arena evaluate` on pairs, and the check against votes, with no model."""

import csv
import json
import sys

import pytest

from arena.samples import pairs
from arena.secretary.comparing import comparer
from tests.cli.running import inside
from tests.features.findings.working import failing_on
from tools import polis_conflicts, polis_votes

YES, NO, OTHER = "Buses are safe", "Buses are not safe", "Trams are cheap"
ROWS = [{"id": 1, "a": YES, "b": NO}, {"id": "二", "a": "公交很安全", "b": "公交很安全。"}]


def lines(rows, end="\n"):
    return "".join(json.dumps(row, ensure_ascii=False) + end for row in rows)


def answers(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


@pytest.mark.parametrize(
    ("encoding", "options"), [("utf-8-sig", ()), ("utf-16", ()), ("gb18030", ("--encoding", "gb18030"))]
)
def test_pairs_are_read_as_people_save_them(encoding, options):
    ran = inside("compare", "--jsonl", *options, stdin=lines(ROWS, "\r\n\r\n").encode(encoding))
    assert answers(ran) == [{"id": 1, "finding": "conflict"}, {"id": "二", "finding": "same"}]


def test_a_bad_line_is_named_before_any_is_answered():
    assert "Line 3" in inside("compare", "--jsonl", stdin=lines([*ROWS, {"id": 3, "a": YES}])).refusal


def test_a_failed_pair_has_no_finding_and_stops_no_other(monkeypatch):
    monkeypatch.setattr("arena.cli.handlers.comparing.chosen_comparer", lambda _name: failing_on(NO))
    ran = inside("compare", "--jsonl", stdin=lines(ROWS))
    assert [sorted(line) for line in answers(ran)] == [["id", "not_compared"], ["finding", "id"]]
    assert ran.status == 1
    assert "Not compared" in inside("compare", YES, NO).refusal


def test_finding_nothing_says_what_the_rules_cannot_see():
    assert "only near-verbatim" in inside("compare", YES, OTHER).err


def test_without_the_extra_the_models_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "arena.secretary.comparing.models", None)
    assert "“models” extra" in inside("compare", YES, NO, "--secretary", "models").refusal


def test_evaluating_pairs_counts_each_figure_and_keeps_labellers_apart():
    labelled = [(NO, "Conflict "), (NO, "neither"), (OTHER, "conflict"), (OTHER, "conflict"), (OTHER, "same")]
    rows = [{"id": 1, "a": YES, "b": b, "label": label} for b, label in labelled]
    rows += [{"id": 2, "a": YES, "b": YES, "label": "same", "labelled_by": "model"}, ROWS[0]]
    found = inside("evaluate", "-", "--labelled-by", "human", "--json", stdin=lines(rows)).json
    human = found["human"]["together"]
    assert (found["pairs"], found["unlabelled"]) == (7, 1)
    assert human["conflict"] == {
        "precision": {"numerator": 1, "denominator": 2},
        "recall": {"numerator": 1, "denominator": 3},
    }
    assert "cannot_compute" in human["same"]["precision"]
    assert human["findings_on_neither"] == {"numerator": 1, "denominator": 1}
    assert found["model"]["together"]["same"]["precision"] == {"numerator": 1, "denominator": 1}


def test_a_pair_that_was_not_compared_is_no_miss():
    given = [pairs.Pair(YES, b, "conflict", None, "") for b in (NO, OTHER)]
    found = pairs.evaluate(given, failing_on(OTHER)).not_stated.together
    assert (found.compared.numerator, found.compared.denominator) == (1, 2)
    assert (found.conflict.recall.numerator, found.conflict.recall.denominator) == (1, 1)


@pytest.mark.parametrize(
    "labels",
    [{"label": "contradiction"}, {"labelled_by": "human"}, {"label": "same", "labelled_by": "nobody"}],
)
def test_labels_that_make_no_sense_are_refused(labels):
    assert "Line 1" in inside("evaluate", "-", stdin=lines([ROWS[0] | labels])).refusal


def test_the_vote_check_uses_latest_votes_and_pairs_with_enough_voters(tmp_path):
    votes = [("timestamp", "comment-id", "voter-id", "vote")]
    for voter in range(polis_votes.FEWEST_VOTERS):
        vote = (-1) ** voter
        votes += [(1, 0, voter, vote), (10, 1, voter, -vote), (9, 1, voter, vote), (1, 2, voter, vote)]
        votes += [(1, 3, voter, vote)] if voter else []
    comments = [("comment-id", "comment-body"), *enumerate([YES, NO, OTHER, YES])]
    for name, rows in (("votes", votes), ("comments", comments)):
        with open(tmp_path / f"{name}.csv", "w", newline="") as file:
            csv.writer(file).writerows(rows)
    counts = polis_votes.tally(list(polis_votes.voted_pairs(tmp_path)), comparer("rules"))
    assert counts == {("all pairs", True): 2, ("all pairs", False): 1, ("conflict", True): 1}


def test_the_conflict_check_reads_shown_comments_by_different_people(tmp_path, capsys):
    comments = [(10, "a", 1, YES), (9, "b", 1, NO), (11, "a", 1, NO), (12, "c", -1, NO), (13, "d", 1, OTHER)]
    with open(tmp_path / "comments.csv", "w", newline="") as file:
        csv.writer(file).writerows([("comment-id", "author-id", "moderated", "comment-body"), *comments])
    polis_conflicts.main([str(tmp_path), "--secretary", "rules"])
    finding, _time, count = capsys.readouterr().out.splitlines()
    assert finding == f"{tmp_path.name},9,10,{NO},{YES}"
    assert count.endswith(": 1 unlabelled")
