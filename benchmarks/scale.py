"""A debate of 100,000 claims, 100,000 people and 2,000,000 ballots, on both databases."""

from collections.abc import Iterator
from pathlib import Path

import psycopg

from arena.features.operating.backups import copy
from benchmarks import city, growth, load
from benchmarks.growth import Stored
from benchmarks.measuring import Ratio
from tools.postgres import PrivateServer, find_or_install

SIZE = 100_000
_MOST_LOAD_ROUNDS = 5


def measure(folder: Path, rounds: int) -> Iterator[Ratio]:
    on_sqlite = [
        Stored(str(path := folder / f"city-{size}-{flat}.db"), city.build(path, size, flat=flat))
        for size, flat in ((SIZE // 10, False), (SIZE, False), (100, True), (10_000, True))
    ]
    find_or_install()
    with PrivateServer() as postgres:
        on_postgres = [_copied(stored, postgres.fresh_database()) for stored in on_sqlite]
        postgres.run("CHECKPOINT")
        for database, (small, large, few, many) in (("SQLite", on_sqlite), ("PostgreSQL", on_postgres)):
            yield from growth.tenfold(database, small, large, rounds)
            yield from growth.siblings(database, few, many, rounds)
            yield from load.measure(folder, database, *large, min(rounds, _MOST_LOAD_ROUNDS))


def _copied(stored: Stored, url: str) -> Stored:
    copy(stored.location, url)
    # As PostgreSQL would by itself before long, perhaps in the middle of a measurement.
    with psycopg.connect(url, autocommit=True) as session:
        session.execute("VACUUM ANALYZE")
    return Stored(url, stored.city)
