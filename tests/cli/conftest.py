import shlex
import shutil

import pytest

from tests.cli import world
from tests.cli.running import inside


@pytest.fixture(autouse=True)
def own_store(plain_environment, monkeypatch, db):
    monkeypatch.setenv("ARENA_DB", str(db))
    monkeypatch.setenv("ARENA_AS", "Ann")


@pytest.fixture(scope="session")
def built_worlds(tmp_path_factory):
    paths = {tail: tmp_path_factory.mktemp("world") / "arena.db" for tail in ("", world.CONTROLS)}
    return {tail: (path, world.build(path, tail)) for tail, path in paths.items()}


@pytest.fixture
def tail():
    return ""


@pytest.fixture
def ids(built_worlds, tail, db):
    path, named = built_worlds[tail]
    shutil.copy(path, db)
    return named


@pytest.fixture
def run(ids):
    """Run a command line in which {name} stands for that id."""

    def run(line, *more, stdin=b""):
        return inside(*(word.format(**ids) for word in shlex.split(line)), *more, stdin=stdin)

    return run
