"""`arena audit --record`, and the page that shows what it kept."""

import sys

import pytest

from arena.audit import run
from arena.audit.checks import CHECKS
from arena.audit.web.client import Client
from arena.audit.web.server import running
from tests.cli.running import contents, inside


@pytest.fixture
def only_b7_and_w7(monkeypatch):
    """A whole audit, of a shorter list."""
    monkeypatch.setattr(run, "CHECKS", [check for check in CHECKS if check.id in ("B7", "W7")])


def test_the_page_shows_what_was_recorded_and_what_was_not_run(db, debate, only_b7_and_w7, monkeypatch):
    monkeypatch.chdir(db.parent)
    report = inside("audit", "--record", "--db", db, "--json").json
    assert [check["id"] for check in report["checks"]] == ["B7"]
    with running(str(db)) as server:
        page = Client(server).read("/no-judge").page
    rows = {row["data-check"]: row.text for row in page.having("data-check")}
    assert list(rows) == [check.id for check in CHECKS]
    assert f"{report['checks'][0]['examined']} examined" in rows["B7"]
    assert [id_ for id_, text in rows.items() if "Not run" not in text] == ["B7"]


def test_web_adds_the_w_checks(only_b7_and_w7, no_canaries, monkeypatch):
    monkeypatch.setattr("arena.audit.target.PYTHON", (sys.executable, "-S"))
    ran = inside("audit", "--web")
    assert "W7  CANNOT TELL" in ran.out
    assert "B7  " in ran.out


def test_a_missing_store_is_refused_before_any_check_runs(db):
    ran = inside("audit", "--record", "--db", db)
    assert db.name in ran.refusal
    assert ran.status == 2
    assert not db.exists()


def test_some_checks_cannot_be_recorded_as_the_audit(db, debate):
    before = contents(db)
    ran = inside("audit", "B7", "--record", "--db", db)
    assert "whole audit" in ran.refusal
    assert ran.status == 2
    assert contents(db) == before
