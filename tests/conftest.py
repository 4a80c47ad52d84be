import os
from contextlib import ExitStack, nullcontext

import pytest
from hypothesis import settings

from arena import Arena
from tests import databases
from tools.postgres import PrivateServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("long", derandomize=False, deadline=None, max_examples=5_000, print_blob=True)
settings.load_profile("seeded")

# Before any fixture starts a server: no test may reach a developer's own mail server.
for _name in ("ARENA_SMTP_URL", "ARENA_MAIL_FROM"):
    os.environ.pop(_name, None)

# Pseudo-terminals, signals and resource limits do not exist on Windows.
collect_ignore_glob = ["*_posix.py"] if os.name == "nt" else []

ON_BOTH_DATABASES = ("scaffold", "core", "features", "web", "model")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: run on PostgreSQL too, whatever the folder")
    config.addinivalue_line("markers", "sqlite_only: about files or SQLite, or slow and about no database")


def pytest_generate_tests(metafunc):
    test, marked = metafunc.definition, metafunc.definition.get_closest_marker
    folder = test.path.relative_to(test.config.rootpath / "tests").parts[0]
    wanted = (folder in ON_BOTH_DATABASES and test.path.parent.name != "findings") or marked("both_databases")
    own = marked("sqlite_only") or test.path.name.startswith("test_sqlite_")
    if "dialect" in metafunc.fixturenames and wanted and not own:
        only_postgres = test.path.name.startswith("test_postgres_")
        dialects = [databases.POSTGRES] if only_postgres else list(databases.CONNECTIONS)
        metafunc.parametrize("dialect", dialects, indirect=True, scope="module")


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
    for name in ("ARENA_DB", "ARENA_AS", "ARENA_SECRETARY", "NO_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("ARENA_LANG", "en")


@pytest.fixture(scope="session")
def postgres():
    """Shared by every test in this process. One that stops a server starts its own."""
    with PrivateServer(fsync="off", full_page_writes="off") as server:
        yield server
        databases.hang_up()


@pytest.fixture(scope="session")
def empty_stores(postgres):
    return databases.EmptyStores(postgres)


@pytest.fixture(scope="module")
def dialect(request):
    return getattr(request, "param", databases.SQLITE)


@pytest.fixture(scope="module")
def lend_db(dialect, request, tmp_path_factory):
    """`with lend_db() as db` gives an empty store's location."""
    if dialect == databases.POSTGRES:
        return request.getfixturevalue("empty_stores").lent
    return lambda: nullcontext(tmp_path_factory.mktemp("store") / "arena.db")


@pytest.fixture(scope="module")
def new_db(lend_db):
    """For fixtures that last as long as a module."""
    with ExitStack() as lent:
        yield lambda: lent.enter_context(lend_db())


@pytest.fixture
def db(dialect, lend_db, tmp_path):
    with lend_db() if dialect == databases.POSTGRES else nullcontext(tmp_path / "arena.db") as location:
        yield location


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
