"""B3: nothing is merged, nested or published because a number got big enough, or in nobody's name."""

import ast
from collections.abc import Iterator

from arena.audit.findings import Finding
from arena.audit.static.flow import comparisons
from arena.audit.static.names import says
from arena.audit.static.source import Function, Source
from arena.messages import later

ON_A_THRESHOLD = later("a threshold decides that something is merged, nested or published")
UNNAMED = later("something is merged, nested or published by no named person")


def automation(source: Source) -> Iterator[Finding]:
    thresholds = {
        node
        for node, left, right, orders in comparisons(source)
        if orders or any((source.number(side) or 0) > 1 for side in (left, right))
    }
    for node, name in source.identifiers():
        if says(name, "publishing") and says(name, "by_itself"):
            yield source.finding(node, UNNAMED)
    for call in source.calls():
        if not says(source.called(call), "publishing") or source.within("secretary"):
            continue
        if any(_rests_on(source, test, thresholds) for test in _conditions(source, call)):
            yield source.finding(call, ON_A_THRESHOLD)
        elif _as_an_invented_person(source, call):
            yield source.finding(call, UNNAMED)


def _conditions(source: Source, call: ast.Call) -> Iterator[ast.AST]:
    """Every test on which reaching the call depends. One that only raises is a refusal, not a decision."""
    inner: ast.AST = call
    for outer in source.ancestors(call):
        match outer:
            case ast.If(test=test) | ast.While(test=test) | ast.IfExp(test=test) if inner is not test:
                yield test
            case ast.BoolOp(values=values):
                yield from (value for value in values if value is not inner)
            case ast.For(iter=items) if inner is not items:
                yield items
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                yield from (
                    test for generator in outer.generators for test in (generator.iter, *generator.ifs)
                )
        block = getattr(outer, "body", None)
        if isinstance(block, list) and inner in block:
            for earlier in block[: block.index(inner)]:
                if isinstance(earlier, ast.If) and isinstance(
                    earlier.body[-1], ast.Return | ast.Continue | ast.Break
                ):
                    yield earlier.test
        if isinstance(outer, Function):
            return
        inner = outer


def _rests_on(source: Source, test: ast.AST, thresholds: set[ast.AST]) -> bool:
    """Directly, or by way of variables and functions of the same file."""
    functions = {node.name: node for node in source.nodes if isinstance(node, Function)}
    scope, seen, waiting = source.function_of(test), set(), [test]
    while waiting:
        for part in ast.walk(waiting.pop()):
            if part in thresholds:
                return True
            if isinstance(part, ast.Name) and part.id not in seen:
                seen.add(part.id)
                waiting += (v for v in source.values_of(part.id) if source.function_of(v) in (scope, None))
                inner = ast.walk(functions[part.id]) if part.id in functions else ()
                waiting += (node for node in inner if isinstance(node, ast.Return))
    return False


def _as_an_invented_person(source: Source, call: ast.Call) -> bool:
    """The actor is a name that the code itself supplies."""
    owner = [call.func.value] if isinstance(call.func, ast.Attribute) else []
    for actor in (*owner, *call.args[:1]):
        for origin in (actor, *(source.values_of(actor.id) if isinstance(actor, ast.Name) else [])):
            if isinstance(origin, ast.Call) and source.called(origin) in (
                "participant",
                "Session",
                "Participant",
            ):
                return any(isinstance(argument, ast.Constant) for argument in origin.args)
    return False
