"""One of the audit's own stores, opened as any other program would open it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from arena.errors import StoreError
from arena.scaffold import is_postgres
from arena.scaffold.driver import Contended, Row
from arena.scaffold.store import postgres_driver


@dataclass
class OnSQLite:
    """Foreign keys are off, so only the guards stand in the way."""

    run: Callable[[str], list[Row]]

    def columns(self) -> list[Row]:
        return self.run(
            "SELECT t.name, c.name, c.type FROM sqlite_master t, pragma_table_xinfo(t.name) c"
            " WHERE t.type IN ('table', 'view') AND t.name NOT LIKE 'sqlite_%'"
        )

    def has_guards(self, table: str) -> bool:
        return (table,) in self.run("SELECT tbl_name FROM sqlite_master WHERE type = 'trigger'")

    def refuses(self, attempt: str, _table: str) -> bool:
        self.run("BEGIN")
        try:
            self.run(attempt)
        except sqlite3.IntegrityError:
            return True
        finally:
            self.run("ROLLBACK")
        return False


@dataclass
class OnPostgres:
    """Foreign keys cannot be turned off, so only a refusal by the table's own guard counts."""

    run: Callable[[str], list[Row]]

    def columns(self) -> list[Row]:
        return self.run(
            "SELECT table_name, column_name, data_type FROM information_schema.columns"
            " WHERE table_schema = current_schema()"
        )

    def has_guards(self, table: str) -> bool:
        return (table,) in self.run("SELECT tgrelid::regclass::text FROM pg_trigger WHERE NOT tgisinternal")

    def refuses(self, attempt: str, table: str) -> bool:
        self.run("BEGIN")
        try:
            self.run(attempt)
        except (Contended, StoreError) as refusal:
            return str(refusal).endswith(f"append-only: {table}")
        finally:
            self.run("ROLLBACK")
        return False


Outsider = OnSQLite | OnPostgres


@contextmanager
def opened(location: str) -> Iterator[Outsider]:
    if is_postgres(location):
        with postgres_driver().outsider(location) as run:
            yield OnPostgres(run)
    else:
        with closing(sqlite3.connect(location, isolation_level=None)) as connection:
            yield OnSQLite(lambda sql: connection.execute(sql).fetchall())
