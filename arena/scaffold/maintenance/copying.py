"""Copying one snapshot of a store into an empty one, row for row, in one transaction."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import islice

from arena.errors import StoreError, WrongState
from arena.messages import _
from arena.scaffold.driver import Connection, Row
from arena.scaffold.maintenance.tables import Table, tables
from arena.scaffold.store import Store
from arena.scaffold.writer import Writer

_ROWS_AT_ONCE = 1_000


class _Fingerprint:
    """Of a set of rows, in whatever order: the two databases do not sort text alike."""

    def __init__(self) -> None:
        self.rows = self.digest = 0

    def add(self, rows: Iterable[Row]) -> "_Fingerprint":
        for row in rows:
            self.rows += 1
            self.digest += int.from_bytes(blake2b(ascii(row).encode(), digest_size=16).digest())
        return self


def holds_anything(store: Store) -> bool:
    return store.read(lambda tx: _holds_anything(tx._db))


def copy_rows(source: Store, target: Store) -> dict[str, int]:
    """Every row is read back and compared before the commit. Returns how many each table has."""

    def fill(tx: Writer) -> dict[str, int]:
        if _holds_anything(tx._db):
            raise WrongState(_("The store to be filled already holds something. It was left untouched."))
        sent = source.read(lambda snapshot: [_send(table, snapshot._db, tx._db) for table in tables()])
        for table, expected in zip(tables(), sent, strict=True):
            if vars(_Fingerprint().add(_rows(tx._db, table))) != vars(expected):
                raise StoreError(
                    _("The copy of {table} differs from the original. Nothing was kept.", table=table.name)
                )
        tx._db.after_copy()
        return {table.name: each.rows for table, each in zip(tables(), sent, strict=True)}

    return target.write(fill)


def _holds_anything(db: Connection) -> bool:
    return any(db.run(f"SELECT 1 FROM {table.name} LIMIT 1") for table in tables())


def _rows(db: Connection, table: Table) -> Iterator[Row]:
    return db.stream(f"SELECT {', '.join(table.columns)} FROM {table.name} ORDER BY {', '.join(table.key)}")


def _send(table: Table, source: Connection, target: Connection) -> _Fingerprint:
    places = ", ".join("?" * len(table.columns))
    insert = f"INSERT INTO {table.name} ({', '.join(table.columns)}) VALUES ({places})"
    rows, sent = _rows(source, table), _Fingerprint()
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        target.run_each(insert, batch)
        sent.add(batch)
    return sent
