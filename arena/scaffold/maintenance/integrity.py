"""Looking for damage in the stored rows. Each function examines one snapshot, and changes nothing."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field

from arena.errors import StoreError
from arena.scaffold import postgres_schema
from arena.scaffold.driver import Row
from arena.scaffold.maintenance.tables import new_store, tables
from arena.scaffold.reader import Reader
from arena.scaffold.sqlite import SQLiteConnection

_PLACES_KEPT = 20
_DEFINITIONS = "SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"
_POSTGRES_DEFINITIONS = (
    "SELECT tgname || ' on ' || relname, '' FROM pg_trigger t JOIN pg_class c ON c.oid = tgrelid"
    " WHERE pg_table_is_visible(c.oid) AND tgenabled IN ('O', 'A')"
    " UNION ALL SELECT proname, prosrc FROM pg_proc"
    " WHERE starts_with(proname, 'arena_') AND pg_function_is_visible(oid)"
)


@dataclass
class Damage:
    """`places` names the first few of the `found`, by id or by column, and never quotes what is stored."""

    examined: int = 0
    found: int = 0
    places: list[str] = field(default_factory=list)

    def add(self, examined: int, places: Iterable[str]) -> "Damage":
        self.examined += examined
        for place in places:
            self.found += 1
            if len(self.places) < _PLACES_KEPT and place not in self.places:
                self.places.append(place)
        return self


def file_pages(tx: Reader) -> Damage:
    """Only SQLite's file is Arena's to read."""
    if not isinstance(tx._db, SQLiteConnection):
        return Damage()
    ((pages,),) = tx._db.run("PRAGMA page_count")
    try:
        complaints = [line for (line,) in tx._db.run("PRAGMA integrity_check") if line != "ok"]
    except StoreError as error:
        complaints = [str(error)]
    return Damage().add(pages, complaints)


def guards(tx: Reader) -> Damage:
    expected: dict[str, str]
    present: dict[str, str]
    if isinstance(tx._db, SQLiteConnection):
        with closing(new_store()) as new:
            expected, present = dict(new.run(_DEFINITIONS)), dict(tx._db.run(_DEFINITIONS))
    else:
        expected, present = dict(_postgres_guards()), dict(tx._db.run(_POSTGRES_DEFINITIONS))
    return Damage().add(len(expected), (name for name in expected if present.get(name) != expected[name]))


def _postgres_guards() -> Iterator[Row]:
    for migration in postgres_schema.MIGRATIONS:
        for statement in migration:
            if trigger := re.match(r"CREATE TRIGGER (\w+) .*? ON (\w+)", statement):
                yield f"{trigger[1]} on {trigger[2]}", ""
            elif function := re.match(r"CREATE (?:OR REPLACE )?FUNCTION (\w+)", statement):
                yield function[1], statement.split("$$")[1]


def references(tx: Reader) -> Damage:
    damage = Damage()
    for table in tables():
        for column, other, key in table.references:
            dangling = _values(
                tx,
                f"SELECT '{table.name}.{column}' FROM {table.name} t WHERE t.{column} IS NOT NULL"
                f" AND NOT EXISTS (SELECT 1 FROM {other} o WHERE o.{key} = t.{column})",
            )
            damage.add(_count(tx, table.name, column), dangling)
    return damage


def stored_data(tx: Reader) -> Damage:
    damage = Damage()
    for table in tables():
        if "data" in table.columns:
            stored = _values(tx, f"SELECT data FROM {table.name} WHERE data <> '{{}}'")
            shapes = (dict, list, int) if table.name == "checkpoints" else (dict,)
            spoilt = (f"{table.name}.data" for data in stored if not _reads_as(data, shapes))
            damage.add(_count(tx, table.name), spoilt)
    return damage


def erasures(tx: Reader) -> Damage:
    """A text or a name is blank if, and only if, its erasure is logged."""
    damage = Damage()
    for table, column in (("texts", "body"), ("agents", "name")):
        amiss = _values(
            tx,
            f"SELECT t.id FROM {table} t LEFT JOIN erasures e ON e.target = t.id"
            f" WHERE (t.{column} IS NULL) = (e.target IS NULL)",
        )
        damage.add(_count(tx, table), amiss)
    return damage


def ancestry(tx: Reader) -> Damage:
    """A revision's parents are earlier revisions of the same artifact."""
    amiss = _values(
        tx,
        "SELECT r.id FROM revision_parents l JOIN revisions r ON r.id = l.revision"
        " JOIN revisions p ON p.id = l.parent WHERE p.artifact <> r.artifact OR p.seq >= r.seq",
    )
    return Damage().add(_count(tx, "revision_parents"), amiss)


def ledgers(tx: Reader) -> Damage:
    """An entry's value is under or in its book. Only the book is named: the entry itself is secret."""
    amiss = _values(
        tx,
        "SELECT e.book FROM entries e JOIN artifacts v ON v.id = e.value"
        " WHERE v.scope <> e.book AND (v.parent IS NULL OR v.parent <> e.book)",
    )
    return Damage().add(_count(tx, "entries"), amiss)


def completeness(tx: Reader, *, worded: Collection[str], with_ends: str) -> Damage:
    """Artifacts of the `worded` types have a revision, those of the other have ends, and events a subject."""
    damage = Damage()
    for types, table, column in ((worded, "revisions", "artifact"), ([with_ends], "relations", "id")):
        for type_ in types:
            lacking = _values(
                tx,
                "SELECT a.id FROM artifacts a WHERE a.type = ?"
                f" AND NOT EXISTS (SELECT 1 FROM {table} o WHERE o.{column} = a.id)",
                type_,
            )
            damage.add(tx.count(type_), lacking)
    about_nothing = _values(
        tx, "SELECT e.id FROM events e WHERE NOT EXISTS (SELECT 1 FROM artifacts a WHERE a.id = e.subject)"
    )
    return damage.add(_count(tx, "events"), about_nothing)


def _values(tx: Reader, sql: str, *parameters: object) -> Iterator[str]:
    return (value for (value,) in tx._db.stream(sql, parameters))


def _count(tx: Reader, table: str, column: str = "1") -> int:
    return int(tx._db.run(f"SELECT count({column}) FROM {table}")[0][0])


def _reads_as(data: str, shapes: tuple[type, ...]) -> bool:
    try:
        return isinstance(json.loads(data), shapes)
    except (ValueError, TypeError):
        return False
