"""Stores on each database that a run was asked for."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import psycopg

from benchmarks.checkouts import CURRENT, run
from benchmarks.options import POSTGRES, SQLITE, Options
from tools.postgres import PrivateServer, find_or_install


@dataclass(frozen=True)
class Database:
    name: str
    folder: Path
    postgres: PrivateServer | None = None

    @property
    def pid(self) -> int | None:
        if not self.postgres:
            return None
        return int((self.postgres.data / "postmaster.pid").read_text().split()[0])

    def empty(self) -> str:
        return self.postgres.fresh_database() if self.postgres else str(self.folder / f"{uuid4().hex}.db")

    def copy_of(self, path: Path, checkout: Path = CURRENT) -> str:
        """The SQLite store at `path` stays in its format, whatever the checkout's."""
        file = str(shutil.copy(path, self.folder / f"{uuid4().hex}.db"))
        if not self.postgres:
            return file
        run(checkout, file, "-m", "arena", "copy", url := self.empty())
        Path(file).unlink()
        # As PostgreSQL would by itself before long, perhaps in the middle of a measurement.
        with psycopg.connect(url, autocommit=True) as session:
            session.execute("VACUUM ANALYZE")
            session.execute("CHECKPOINT")
        return url


def databases(options: Options) -> Iterator[Database]:
    if SQLITE in options.databases:
        yield Database(SQLITE, options.folder)
    if POSTGRES in options.databases:
        find_or_install()
        with PrivateServer() as postgres:
            yield Database(POSTGRES, options.folder, postgres)
