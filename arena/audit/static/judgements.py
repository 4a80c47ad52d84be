"""B2: no weight, score, rank or truth value has a name in the code."""

import ast
import re
from collections.abc import Iterator

from arena.audit.findings import Finding
from arena.audit.static.names import is_name, pattern, says
from arena.audit.static.source import UNKNOWN, Source
from arena.messages import N_

NAMED = N_("a weight, score, rank or truth value")

_LABEL = re.compile(rf"([\w-]+)\s*[:=：]\s*(?:{UNKNOWN}|\{{|%[sdf.])")


def judgements(source: Source) -> Iterator[Finding]:
    for node, name in source.identifiers():
        if says(name, "judgement"):
            yield source.finding(node, NAMED)
    for node, text in source.strings():
        # Prose may say that there is no score. A key, a header row or a column would hold one.
        names = re.findall(r"\w+", text) if pattern("any_sql").search(text) else _fields(text)
        if not _is_data(source, node):
            names = _LABEL.findall(text)
        if any(is_name(name) and says(name, "judgement") for name in names):
            yield source.finding(node, NAMED)


def _fields(text: str) -> list[str]:
    """The names in a header row, and any label that is followed by a value."""
    return [*(field.strip() for field in re.split(r"[,;|\t]", text)), *_LABEL.findall(text)]


def _is_data(source: Source, node: ast.AST) -> bool:
    parent = source.parents[node]
    return not (isinstance(parent, ast.Call) and source.called(parent) in ("_", "N_", "ngettext"))
