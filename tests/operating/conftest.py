import pytest

from arena import Arena
from arena.demo import build_demo
from arena.discussion import accounts
from arena.discussion.session import Visitor
from arena.scaffold.schema import RECORD
from arena.web import passwords
from tests import databases
from tests.helpers import say
from tests.web.clients import PASSWORD


@pytest.fixture(scope="session")
def lived_in(tmp_path_factory):
    """An SQLite store with rows in every table of the record. Tests copy it."""
    path = tmp_path_factory.mktemp("lived-in") / "arena.db"
    with Arena(path) as arena:
        build_demo(arena, "zh")
        build_demo(arena, "en")
        ann = arena.participant("Ann")
        ann.erase(say(ann, ann.ask("Trams?"), "A private address"), "It names a home.")
        accounts.sign_up(Visitor(ann.store, "[nobody]", "en"), "Noor", passwords.hashed(PASSWORD))
    assert {*RECORD, "scratch", "derived"} <= {
        table for table, rows in databases.contents(path).items() if rows
    }
    return path
