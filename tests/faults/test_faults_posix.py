"""A short, seeded run of each fault, and proof that the harness would see what it looks for."""

import os
import sqlite3
from contextlib import closing

import pytest

from arena import Arena
from tests.helpers import accept
from tools.faults import scenarios
from tools.faults.clients import set_scene
from tools.faults.disk import small_disk
from tools.faults.ledger import ACKNOWLEDGED, REFUSED, TRIED, UNCLEAR, Ledger
from tools.faults.reckoning import anomalies
from tools.faults.scenarios import POSTGRES, SQLITE, play

TEXT = "Nurses walk because the buses stop early."


@pytest.mark.parametrize(
    ("fault", "database", "times", "error"),
    [
        (scenarios.kill, SQLITE, 6, "no answer"),
        (scenarios.kill, POSTGRES, 6, "no answer"),
        (scenarios.crash_database, POSTGRES, 1, "store_error"),
        (scenarios.cut_commits, POSTGRES, 20, "in_doubt"),
        (scenarios.cut_requests, SQLITE, 20, "no answer"),
        (scenarios.fill_disk, SQLITE, 1, "store_error"),
        (scenarios.limit_files, SQLITE, 1, "store_error"),
    ],
)
def test_nothing_is_lost_doubled_or_half_done(fault, database, times, error):
    outcome = play(fault, database, times, seed=1)
    assert (outcome.anomalies, outcome.result) == ([], "holds")
    assert outcome.errors[error] and outcome.events_heard


def test_a_full_disk_under_postgres_holds_or_says_that_it_was_not_run():
    with small_disk(1) as disk:
        expected = "holds" if disk else "cannot tell"
    outcome = play(scenarios.fill_disk, POSTGRES, 1, seed=1)
    assert (outcome.anomalies, outcome.result) == ([], expected)


def test_a_fault_that_nobody_felt_proves_nothing():
    assert play(scenarios.kill, SQLITE, 0, seed=1).result == "cannot tell"


@pytest.mark.parametrize(
    ("planted", "seen"),
    [
        ("DELETE FROM entries", "lost: ('ballot'"),
        (
            "INSERT INTO entries SELECT NULL, book, page, agent, value, at, data FROM entries",
            "doubled: ('ballot'",
        ),
        ("DELETE FROM events WHERE action = 'utterance_confirmed'", "lost: ('confirmation'"),
        ("DELETE FROM relations", "half done"),
        (REFUSED, "written though refused: ('draft'"),
        (UNCLEAR, "unclear error: 500"),
        (TRIED, None),
    ],
)
def test_a_planted_fault_is_seen(db, tmp_path, planted, seen):
    location, ledger = os.fspath(db), Ledger(tmp_path / "ledger")
    scene = set_scene(location)
    poll, (option, *_others) = next(iter(scene.options.items()))
    with Arena(db) as arena:
        ann = arena.participant("Ann")
        ann.vote(poll, option)
        accept(ann, ann.submit(scene.debate, TEXT))
    for write in (("ballot", "Ann", poll, option), ("draft", TEXT), ("confirmation", TEXT)):
        ledger.note(write, ACKNOWLEDGED)
    assert anomalies(location, scene, [ledger]) == []

    if planted in (REFUSED, UNCLEAR, TRIED):
        ledger.note(("draft", TEXT), planted, "500")
    else:
        with closing(sqlite3.connect(db)) as raw:
            guards = dict(raw.execute("SELECT name, sql FROM sqlite_master WHERE name LIKE '%no_delete'"))
            raw.executescript(
                ";".join([*(f"DROP TRIGGER {name}" for name in guards), planted, *guards.values()])
            )
    found = anomalies(location, scene, [ledger])
    assert found[0].startswith(seen) if seen else found == []
