"""The confirming dialogue, answered through a pipe."""

import json

import pytest

from tests.cli.running import contents


def published(run):
    return [claim["text"] for claim in run("search {debate} are --only mine --json").json["claims"]]


def state(run):
    return run("show {draft} --json").json["state"]


@pytest.mark.parametrize("typed", ["y\ny\n", "y\ny", "Y\r\nyes\r\n", "\ufeffy\n y \n", "ｙ\n是\n"])
def test_a_yes_for_each_proposition_publishes(run, typed):
    claims = run("confirm {draft} --json", stdin=typed).json["claims"]
    assert [claim["text"] for claim in claims] == ["Buses are slow", "they are very cheap"]
    assert "Buses are slow" in published(run)


@pytest.mark.parametrize(
    "typed",
    ["", "y\n", "\n\n", "y\n\ny\n", "yy\n", "y y\n", "all\n", "y\ny, but no\n", "y\nmaybe\ny\n", b"\xff\n"],
)
def test_anything_less_publishes_nothing_and_the_draft_waits(run, ids, db, typed):
    before = contents(db)
    ran = run("confirm {draft} --json", stdin=typed)
    assert (ran.status, json.loads(ran.out)["claims"]) == (1, [])
    assert ran.err.endswith(f"The draft waits: arena confirm {ids['draft']}\n")
    assert contents(db) == before


@pytest.mark.parametrize(
    ("typed", "outcome"), [("y\nn\n", "distorted"), ("n\n", "distorted"), ("q\n", "left"), ("y\nq\n", "left")]
)
def test_no_and_leaving_publish_nothing(run, typed, outcome):
    assert run("confirm {draft} --json", stdin=typed).json["claims"] == []
    assert state(run) == outcome
    assert "Buses are slow" not in published(run)


def test_earlier_answers_do_not_count_towards_a_later_sitting(run):
    run("confirm {draft}", stdin="y\nq\n")
    assert run("resume {draft}", stdin="y\n").status == 1
    assert state(run) == "waiting"


def test_the_author_is_shown_everything_before_the_first_question(run):
    shown = run("confirm {draft}").err.partition("[y/n/q]")[0]
    assert "│ Buses are slow, but they are very cheap.\n" in shown
    assert "cut here: the two parts are contrasted · “but”" in shown
    assert "In no proposition\n“, but” “.”" in shown
    assert "your whole text becomes public under the name Ann" in shown


def test_only_the_keys_that_apply_are_offered(run):
    assert {"  j ", "  x "} <= {line[:4] for line in run("confirm {draft}").err.splitlines()}
    assert not {"  j ", "  x "} & {line[:4] for line in run("resume {left}").err.splitlines()}


@pytest.mark.parametrize(
    ("typed", "texts", "links"),
    [
        ("j\ny\n", ["Buses are slow, but they are very cheap"], []),
        ("y\nc very\ny\ny\n", ["Buses are slow", "they are", "very cheap"], None),
        ("x 1\ny\ny\n", ["Buses are slow", "they are very cheap"], []),
        ("x 1 supports\ny\ny\n", ["Buses are slow", "they are very cheap"], ["supports"]),
    ],
)
def test_joining_cutting_and_unlinking(run, typed, texts, links):
    outcome = run("confirm {draft} --json", stdin=typed).json
    assert [claim["text"] for claim in outcome["claims"]] == texts
    assert links is None or [relation["kind"] for relation in outcome["relations"]] == links


def test_a_yes_does_not_carry_over_to_a_piece_that_was_then_cut(run):
    assert run("confirm {draft}", stdin="y\nc slow\ny\ny\n").status == 1
    assert state(run) == "waiting"


def test_a_search_says_so_only_where_it_left_out_subtopics(run):
    notes = [run(f"search {debate} walk --json").err for debate in ("{debate}", "{child}")]
    assert ["Subtopics were not searched" in note for note in notes] == [True, False]


@pytest.mark.parametrize("typed", ["", "\n", "n\n"])
def test_a_subtopic_needs_a_yes(run, db, typed):
    before = contents(db)
    ran = run("subtopic {claim}", stdin=typed)
    assert (ran.status, ran.out) == (1, "")
    assert "4.  " in ran.err
    assert contents(db) == before
