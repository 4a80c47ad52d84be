"""B6: no observation is compared with a number."""

import ast
from collections.abc import Iterator
from functools import cache

from arena.audit.findings import Finding
from arena.audit.static.flow import NONE, Flow, Labels, comparisons
from arena.audit.static.names import says, words
from arena.audit.static.source import Source
from arena.messages import later

COMPARED = later("an observation is compared with a number")

_OBSERVED = frozenset({"observed"})
_DENOMINATOR = frozenset({"denominator"})
_QUOTIENT = frozenset({"quotient"})


@cache
def _observed(name: str) -> Labels:
    if words(name)[-1:] in (("denominator",), ("分母",)):
        return _DENOMINATOR
    return _OBSERVED if says(name, "observation") else NONE


def thresholds(source: Source) -> Iterator[Finding]:
    flow = Flow(source, _observed, on_division=_QUOTIENT)
    for call in source.calls():
        # Whatever is about to become a numerator is an observation already.
        if call.args and source.called(call) in ("reading", "Measured"):
            flow.hold(call.args[0], _OBSERVED)
        if (
            source.called(call) in ("max", "min", "bisect", "bisect_left", "bisect_right")
            and len(call.args) == 2
        ):
            if any(flow.of(argument) & _OBSERVED for argument in call.args):
                yield source.finding(call, COMPARED)
    for node, left, right, orders in comparisons(source):
        if any(_is_threshold(source, flow.of(a), b, orders) for a, b in ((left, right), (right, left))):
            yield source.finding(node, COMPARED)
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


def _is_threshold(source: Source, labels: Labels, other: ast.expr, orders: bool) -> bool:
    number = source.number(other)
    if labels == _QUOTIENT:
        # It has no telling name, but it is a share being held against a fraction.
        return number is not None and 0 < number < 1 and not source.within("secretary")
    if not labels or (labels == _DENOMINATOR and number in (0, 1)):
        return False
    in_a_range = isinstance(other, ast.Call) and source.called(other) == "range"
    return orders or in_a_range or number is not None or says(source.dotted(other), "threshold")
