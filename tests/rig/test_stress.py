import json
import os

import pytest

from arena import Arena
from arena.audit.rig import launcher, reconciliation
from arena.audit.rig.attempts import ACKNOWLEDGED, Acknowledgement, Attempt
from arena.audit.rig.report import conclude
from arena.cli.main import main

RACES = [
    "two_confirmations",
    "two_edits",
    "two_subtopics",
    "vote_against_close",
    "secretary_against_edit",
    "post_against_reveal",
]
ALONE = ["--processes", "1", "--rounds", "1"]


@pytest.fixture
def stress(capsys):
    def run(*options):
        status = main(["stress", *map(str, options)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def contested(stress):
    """On a busy machine the workers may fail to meet. Only that is tried again, never an anomaly."""

    def run(*options, new_store=None):
        for _run in range(5):
            status, out, err = stress(*options, *(["--db", new_store()] if new_store else []))
            if status != 2:
                break
        return status, out, err

    return run


@pytest.fixture
def one_after_another(monkeypatch):
    together = launcher.run_workers
    monkeypatch.setattr(
        launcher,
        "run_workers",
        lambda store, fixtures, numbers: [together(store, fixtures, [n])[0] for n in numbers],
    )


def test_eight_processes_contest_all_six_races_with_no_anomaly(contested):
    status, out, err = contested("--json")
    report = json.loads(out)
    assert (status, err, report["details"]) == (0, "", [])
    assert (report["result"], report["reason"], report["anomalies"]) == ("holds", None, 0)
    assert (report["processes"], report["rounds"]) == (8, 12)
    assert list(report["races"]) == RACES
    assert all(1 <= times <= 12 for times in report["races"].values())
    assert report["handoffs"] > 7
    assert len(set(report["workers"]) - {os.getpid()}) == 8


def test_on_postgres_all_six_races_are_contested_with_no_anomaly(contested, postgres):
    status, out, err = contested("--processes", 6, "--rounds", 8, "--json", new_store=postgres.fresh_database)
    report = json.loads(out)
    assert (status, err, report["result"], report["details"]) == (0, "", "holds", [])
    assert [name for name, times in report["races"].items() if times] == RACES


def test_a_clean_run_gives_handoffs_then_contests_then_anomalies(contested):
    status, out, _err = contested("--processes", 4, "--rounds", 8)
    places = [out.index(mark) for mark in ("Handoffs:", "A vote against a close", "Anomalies: 0")]
    assert (status, places) == (0, sorted(places))


def test_workers_that_take_turns_contest_nothing_and_the_set_up_is_no_handoff(stress, one_after_another):
    status, out, _err = stress("--processes", 4, "--rounds", 4, "--json")
    report = json.loads(out)
    assert (status, report["result"], report["details"]) == (2, "cannot_tell", [])
    assert (report["handoffs"], report["races"]) == (3, dict.fromkeys(RACES, 0))
    assert "one after another" in report["reason"]


def test_an_uncontested_run_never_shows_a_count_of_anomalies(stress):
    status, out, _err = stress(*ALONE)
    assert status == 2
    assert "Anomalies: cannot tell" in out
    assert "Anomalies: 0" not in out
    assert "exactly once" not in out


@pytest.mark.parametrize(
    ("handoffs", "contests", "anomalies", "result"),
    [(8, 1, 0, "holds"), (7, 1, 0, "cannot_tell"), (99, 0, 0, "cannot_tell"), (0, 0, 1, "violated")],
)
def test_a_clean_result_needs_handoffs_and_every_race(handoffs, contests, anomalies, result):
    found, reason = conclude(8, handoffs, {"one": 12, "other": contests}, anomalies)
    assert (found, bool(reason)) == (result, result == "cannot_tell")


def test_an_event_that_could_be_either_workers_makes_no_handoff():
    def record(subjects):
        return reconciliation.Record(
            {}, [], [{"action": "wrote", "subject": subject} for subject in subjects]
        )

    attempts = [
        Attempt(
            "race", subject, worker, "role", None, ACKNOWLEDGED, Acknowledgement(events=[("wrote", subject)])
        )
        for worker, subject in [(0, "a"), (0, "b"), (1, "b"), (0, "c"), (1, "d")]
    ]
    assert reconciliation.count_handoffs(record("s"), record("sabbcd"), attempts) == 1


def test_the_feed_is_read_past_its_first_page(stress, monkeypatch):
    monkeypatch.setattr(reconciliation, "_PAGE", 2)
    assert json.loads(stress(*ALONE, "--json")[1])["details"] == []


@pytest.mark.parametrize("exists", [False, True])
def test_a_named_store_that_is_new_or_empty_is_used_and_kept(stress, db, exists):
    if exists:
        Arena(db).close()
    assert stress(*ALONE, "--db", db)[0] == 2
    with Arena(db, create=False) as kept:
        assert "Worker 0" in {event.by for event in kept.participant("Ann").feed().events}


def test_a_store_that_holds_anything_is_refused_and_left_alone(stress, db, host, debate):
    before = host.feed()
    status, out, err = stress("--db", db)
    assert (status, out, host.feed()) == (1, "", before)
    assert "not empty" in err


def test_a_file_that_is_no_store_is_refused_and_left_alone(stress, db):
    db.write_text("notes")
    status, out, err = stress("--db", db)
    assert (status, out, db.read_text()) == (1, "", "notes")
    assert "not an Arena store" in err


def test_the_users_own_store_and_folder_are_never_used(stress, tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit('imported from the current folder')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ARENA_DB", str(tmp_path / "mine.db"))
    assert stress(*ALONE)[0] == 2
    assert os.listdir(tmp_path) == ["json.py"]


@pytest.mark.parametrize(
    ("option", "value", "words"),
    [
        ("--processes", 0, "1 to 32 processes"),
        ("--processes", 33, "1 to 32 processes"),
        ("--rounds", 0, "1 to 100 rounds"),
        ("--rounds", 101, "1 to 100 rounds"),
        ("--db", ":memory:", "in memory"),
    ],
)
def test_bad_input_is_refused_before_a_store_is_made(stress, db, option, value, words):
    status, out, err = stress(*([] if option == "--db" else ["--db", db]), option, value)
    assert (status, out, db.exists()) == (1, "", False)
    assert words in err


def test_a_worker_with_a_head_start_leaves_the_others_every_race(contested, monkeypatch):
    together = launcher.run_workers
    monkeypatch.setattr(
        launcher,
        "run_workers",
        lambda store, fixtures, _all: (
            together(store, fixtures, [0]) + together(store, fixtures, [1, 2, 3, 4])
        ),
    )
    status, out, _err = contested("--processes", 5, "--rounds", 10, "--json")
    assert status == 0, out
