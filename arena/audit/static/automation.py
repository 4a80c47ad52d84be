"""B3: nothing is merged, nested or published because a number got big enough, or in nobody's name."""

import ast
from collections.abc import Iterator

from arena.audit.findings import Finding
from arena.audit.static.flow import comparisons
from arena.audit.static.names import listed, says
from arena.audit.static.source import UNKNOWN, Function, Source
from arena.messages import N_

ON_A_THRESHOLD = N_("a threshold decides that something is merged, nested or published")
UNNAMED = N_("something is merged, nested or published by no named person")


def automation(source: Source) -> Iterator[Finding]:
    thresholds = {
        node
        for node, left, right, orders in comparisons(source)
        if orders
        or any(
            (source.number(side) or 0) > 1 or says(source.dotted(side), "threshold") for side in (left, right)
        )
    }
    # The machine's finding that two things are alike is a threshold too.
    thresholds |= {node for node in source.nodes if _finds_alike(source, node)}
    publishers = _publishers(source)
    for node, name in source.identifiers():
        if says(name, "publishing") and says(name, "by_itself"):
            yield source.finding(node, UNNAMED)
    for call in source.calls():
        handed = (source.dotted(argument).rpartition(".")[2] for argument in call.args)
        if says(source.called(call), "scheduling") and any(map(_publishes, handed)):
            yield source.finding(call, UNNAMED)
        if not (_publishes(source.called(call)) or source.dotted(call.func) in publishers):
            continue
        if any(_rests_on(source, test, thresholds) for test in _conditions(source, call)):
            yield source.finding(call, ON_A_THRESHOLD)
        elif _as_an_invented_person(source, call):
            yield source.finding(call, UNNAMED)
    for node in source.nodes:
        if _marks_published(source, node) and any(
            _rests_on(source, test, thresholds) for test in _conditions(source, node)
        ):
            yield source.finding(node, ON_A_THRESHOLD)


def _publishes(name: str) -> bool:
    return says(name, "publishing") and not says(name, "not_contributions")


def _publishers(source: Source) -> set[str]:
    """The functions of this file that hand straight on to one that publishes."""
    holders = (source.function_of(call) for call in source.calls() if _publishes(source.called(call)))
    return {function.name for function in holders if function}


def _marks_published(source: Source, node: ast.AST) -> bool:
    match node:
        case ast.Assign(targets=[ast.Attribute(attr=field)], value=ast.Constant(value=True)):
            return says(field, "published")
        case ast.Assign(targets=[ast.Attribute() | ast.Subscript()], value=value):
            return (getattr(value, "attr", "") or source.text(value)).lower() in listed("published")
    return False


def _finds_alike(source: Source, node: ast.AST) -> bool:
    match node:
        case ast.Call():
            return says(source.called(node), "likeness")
        case ast.Compare(left=left, ops=[ast.Eq()], comparators=[right]):
            same_text = getattr(left, "attr", "") == getattr(right, "attr", "") == "text"
            return same_text or source.text(right) in listed("likeness")
    return False


def _conditions(source: Source, call: ast.AST) -> Iterator[ast.AST]:
    """Every test on which reaching the call depends. One that only raises is a refusal, not a decision."""
    inner = call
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
                return any(UNKNOWN not in source.text(argument) for argument in origin.args)
    return False
