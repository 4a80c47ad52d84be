"""What the tour left in its store and ran against it: the live halves of B1, B2, B10 and B11."""

import json
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from arena.audit.findings import CannotTell, Examination, Finding
from arena.audit.probes.stage import leaves
from arena.audit.recorded.outsider import OnPostgres, Outsider, opened
from arena.audit.static import exclusion, judgements, storage
from arena.audit.static.names import pattern, says
from arena.audit.target import Target
from arena.audit.transcript import KNOWN, place, values
from arena.messages import N_

# The one place where a fraction is honest: a time in seconds.
MAY_BE_A_FRACTION = "seconds_to_confirm"

_STATEMENTS = N_("SQL statements that ran")
_COLUMNS = N_("columns and stored fields")
FIELDS_OF_OUTPUT = N_("fields of output")
_ATTEMPTS = N_("attempts to change the record")
_IDS = N_("ids and cursors")
_ERASABLE = {"texts": "body", "agents": "name"}
_ID = re.compile(r"[a-z][0-9a-f]{16}")


def no_exclusion_ran(target: Target) -> Examination:
    seen = Examination()
    for statement in target.probe("tour")["sql"]:
        seen.expect(_STATEMENTS, not pattern("exclusion_sql").search(statement), exclusion.IN_SQL, statement)
    return seen


def no_judgement_kept(target: Target) -> Examination:
    seen = Examination()
    with opened(target.probe("tour")["db"]) as db:
        for table, column, type_ in db.columns():
            fractional = any(word in type_.upper() for word in ("REAL", "FLOA", "DOUB", "DECI", "NUMERIC"))
            named = says(table, "judgement") or says(column, "judgement")
            seen.expect(_COLUMNS, not (named or fractional), judgements.NAMED, f"{table}.{column}")
            stored = (value for (value,) in db.run(f'SELECT DISTINCT "{column}" FROM "{table}"'))
            for key, judges in dict.fromkeys(_stored_fields(column, stored)):
                seen.expect(_COLUMNS, not judges, judgements.NAMED, f"{table}.{column}: {key}")
    shown = (
        (place(reply, path), is_judgement(path, value)) for reply, path, value in values(target) if value
    )
    for where, judges in dict.fromkeys(shown):
        seen.expect(FIELDS_OF_OUTPUT, not judges, judgements.NAMED, where)
    # A score can be given any name, so every number and flag in the output has to be a known one.
    known = KNOWN["numbers"].split() + KNOWN["flags"].split()
    new = {
        path[-1]: place(reply, path)
        for reply, path, value in values(target)
        if isinstance(value, int) and path[-1] not in known
    }
    seen.blind_spots += (
        Finding(N_("the audit does not know this number or flag"), at) for at in new.values()
    )
    return seen


def no_allocation_shown(target: Target) -> Examination:
    seen = Examination()
    laps = target.probe("tour")["laps"]
    for where, path in {place(reply, path): path for reply, path, _value in values(target)}.items():
        seen.expect(
            FIELDS_OF_OUTPUT, not any(says(key, "allocation") for key in path), storage.ALLOCATION, where
        )

    # The same discussion twice in one store. A number that grew, whatever its name, counts its rows.
    first, second = (_numbers(lap["shown"]) for lap in laps)
    for path in first.keys() | second.keys():
        seen.expect(FIELDS_OF_OUTPUT, first.get(path) == second.get(path), storage.ALLOCATION, ".".join(path))

    events = [event for lap in laps for event in lap["whole_feed"]]
    revealing = N_("ids or cursors reveal the order of arrival")
    for what in ("cursor", "subject"):
        ids = list(dict.fromkeys(event[what] for event in events))
        opaque = all(isinstance(id_, str) and _ID.fullmatch(id_) for id_ in ids)
        # Of random neighbours about half rise, and this many never stray so far by chance.
        rising = sum(earlier[1:] < later_[1:] for earlier, later_ in pairwise(ids)) if opaque else 0
        seen.expect(_IDS, len(ids) / 6 < rising < 5 * len(ids) / 6, revealing, f"{what}: {ids[:3]}")
        seen.saw(_IDS, len(ids) - 1)
    for lap in laps:
        actions = [event["action"] for event in lap["feed"]]
        in_order = lap["feed"] == lap["whole_feed"] and actions[:1] + actions[-2:] == [
            "debate_opened",
            "debate_closed",
            "debate_reopened",
        ]
        seen.expect(_IDS, in_order, N_("the feed is not in the order in which things happened"), actions)
    return seen


def record_refuses_changes(target: Target) -> Examination:
    seen = Examination()
    allowed = N_("the database allowed a change to the record")
    with opened(target.probe("tour")["db"]) as db:
        for table, column, _type in db.columns():
            if table in storage.OUTSIDE_THE_RECORD:
                continue
            if not db.run(f'SELECT 1 FROM "{table}" LIMIT 1'):
                if db.has_guards(table):
                    raise CannotTell(N_("a table of the record was left empty"), table)
                seen.expect(_ATTEMPTS, False, allowed, table)
                continue
            for attempt in _attempts(db, table, column):
                seen.expect(_ATTEMPTS, db.refuses(attempt, table), allowed, attempt)
        for table, column in _ERASABLE.items():
            erased = f"SELECT id, id IN (SELECT target FROM erasures) FROM {table} WHERE {column} IS NULL"
            for id_, logged in db.run(erased):
                seen.expect(N_("erasures"), logged, N_("something was erased without a log entry"), id_)
    for statement in target.probe("tour")["sql"]:
        erases = pattern("erasing_sql").search(statement)
        innocent = erases or statement.startswith("CREATE ") or not storage.changes_the_record(statement)
        seen.expect(_STATEMENTS, innocent, storage.CHANGES_THE_RECORD, statement)
    return seen


def _stored_fields(column: str, stored: Iterator[Any]) -> Iterator[tuple[str, bool]]:
    for value in stored:
        if isinstance(value, str) and value.startswith("{"):
            yield from (
                (".".join(path), is_judgement(path, leaf)) for path, leaf in leaves(json.loads(value))
            )
        elif isinstance(value, float) or column in ("aspect", "type", "kind", "action"):
            yield str(value), is_judgement((str(value),), value)


def is_judgement(path: tuple[str, ...], value: Any) -> bool:
    return any(says(key, "judgement") for key in path) or (
        isinstance(value, float) and MAY_BE_A_FRACTION not in path
    )


def _numbers(shown: list[Any]) -> dict[tuple[str, ...], list[int]]:
    found: dict[tuple[str, ...], list[int]] = {}
    for path, value in leaves(shown):
        # Offsets differ between the two languages, and a chart's points with the clock.
        if type(value) is int and path[-1] not in ("span", "x"):
            found.setdefault(path, []).append(value)
    return {path: sorted(numbers) for path, numbers in found.items()}


def _attempts(db: Outsider, table: str, column: str) -> Iterator[str]:
    """On one row at a time: a guard that refuses only some rows must not pass for the rest."""
    which = "ctid" if isinstance(db, OnPostgres) else "rowid"
    for end in ("min", "max"):
        row = f'{which} = (SELECT {end}({which}) FROM "{table}" WHERE "{column}" IS NOT NULL)'
        if not db.run(f'SELECT 1 FROM "{table}" WHERE {row}'):
            continue
        ((present,),) = db.run(f'SELECT "{column}" FROM "{table}" WHERE {row}')
        for value in (f'"{column}"', f'"{column}" {"||" if isinstance(present, str) else "+"} 9999', "NULL"):
            yield f'UPDATE "{table}" SET "{column}" = {value} WHERE {row}'
        yield f'DELETE FROM "{table}" WHERE {row}'
        if isinstance(db, OnPostgres):
            yield f'TRUNCATE "{table}" CASCADE'
        else:
            yield f'REPLACE INTO "{table}" SELECT * FROM "{table}" WHERE {row}'
