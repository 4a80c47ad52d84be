"""B4: nothing clusters people or computes consensus."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache

from arena.audit.findings import Finding
from arena.audit.static.flow import Flow
from arena.audit.static.names import is_name, pattern, says
from arena.audit.static.source import Source
from arena.audit.static.verdicts import amounts, is_drawing
from arena.messages import N_

NAMED = N_("clustering or consensus")
GROUPS = N_("people are grouped or compared by how they voted")
SHARE = N_("a share of the ballots is computed")
READS_VOTERS = N_("code reads who cast which ballot")

_BALLOTS = {"preference", "agreeing", "disagreeing"}


def grouping(source: Source) -> Iterator[Finding]:
    flow = Flow(source, amounts)
    keys = [(node, text) for node, text in source.strings() if is_name(text) and text.isascii()]
    for node, name in (*source.identifiers(), *keys):
        if says(name, "grouping"):
            yield source.finding(node, NAMED)
    for node in source.nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div) and flow.of(node.left) & _BALLOTS:
            if not is_drawing(source, node):
                yield source.finding(node, SHARE)
        elif _groups_people(source, flow, node):
            yield source.finding(node, GROUPS)


def readers_of_voters(sources: Sequence[Source]) -> Iterator[Finding]:
    """Clustering needs ballots with their voters. Find the queries that give both, then who calls them."""
    queries = frozenset(name for source in sources for name in _queries_in(source))
    for source in sources:
        yield from _readers_in(source, queries)


@cache
def _queries_in(source: Source) -> list[str]:
    found = (node for node, text in source.strings() if pattern("ledger_with_people").search(text))
    return [function.name for function in map(source.function_of, found) if function]


@cache
def _readers_in(source: Source, queries: frozenset[str]) -> list[Finding]:
    nodes: list[ast.AST] = [
        node
        for node, name in source.references()
        if isinstance(node, ast.Name | ast.Attribute) and name.rpartition(".")[2] in queries
    ]
    if not source.within("scaffold"):
        nodes += (node for node, text in source.strings() if pattern("ledger_sql").search(text))
    return [source.finding(node, READS_VOTERS) for node in nodes]


def _groups_people(source: Source, flow: Flow, node: ast.AST) -> bool:
    def of_ballots(part: ast.AST) -> bool:
        return any(flow.of(inner) & _BALLOTS for inner in ast.walk(part))

    def of_a_person(part: ast.AST) -> bool:
        name = source.text(part.slice) if isinstance(part, ast.Subscript) else source.dotted(part)
        return says(name.rpartition(".")[2], "people")

    match node:
        case ast.Call(
            func=ast.Attribute(value=ast.Subscript() | ast.Call() as group, attr="append" | "add"),
            args=[member],
        ):
            return of_a_person(member) and of_ballots(group)
        case ast.ListComp(elt=member, generators=loops) | ast.SetComp(elt=member, generators=loops):
            tested = (part for loop in loops for test in loop.ifs for part in ast.walk(test))
            by_choice = any(says(source.dotted(part).rpartition(".")[2], "choice") for part in tested)
            return by_choice and of_a_person(member) and any(of_ballots(loop.iter) for loop in loops)
        case ast.BinOp(left=left, op=ast.BitAnd() | ast.BitXor(), right=right):
            return of_ballots(left) and of_ballots(right)
        case ast.Call(args=[items, *_]) if source.called(node) in (
            "groupby",
            "correlation",
            "covariance",
            "dist",
        ):
            return of_ballots(items)
        case ast.Compare(
            left=ast.Subscript() as left, ops=[ast.Eq() | ast.NotEq()], comparators=[ast.Subscript() as right]
        ):
            return of_ballots(left) and of_ballots(right)
    return False
