"""B6: no observation is compared with a number."""

import ast
from collections.abc import Iterator
from functools import cache

from arena.audit.findings import Finding
from arena.audit.static.flow import NONE, Flow, Labels, comparisons
from arena.audit.static.names import says, words
from arena.audit.static.source import Source
from arena.messages import N_

COMPARED = N_("an observation is compared with a number")
A_SHARE = N_("a share is compared with a threshold")

_OBSERVED = frozenset({"observed"})
_DENOMINATOR = frozenset({"denominator"})
_QUOTIENT = frozenset({"quotient"})


@cache
def _observed(name: str) -> Labels:
    if words(name)[-1:] in (("denominator",), ("分母",)):
        return _DENOMINATOR
    if says(name, "observation"):
        return _OBSERVED
    return _QUOTIENT if says(name, "share") else NONE


def thresholds(source: Source) -> Iterator[Finding]:
    flow = Flow(source, _observed, on_division=_QUOTIENT)
    for call in source.calls():
        # Whatever is about to become a numerator is an observation already.
        if call.args and source.called(call) in ("reading", "Measured"):
            flow.hold(call.args[0], _OBSERVED)
        clamps = source.called(call) in ("max", "min", "bisect", "bisect_left", "bisect_right")
        if clamps and len(call.args) == 2 and any(flow.of(argument) & _OBSERVED for argument in call.args):
            yield source.finding(call, COMPARED)
    for node, left, right, orders in comparisons(source):
        if _asks_if_empty(source, left, right):
            continue
        for side, other in ((left, right), (right, left)):
            labels = flow.of(side) or (_OBSERVED if orders and _is_a_value(source, side, other) else NONE)
            if _is_threshold(source, labels, other, orders):
                yield source.finding(node, A_SHARE if labels == _QUOTIENT else COMPARED)
    for node in source.nodes:
        if isinstance(node, ast.Match) and flow.of(node.subject) & _OBSERVED:
            values = [
                part.value
                for case in node.cases
                for part in ast.walk(case)
                if isinstance(part, ast.MatchValue)
            ]
            if any(source.number(value) is not None for value in values):
                yield source.finding(node, COMPARED)


def _is_a_value(source: Source, side: ast.expr, other: ast.expr) -> bool:
    """A reading under any name gives itself away when its "value" meets a limit or a fraction."""
    field = source.text(side.slice) if isinstance(side, ast.Subscript) else getattr(side, "attr", "")
    is_a_limit = says(getattr(other, "id", ""), "threshold") or 0 < (source.number(other) or 0) < 1
    return field == "value" and is_a_limit


def _asks_if_empty(source: Source, left: ast.expr, right: ast.expr) -> bool:
    return isinstance(left, ast.Call) and source.called(left) == "len" and source.number(right) == 0


def _is_threshold(source: Source, labels: Labels, other: ast.expr, orders: bool) -> bool:
    number = source.number(other)
    if labels == _QUOTIENT:
        # It has no telling name, but it is a share being held against a fraction.
        return 0 < (number or 0) < 1 or says(source.dotted(other), "cutoff")
    if not labels or (labels == _DENOMINATOR and number in (0, 1)):
        return False
    in_a_range = isinstance(other, ast.Call) and source.called(other) == "range"
    return orders or in_a_range or number is not None or says(source.dotted(other), "threshold")
