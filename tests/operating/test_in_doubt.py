"""Nobody is told that nothing was written when something was."""

import sqlite3

import pytest

from arena.errors import StoreError
from arena.scaffold import InDoubt, Store
from tests import databases
from tests.web.clients import Web, problem

KEY = "a key that is long enough"


@pytest.fixture
def web(db):
    with Web(db) as started:
        yield started


def lose_the_store(monkeypatch, *, during_commit):
    """For good, once the next write has been committed."""
    write = Store.write

    def refuse(*_arguments):
        raise StoreError("Nothing was written.")

    def last_write(store, work, **how):
        outcome = write(store, work, **how)
        monkeypatch.setattr(Store, "read", refuse)
        monkeypatch.setattr(Store, "write", refuse)
        if during_commit:
            raise InDoubt("Lost")
        return outcome

    monkeypatch.setattr(Store, "write", last_write)


@pytest.mark.parametrize("during_commit", [True, False])
@pytest.mark.parametrize("key", [KEY, None])
def test_a_store_lost_in_or_after_an_action_leaves_it_in_doubt(web, db, during_commit, key):
    with pytest.MonkeyPatch.context() as outage:
        lose_the_store(outage, during_commit=during_commit)
        refused = web.client().post("sign_up", key, name="Ann")
        assert (refused.status_code, refused.json()["error"]) == (503, "in_doubt")
        assert web.client().post("sign_up", name="Bob").json()["error"] == "store_error"
    assert web.client().post("sign_up", key, name="Ann").status_code == (200 if key else 409)
    assert databases.raw(db, "SELECT name FROM agents") == [("Ann",)]


def test_a_form_says_so_too(web, monkeypatch):
    browser = web.browser()
    lose_the_store(monkeypatch, during_commit=False)
    assert "may or may not have been written" in problem(browser.do("sign_up", name="Ann"))


class FailingDisk:
    def __init__(self, connection, code):
        self._connection, self._code = connection, code

    def execute(self, sql, *parameters):
        if sql == "COMMIT":
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = self._code
            raise error
        return self._connection.execute(sql, *parameters)

    def __getattr__(self, name):
        return getattr(self._connection, name)


@pytest.mark.parametrize(
    ("code", "refusal"),
    [
        (sqlite3.SQLITE_IOERR_FSYNC, InDoubt),
        (sqlite3.SQLITE_IOERR_WRITE, StoreError),
        (sqlite3.SQLITE_FULL, StoreError),
    ],
)
def test_an_sqlite_commit_is_in_doubt_if_the_disk_fails_after_taking_it(host, code, refusal):
    (connection,) = host.store._idle
    connection._db = FailingDisk(connection._db, code)
    with pytest.raises(StoreError) as raised:
        host.ask("Buses?")
    assert type(raised.value) is refusal
