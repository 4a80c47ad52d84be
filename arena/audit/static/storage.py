"""B10: allocation numbers stay in storage. B11: no statement changes the record."""

from collections.abc import Iterator

from arena.audit.findings import Finding
from arena.audit.static.names import is_name, listed, pattern, says
from arena.audit.static.source import Source
from arena.messages import N_

ALLOCATION = N_("an allocation number is used outside storage")
CHANGES_THE_RECORD = N_("a statement changes or removes part of the record")
ERASES = N_("a statement erases a text or a name")

# Working state and derived tables. Every other table is the record, whatever the product says.
OUTSIDE_THE_RECORD = ("scratch", "terms", "derived", "checkpoints")


def allocation_numbers(source: Source) -> Iterator[Finding]:
    if source.within("scaffold"):
        return
    keys = [
        (node, text) for node, text in source.strings() if is_name(text) or pattern("any_sql").search(text)
    ]
    for node, name in (*source.identifiers(), *keys):
        if says(name, "allocation"):
            yield source.finding(node, ALLOCATION)


def changes(source: Source) -> Iterator[Finding]:
    for node, text in source.strings():
        if pattern("erasing_sql").search(text):
            yield source.finding(node, ERASES)
        elif changes_the_record(text):
            yield source.finding(node, CHANGES_THE_RECORD)


def changes_the_record(sql: str) -> bool:
    """A table that is only known when the code runs could be any."""
    tables = (change["table"] or "" for change in pattern("changing_sql").finditer(sql))
    return any(table.lower() not in (*OUTSIDE_THE_RECORD, *listed("prose")) for table in tables)
