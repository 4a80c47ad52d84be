import os

import pytest
from hypothesis import settings

from arena import Arena

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Pseudo-terminals, signals and resource limits do not exist on Windows.
collect_ignore_glob = ["*_posix.py"] if os.name == "nt" else []


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"A skipped test proves nothing: {report.longrepr}"
        vars(report).pop("wasxfail", None)
    return report


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("ARENA_DB", "ARENA_AS", "NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("ARENA_LANG", "en")


@pytest.fixture
def db(tmp_path):
    return tmp_path / "arena.db"


@pytest.fixture
def arena(db):
    with Arena(db) as opened:
        yield opened


@pytest.fixture
def host(arena):
    return arena.participant("Hana")


@pytest.fixture
def ann(arena):
    return arena.participant("Ann")


@pytest.fixture
def bob(arena):
    return arena.participant("Bob")


@pytest.fixture
def debate(host):
    return host.ask("Should the town run night buses?")
