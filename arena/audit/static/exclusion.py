"""B1: our code asks for no lock."""

from collections.abc import Iterator

from arena.audit.findings import Finding
from arena.audit.static.names import listed, pattern, says
from arena.audit.static.source import Source
from arena.messages import N_

IN_SQL = N_("SQL asks for a lock")


def exclusion(source: Source) -> Iterator[Finding]:
    for node, name in (*source.identifiers(), *source.references()):
        if says(name, "exclusion") or name in listed("exclusion_references") or name.endswith(".acquire"):
            yield source.finding(node, N_("code asks for a lock"))
    for node, text in source.strings():
        if pattern("exclusion_sql").search(text):
            yield source.finding(node, IN_SQL)
