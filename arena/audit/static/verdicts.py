"""B5: no code combines quantities into a number or a verdict, or picks by them."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache

from arena.audit.findings import Finding
from arena.audit.static.flow import NONE, Flow, Labels, comparisons
from arena.audit.static.names import pattern, says, words
from arena.audit.static.source import Function, Source
from arena.messages import N_

COMBINES = N_("quantities are combined into a number")
COMPARES = N_("a quantity is compared to reach a verdict")
PICKS = N_("something is ordered or picked by an amount")
BY_A_NUMBER = N_("something is ordered or picked by a number")
SHORTLISTS = N_("a list is cut down to its first few")

_AMOUNTS = (
    "preference agreeing disagreeing support opposition evidence verified unresolved dispute attention"
).split()
_ALWAYS_PICKING = ("most_common", "nlargest", "nsmallest", "argmax", "argmin", "argsort", "multimode")
_ORDERING = ("sorted", "sort", "max", "min", "insort", "insort_left", "insort_right")
_ARITHMETIC = ast.Add | ast.Sub | ast.Mult | ast.Div | ast.FloorDiv | ast.Pow
_ARITHMETIC_CALLS = ("add", "sub", "mul", "truediv", "sum", "fsum", "mean", "fmean", "prod", "hypot")


@cache
def amounts(name: str) -> Labels:
    if words(name)[-1:] in (("id",), ("ids",)) or says(name, "throttling"):
        return NONE
    return frozenset(amount for amount in _AMOUNTS if says(name, amount))


def verdicts(source: Source) -> Iterator[Finding]:
    flow = Flow(source, amounts)
    for node, name in source.identifiers():
        if says(name, "favourite"):
            yield source.finding(node, PICKS)
    for node in source.nodes:
        if _combines(source, flow, node) or _gives_points(source, flow, node):
            yield source.finding(node, COMBINES)
        if isinstance(node, ast.Call) and _picks(source, flow, node):
            known = any(flow.of(part) for part in ast.walk(node)) or _mentions([node], "contributions")
            yield source.finding(node, PICKS if known else BY_A_NUMBER)
        if _shortlists(source, flow, node):
            yield source.finding(node, SHORTLISTS)
    for node, left, right, orders in comparisons(source):
        plain = [side for side in (left, right) if not flow.of(side)]
        if orders and len(plain) < 2 and not any(_is_harmless(source, node, side) for side in plain):
            yield source.finding(node, COMPARES)
    for node, text in source.strings():
        ordered = pattern("ordered_by").search(text)
        by_amount = ordered and any(amounts(word) for word in ordered["columns"].split())
        if by_amount or (pattern("any_sql").search(text) and pattern("picking_sql").search(text)):
            yield source.finding(node, PICKS)


def is_drawing(source: Source, node: ast.AST) -> bool:
    """Whether this is in a function that scales a chart, and never looks for whose amount is the greatest."""
    function = source.function_of(node)
    if function is None:
        return False
    if not (says(function.name, "drawing") or _mentions([function], "drawing") or _scales(source, function)):
        return False
    return not any(
        (isinstance(part, ast.Call) and source.called(part) == "index")
        or (isinstance(part, ast.Compare) and isinstance(part.ops[0], ast.Eq) and _has_no_constant(part))
        for part in ast.walk(function)
    )


def _scales(source: Source, function: Function) -> bool:
    """Whatever the names: something is stretched, and divided by the greatest value."""
    for part in ast.walk(function):
        match part:
            case ast.BinOp(
                left=ast.BinOp(op=ast.Mult()), op=ast.Div() | ast.FloorDiv(), right=ast.Name() as top
            ):
                inner = (node for value in source.values_at(top) for node in ast.walk(value))
                if any(isinstance(node, ast.Call) and source.called(node) == "max" for node in inner):
                    return True
    return False


def _has_no_constant(test: ast.Compare) -> bool:
    return not any(isinstance(side, ast.Constant) for side in (test.left, *test.comparators))


def _is_harmless(source: Source, comparison: ast.AST, bound: ast.expr) -> bool:
    """Asking whether there is any at all, whether a page is full, or whether to refuse a flood."""
    if source.number(bound) in (0, 1) or getattr(bound, "id", "") == "limit":
        return True
    holder = source.parents[comparison]
    refuses = isinstance(holder, ast.If) and isinstance(holder.body[0], ast.Raise)
    return refuses or _mentions([bound], "paging") or _mentions([bound], "throttling")


def _gives_points(source: Source, flow: Flow, node: ast.AST) -> bool:
    """A kind of answer is turned into a number, other than by counting it."""

    def is_a_stance(part: ast.AST | None) -> bool:
        return bool(part and flow.keys_in([part]) & {"support", "opposition", "evidence", "verified"})

    match node:
        case ast.Dict(keys=keys, values=values):
            points = {source.number(v) for key, v in zip(keys, values, strict=True) if is_a_stance(key)}
            return len(points - {None}) > 1
        case ast.IfExp(test=test, body=first, orelse=second):
            return bool({source.number(first), source.number(second)} - {None, 0, 1}) and is_a_stance(test)
        case ast.If(test=test, body=[ast.AugAssign(op=operator, value=step)]) if source.number(step):
            return (source.number(step) != 1 or not isinstance(operator, ast.Add)) and is_a_stance(test)
    return False


def _combines(source: Source, flow: Flow, node: ast.AST) -> bool:
    match node:
        case (
            ast.BinOp(left=left, op=operator, right=right)
            | ast.AugAssign(target=left, op=operator, value=right)
        ):
            if not isinstance(operator, _ARITHMETIC):
                return False
            first, second = flow.of(left), flow.of(right)
            if (
                isinstance(operator, ast.Sub)
                and _mentions([left], "one_side")
                and _mentions([right], "other_side")
            ):
                return True
            if len(first | second) == 1 and not isinstance(operator, ast.Sub) and is_drawing(source, node):
                return False
            if first and second:
                # Counting adds ballots to ballots. A margin or a share is already a verdict.
                return len(first | second) > 1 or not isinstance(operator, ast.Add)
            if first and isinstance(operator, ast.Div):
                return True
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
        if any(_is_by_size(source, item) for item in items):
            return True
        by_amount = not clamps and any(map(flow.of, items))
        return by_amount and not (name in ("max", "min") and is_drawing(source, call))

    key = _body_of(source, options["key"])
    if _is_by_place(options["key"]) and not _mentions(items, "contributions"):
        return False
    if any(map(flow.of, [*key, *items])):
        return True
    function = source.function_of(call)
    causal = _mentions(key, "causal") or (function and says(function.name, "causal"))
    if _mentions(items, "in_a_given_order") or (causal and not _mentions(items, "contributions")):
        return False
    if _mentions(items, "contributions") and (name in ("max", "min") or "reverse" in options):
        return True
    return any(_measures(source, part, items) for expression in key for part in ast.walk(expression))


def _is_by_place(key: ast.expr) -> bool:
    """By where or when a thing stands, as in a text or a log."""
    return isinstance(key, ast.Lambda) and says(getattr(key.body, "attr", ""), "place")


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
        case ast.Subscript(slice=ast.Constant(value=str(field))):
            return field in ("count", "n", "total")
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
            is_a_page = end is not None and _mentions([end], "paging")
            return (first_few or last_few) and not is_a_page and _is_contributions(source, flow, items)
    return False


def _is_contributions(source: Source, flow: Flow, items: ast.expr) -> bool:
    origins = [items, *(source.values_at(items) if isinstance(items, ast.Name) else [])]
    for origin in origins:
        if isinstance(origin, ast.Call) and source.called(origin) == "sorted" and origin.keywords:
            by_place = _is_by_place(origin.keywords[0].value) and not _mentions(origin.args, "contributions")
            return not (by_place or _mentions(origin.args, "in_a_given_order"))
    name = source.dotted(items).rpartition(".")[2]
    return bool(flow.of(items)) or says(name, "contributions")


def _mentions(nodes: Sequence[ast.AST], key: str) -> bool:
    parts = (part for node in nodes for part in ast.walk(node))
    return any(says(getattr(part, "id", "") or getattr(part, "attr", ""), key) for part in parts)
