"""SQLite's own ways round an append-only table: REPLACE, upserts and chosen row numbers."""

import sqlite3
from contextlib import closing

import pytest

from arena.scaffold import open_store
from arena.scaffold.sqlite import SQLiteConnection
from tests.scaffold.samples import RECORD, fill


@pytest.fixture
def raw(db):
    with closing(open_store(str(db))) as store:
        store.write(fill)
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        yield connection


def column_of(raw, sql):
    return [row[0] for row in raw.execute(sql)]


def unique_keys(raw, table):
    indexes = column_of(raw, f"SELECT name FROM pragma_index_list('{table}') WHERE \"unique\"")
    return [["seq"], *(column_of(raw, f"SELECT name FROM pragma_index_info('{name}')") for name in indexes)]


def row_that_shares(raw, table, key):
    """A row that could be inserted, but for having the `key` of one that exists."""
    cursor = raw.execute(f"SELECT * FROM {table} WHERE {key[0]} IS NOT NULL LIMIT 1")
    row = dict(zip((column[0] for column in cursor.description), cursor.fetchone(), strict=True))
    others = {column for other in unique_keys(raw, table) for column in other} - set(key)
    return row | {column: None if column == "seq" else "fresh" for column in others}


def insert(raw, verb, table, row, ending=""):
    raw.execute(f"{verb} INTO {table} VALUES ({', '.join('?' * len(row))}) {ending}", list(row.values()))


@pytest.mark.parametrize("table", RECORD)
def test_no_unique_key_lets_a_row_be_replaced(raw, table):
    before = list(raw.iterdump())
    for key in unique_keys(raw, table):
        row = row_that_shares(raw, table, key)
        upsert = f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET seq = 100"
        for verb, ending in (("REPLACE", ""), ("INSERT OR REPLACE", ""), ("INSERT", upsert)):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                insert(raw, verb, table, row, ending)
    assert list(raw.iterdump()) == before


@pytest.mark.parametrize("table", RECORD)
def test_no_column_can_be_updated(raw, table):
    for column in ["rowid", *column_of(raw, f"SELECT name FROM pragma_table_info('{table}')")]:
        for verb in ("UPDATE", "UPDATE OR REPLACE", "UPDATE OR IGNORE"):
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                raw.execute(f"{verb} {table} SET {column} = 77")


@pytest.mark.parametrize("table", RECORD)
def test_a_row_can_be_added_at_the_end_but_not_before_the_first(raw, table):
    row = row_that_shares(raw, table, ["seq"])
    for seq in (0, -1):
        with pytest.raises(sqlite3.IntegrityError):
            insert(raw, "INSERT", table, row | {"seq": seq})
    insert(raw, "INSERT", table, row | {"seq": None})


def test_commits_are_durable_and_references_checked(db):
    with closing(SQLiteConnection(str(db))) as connection:
        settings = ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
        assert [connection.run(f"PRAGMA {name}")[0][0] for name in settings] == ["wal", 2, 1, 1]
