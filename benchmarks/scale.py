"""A debate of 100,000 claims, 100,000 people and 2,000,000 ballots."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks import city, growth, load
from benchmarks.city import City
from benchmarks.databases import Database, databases
from benchmarks.growth import Stored
from benchmarks.measuring import Ratio
from benchmarks.options import Options

SIZE, SIBLINGS = 100_000, 10_000
PARTS = (*growth.PAGES, "siblings", *load.PARTS)


def measure(options: Options) -> Iterator[Ratio]:
    @cache
    def built(size: int, flat: bool) -> tuple[Path, City]:
        return (path := options.folder / f"city-{size}-{flat}.db"), city.build(path, size, flat=flat)

    @cache
    def stored(database: Database, size: int, flat: bool = False) -> Stored:
        path, made = built(size, flat)
        return Stored(database.copy_of(path), made)

    size, siblings = options.sized(SIZE, 1_000), options.sized(SIBLINGS, 200)
    for database in databases(options):
        if pages := dict(page for part, page in growth.PAGES.items() if options.wants(part)):
            small, large = stored(database, size // 10), stored(database, size)
            yield from growth.tenfold(database.name, pages, small, large, options.rounds)
        if options.wants("siblings"):
            few, many = stored(database, 100, True), stored(database, siblings, True)
            yield from growth.siblings(database.name, few, many, options.rounds)
        if any(map(options.wants, load.PARTS)):
            yield from load.measure(options, database.name, *stored(database, size))
