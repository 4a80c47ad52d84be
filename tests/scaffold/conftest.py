"""The contract_ tests reach a database only through `database`, and run on every driver."""

from contextlib import closing

import pytest

from arena.scaffold import open_store
from arena.scaffold.postgres import Server
from arena.scaffold.sqlite import SQLiteConnection
from tests import databases
from tests.scaffold.samples import fill


class Database:
    """`raw` is a connection that Arena did not set up, and `Refusal` what a broken constraint raises."""

    Refusal = databases.BROKEN_CONSTRAINT

    def __init__(self, db):
        self.location = str(db)
        self._servers = []

    def connect(self):
        if not databases.on_postgres(self.location):
            return SQLiteConnection(self.location)
        self._servers.append(Server(self.location, create=True))
        return self._servers[-1].connect()

    def raw(self, sql):
        return databases.raw(self.location, sql)

    def contents(self):
        return databases.contents(self.location)

    def close(self):
        for server in self._servers:
            server.close()


@pytest.fixture
def database(db):
    with closing(Database(db)) as opened:
        yield opened


@pytest.fixture
def store(database):
    with closing(open_store(database.location)) as opened:
        yield opened


@pytest.fixture
def sample(store):
    return store.write(fill)
