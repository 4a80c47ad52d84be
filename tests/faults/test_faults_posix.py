"""A short, seeded run of each fault, and proof that the harness would see what it looks for."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena import Arena
from tests.helpers import accept
from tests.operating.test_verify import behind_the_guards
from tools.faults import scenarios
from tools.faults.checker import anomalies
from tools.faults.clients import create_fixtures
from tools.faults.disk import small_disk
from tools.faults.journal import ACKNOWLEDGED, REFUSED, TRIED, UNCLEAR, Journal
from tools.faults.scenarios import POSTGRES, SQLITE, run_fault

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
    outcome = run_fault(fault, database, times, seed=1)
    assert (outcome.anomalies, outcome.result) == ([], "holds")
    assert outcome.errors[error] and outcome.events_received


def test_a_full_disk_under_postgres_holds_or_says_that_it_was_not_run():
    with small_disk(1) as disk:
        expected = "holds" if disk else "cannot tell"
    outcome = run_fault(scenarios.fill_disk, POSTGRES, 1, seed=1)
    assert (outcome.anomalies, outcome.result) == ([], expected)


def test_a_fault_that_nobody_felt_proves_nothing():
    assert run_fault(scenarios.kill, SQLITE, 0, seed=1).result == "cannot tell"


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("planted", "seen"),
    [
        ("DELETE FROM entries", "lost: ('ballot'"),
        (
            "INSERT INTO entries SELECT seq + 1, book, page, agent, value, at, data FROM entries",
            "doubled: ('ballot'",
        ),
        ("DELETE FROM events WHERE action = 'utterance_confirmed'", "lost: ('confirmation'"),
        ("DELETE FROM relations", "half done"),
        ("DELETE FROM derived", "miscounted"),
        (REFUSED, "written though refused: ('draft'"),
        (UNCLEAR, "unclear error: 500"),
        (TRIED, None),
    ],
)
def test_a_planted_fault_is_seen(db, tmp_path, planted, seen):
    location, journal = os.fspath(db), Journal(tmp_path / "journal")
    fixtures = create_fixtures(location)
    poll, (option, *_others) = next(iter(fixtures.options.items()))
    with Arena(db) as arena:
        ann = arena.participant("Ann")
        ann.vote(poll, option)
        accept(ann, ann.submit(fixtures.debate, TEXT))
    for write in (("ballot", "Ann", poll, option), ("draft", TEXT), ("confirmation", TEXT)):
        journal.note(write, ACKNOWLEDGED)
    assert anomalies(location, fixtures, [journal]) == []

    if planted in (REFUSED, UNCLEAR, TRIED):
        journal.note(("draft", TEXT), planted, "500")
    else:
        behind_the_guards(db, planted)
    found = anomalies(location, fixtures, [journal])
    assert found[0].startswith(seen) if seen else found == []


KEYS_ARE_FORGOTTEN = "IdempotencyKey.run = lambda _once, _tx, _person, work: work()"
DOUBT_IS_TAKEN_FOR_SUCCESS = """
def _commit(self, commit=PostgresConnection.commit):
    try:
        commit(self)
    except InDoubt:
        pass

PostgresConnection.commit = _commit
"""
EACH_PART_IS_COMMITTED = """
def _add_edge(self, *arguments, add=Writer.add_edge):
    self._db.commit()
    self._db.rollback()
    self._db.begin(writing=True, strict=True)
    add(self, *arguments)

Writer.add_edge = _add_edge
"""


@pytest.mark.parametrize(
    ("file", "code", "fault", "seen"),
    [
        ("core/idempotency.py", KEYS_ARE_FORGOTTEN, "cut-requests --database sqlite", "doubled"),
        ("scaffold/postgres/connection.py", DOUBT_IS_TAKEN_FOR_SUCCESS, "cut-commits", "lost"),
        ("scaffold/writer.py", EACH_PART_IS_COMMITTED, "cut-commits", "half done"),
    ],
    ids=["doubled", "lost", "half done"],
)
def test_a_faulty_arena_is_caught_by_a_real_run(tmp_path, monkeypatch, file, code, fault, seen):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    for package in ("arena", "tools"):
        shutil.copytree(Path(__file__).parents[2] / package, tmp_path / package)
    with open(tmp_path / "arena" / file, "a", encoding="utf-8") as source:
        source.write(f"\n{code}\n")
    # A cut has to fall on a write of the right kind, which the seed alone does not decide.
    for seed in "123":
        command = [sys.executable, "-m", "tools.faults", *fault.split(), "--times", "100", "--seed", seed]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        if seen in done.stdout:
            break
    assert (done.returncode, seen in done.stdout) == (1, True), done.stdout + done.stderr
