"""The contract_ tests reach a database only through `database`. A new driver adds itself to DRIVERS."""

import sqlite3
from contextlib import closing

import pytest

from arena.scaffold import open_store
from arena.scaffold.sqlite import SQLiteConnection
from tests.scaffold.samples import fill


class SQLiteDatabase:
    """`raw` is a connection that Arena did not set up, and `Refusal` what a broken constraint raises."""

    Refusal = sqlite3.IntegrityError

    def __init__(self, folder):
        self.location = str(folder / "arena.db")

    def connect(self):
        return SQLiteConnection(self.location)

    def raw(self, sql):
        with closing(sqlite3.connect(self.location, isolation_level=None)) as connection:
            return connection.execute(sql).fetchall()

    def contents(self):
        tables = self.raw("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {table: self.raw(f"SELECT * FROM {table}") for (table,) in tables}


DRIVERS = {"sqlite": SQLiteDatabase}


@pytest.fixture(params=DRIVERS)
def database(request, tmp_path):
    return DRIVERS[request.param](tmp_path)


@pytest.fixture
def store(database):
    with closing(open_store(database.location)) as opened:
        yield opened


@pytest.fixture
def sample(store):
    return store.write(fill)
