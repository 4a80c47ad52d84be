import pytest
from argon2 import PasswordHasher

from arena.scaffold.sqlite import SQLiteConnection
from arena.web.security import passwords
from tests.web.clients import Web
from tests.web.town import Town, turn_mail_on


@pytest.fixture(scope="module", autouse=True)
def without_deliberate_slowness():
    """Waiting for the disk and for Argon2 is left to the tests that start a real server."""
    prepare = SQLiteConnection._prepare

    def without_syncing(connection):
        prepare(connection)
        connection.run("PRAGMA synchronous = OFF")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SQLiteConnection, "_prepare", without_syncing)
        patch.setattr(passwords, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
        yield


@pytest.fixture
def web(db):
    with Web(db) as started:
        yield started


@pytest.fixture(scope="module")
def built_town(new_db, without_deliberate_slowness):
    with Web(new_db()) as web:
        with pytest.MonkeyPatch.context() as patch:
            turn_mail_on(patch)
            built = Town(web)
        yield built


@pytest.fixture
def town(built_town, monkeypatch):
    turn_mail_on(monkeypatch)
    built_town.reset()
    return built_town
