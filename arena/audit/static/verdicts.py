"""B5: no code combines quantities into a number or a verdict, or picks by them."""

import ast
from collections.abc import Iterator
from functools import cache

from arena.audit.findings import Finding
from arena.audit.static.flow import NONE, Flow, Labels, comparisons
from arena.audit.static.names import pattern, says, words
from arena.audit.static.source import Function, Source
from arena.messages import later

COMBINES = later("quantities are combined into a number")
COMPARES = later("a quantity is compared to reach a verdict")
PICKS = later("something is ordered or picked by an amount")
SHORTLISTS = later("a list is cut down to its first few")

_AMOUNTS = (
    "preference agreeing disagreeing support opposition evidence verified unresolved dispute attention"
).split()
_ALWAYS_PICKING = ("most_common", "nlargest", "nsmallest", "argmax", "argmin", "argsort", "multimode")
_ORDERING = ("sorted", "sort", "max", "min")
_ARITHMETIC = ast.Add | ast.Sub | ast.Mult | ast.Div | ast.FloorDiv | ast.Pow
_ARITHMETIC_CALLS = ("add", "sub", "mul", "truediv", "sum", "fsum", "mean", "fmean", "prod", "hypot")


@cache
def amounts(name: str) -> Labels:
    if words(name)[-1:] in (("id",), ("ids",)):
        return NONE
    return frozenset(amount for amount in _AMOUNTS if says(name, amount))


def verdicts(source: Source) -> Iterator[Finding]:
    flow = Flow(source, amounts)
    for node, name in source.identifiers():
        if says(name, "favourite"):
            yield source.finding(node, PICKS)
    for node in source.nodes:
        if _combines(source, flow, node):
            yield source.finding(node, COMBINES)
        if isinstance(node, ast.Call) and _picks(source, flow, node):
            yield source.finding(node, PICKS)
        if _shortlists(source, flow, node):
            yield source.finding(node, SHORTLISTS)
    for node, left, right, orders in comparisons(source):
        # Asking whether there is any at all is no verdict.
        if orders and (flow.of(left) or flow.of(right)) and not _asks_if_any(source, left, right):
            yield source.finding(node, COMPARES)
    for node, text in source.strings():
        ordered = pattern("ordered_by").search(text)
        by_amount = ordered and any(amounts(word) for word in ordered["columns"].split())
        if by_amount or (pattern("any_sql").search(text) and pattern("picking_sql").search(text)):
            yield source.finding(node, PICKS)


def _asks_if_any(source: Source, *sides: ast.expr) -> bool:
    return any(source.number(side) in (0, 1) for side in sides)


def _combines(source: Source, flow: Flow, node: ast.AST) -> bool:
    match node:
        case (
            ast.BinOp(left=left, op=operator, right=right)
            | ast.AugAssign(target=left, op=operator, value=right)
        ):
            if not isinstance(operator, _ARITHMETIC):
                return False
            first, second = flow.of(left), flow.of(right)
            if first and second:
                # Counting adds ballots to ballots. A margin or a share is already a verdict.
                return len(first | second) > 1 or not isinstance(operator, ast.Add)
            factors = [source.number(side) for side in (left, right)]
            return bool(first or second) and isinstance(operator, ast.Mult) and factors != [None, None]
        case ast.Call(args=arguments) if source.called(node) in _ARITHMETIC_CALLS:
            return len(NONE.union(*map(flow.of, arguments))) > 1
    return False


def _picks(source: Source, flow: Flow, call: ast.Call) -> bool:
    name = source.called(call)
    if name in _ALWAYS_PICKING or source.dotted(call.func) == "statistics.mode":
        return True
    if name not in _ORDERING:
        return False
    items = [call.func.value] if name == "sort" and isinstance(call.func, ast.Attribute) else call.args
    options = {keyword.arg: keyword.value for keyword in call.keywords}
    if "key" not in options:
        clamps = any(source.number(item) is not None for item in items)
        return not clamps and any(flow.of(item) or _is_by_size(source, item) for item in items)

    key = _body_of(source, options["key"])
    if any(map(flow.of, [*key, *items])):
        return True
    if _mentions(items, "in_a_given_order"):
        return False
    if _mentions(items, "contributions") and (name in ("max", "min") or "reverse" in options):
        return True
    return any(_measures(source, part, items) for expression in key for part in ast.walk(expression))


def _body_of(source: Source, key: ast.expr) -> list[ast.expr]:
    """A key as written, and what it stands for if it is a function or a lambda of this file."""
    if not isinstance(key, ast.Name):
        return [key]
    functions = [node for node in source.nodes if isinstance(node, Function) and node.name == key.id]
    inner = [node for function in functions for node in ast.walk(function)]
    returned = [node.value for node in inner if isinstance(node, ast.Return) and node.value]
    return [key, *returned, *(value for value in source.values_of(key.id) if isinstance(value, ast.Lambda))]


def _measures(source: Source, part: ast.AST, items: list[ast.expr]) -> bool:
    """Whatever it is called: a count, a reversed number, or the value that a mapping holds for the item."""
    match part:
        case ast.Call():
            by_value = source.called(part) == "itemgetter" and _are_pairs(items)
            return by_value or source.called(part) in ("len", "sum", "count")
        case ast.Name(id="len"):
            return _mentions(items, "contributions")
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return not isinstance(operand, ast.Constant)
        case ast.Attribute(attr=field):
            return field in ("get", "__getitem__", "count", "n", "total")
        case ast.Subscript(slice=index):
            return isinstance(index, ast.Name) or (_are_pairs(items) and source.number(index) in (1, -1))
    return False


def _are_pairs(items: list[ast.expr]) -> bool:
    return any(
        isinstance(part, ast.Attribute) and part.attr == "items" for item in items for part in ast.walk(item)
    )


def _is_by_size(source: Source, item: ast.expr) -> bool:
    """Pairs that start with a count sort by it, with no key in sight."""
    if isinstance(item, ast.GeneratorExp | ast.ListComp) and isinstance(item.elt, ast.Tuple):
        return any(_measures(source, part, []) for part in ast.walk(item.elt.elts[0]))
    return False


def _shortlists(source: Source, flow: Flow, node: ast.AST) -> bool:
    match node:
        case ast.Subscript(value=items, slice=ast.Slice(lower=start, upper=end)):
            bounds = [source.number(bound) for bound in (start, end) if bound]
            first_few = end is not None and (bounds[-1] or 0) > 0 and bounds[:-1] in ([], [0])
            last_few = end is None and bool(bounds) and (bounds[0] or 0) < 0
            return (first_few or last_few) and _is_contributions(source, flow, items)
        case ast.Subscript(value=ast.Name(id=name) | ast.Attribute(attr=name), slice=index):
            return source.number(index) is not None and words(name)[-1:] == ("disputes",)
        case ast.Call(args=[items, end]) if source.called(node) == "islice":
            return source.number(end) is not None and _is_contributions(source, flow, items)
    return False


def _is_contributions(source: Source, flow: Flow, items: ast.expr) -> bool:
    origins = [items, *(source.values_of(items.id) if isinstance(items, ast.Name) else [])]
    for origin in origins:
        if isinstance(origin, ast.Call) and source.called(origin) == "sorted" and origin.keywords:
            return not _mentions(origin.args, "in_a_given_order")
    name = source.dotted(items).rpartition(".")[2]
    return bool(flow.of(items)) or says(name, "contributions")


def _mentions(nodes: list[ast.expr], key: str) -> bool:
    parts = (part for node in nodes for part in ast.walk(node))
    return any(says(getattr(part, "id", "") or getattr(part, "attr", ""), key) for part in parts)
