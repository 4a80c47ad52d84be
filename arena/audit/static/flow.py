"""Following a value through variables, fields and calls, so that renaming it does not hide it."""

import ast
from collections.abc import Callable, Iterable, Iterator

from arena.audit.static.names import is_name
from arena.audit.static.source import Function, Source, assignments

Labels = frozenset[str]
NONE: Labels = frozenset()

# These hand on the amount that they are given, or a part of it.
_CARRYING_CALLS = frozenset(
    "len sum abs int float round max min sorted reversed list tuple dict set Counter zip enumerate map filter"
    " mean median Fraction Decimal next iter log sqrt".split()
)
_CARRYING_FIELDS = frozenset(
    "get items values count total value n size length numerator denominator copy pop __getitem__".split()
)
_ROUNDS = 4


class Flow:
    """Labels on the values of one file. `label` gives those that a name or key carries by itself."""

    def __init__(self, source: Source, label: Callable[[str], Labels], on_division: Labels = NONE) -> None:
        self._source = source
        self._label = label
        self._on_division = on_division
        self._held: dict[tuple[ast.AST | None, str], Labels] = {}
        self._functions = {node.name: node for node in source.nodes if isinstance(node, Function)}
        bindings = [binding for node in source.nodes for binding in self._bindings(node)]
        for _round in range(_ROUNDS):
            before = dict(self._held)
            for key, value in bindings:
                if labels := self.of(value):
                    self._held[key] = self._held.get(key, NONE) | labels
            if self._held == before:
                break

    def of(self, node: ast.AST) -> Labels:
        match node:
            case ast.Name(id=name):
                scope = self._source.function_of(node)
                return (
                    self._label(name)
                    | self._held.get((scope, name), NONE)
                    | self._held.get((None, name), NONE)
                )
            case ast.Attribute(value=owner, attr=field):
                own = self._label(field) | self._held.get((None, f".{field}"), NONE)
                return own or (self.of(owner) if field in _CARRYING_FIELDS else NONE)
            case ast.Subscript(value=owner, slice=ast.Constant(value=str(key))):
                return self._key(key) or (self.of(owner) if key in _CARRYING_FIELDS else NONE)
            case ast.Call():
                return self._of_call(node)
            case ast.BinOp(left=left, op=operator, right=right):
                return self._any([left, right]) | (
                    self._on_division if isinstance(operator, ast.Div) else NONE
                )
            case (
                ast.ListComp(elt=item)
                | ast.SetComp(elt=item)
                | ast.GeneratorExp(elt=item)
                | ast.DictComp(value=item)
            ):
                return self.of(item)
            case ast.IfExp(body=first, orelse=second):
                return self._any([first, second])
            case (
                ast.Tuple(elts=items)
                | ast.List(elts=items)
                | ast.BoolOp(values=items)
                | ast.Dict(values=items)
            ):
                return self._any(items)
            case (
                ast.UnaryOp(operand=inner)
                | ast.Subscript(value=inner)
                | ast.Starred(value=inner)
                | ast.NamedExpr(value=inner)
                | ast.Await(value=inner)
                | ast.Lambda(body=inner)
            ):
                return self.of(inner)
        return NONE

    def hold(self, node: ast.AST, labels: Labels) -> None:
        """Say from outside that a variable or field carries these."""
        for key in self._keys(node):
            self._held[key] = self._held.get(key, NONE) | labels

    def _of_call(self, call: ast.Call) -> Labels:
        name = self._source.called(call)
        found = self.of(call.func) | self._held.get((None, f"{name}()"), NONE)
        if isinstance(call.func, ast.Attribute) and name.startswith(("as_", "to_")):
            found |= self.of(call.func.value)
        if name in _CARRYING_CALLS:
            found |= self._any(call.args)
        if name in ("len", "sum"):
            # Counting the things of one kind: sum(1 for r in relations if r.kind == "supports").
            found |= self._any(part for argument in call.args for part in _counted(argument))
            found |= self.keys_in(call.args)
        if name in ("get", "count", "getattr", "itemgetter", "attrgetter") or "count" in name:
            found |= self.keys_in(call.args)
        return found

    def _any(self, nodes: Iterable[ast.AST]) -> Labels:
        return NONE.union(*map(self.of, nodes))

    def _key(self, text: str) -> Labels:
        return self._label(text) if is_name(text) else NONE

    def keys_in(self, nodes: Iterable[ast.AST]) -> Labels:
        inner = [part for node in nodes for part in ast.walk(node)]
        texts = (
            part.value for part in inner if isinstance(part, ast.Constant) and isinstance(part.value, str)
        )
        members = (part.attr for part in inner if isinstance(part, ast.Attribute) and part.attr.isupper())
        return NONE.union(*map(self._key, (*texts, *members)))

    def _bindings(self, node: ast.AST) -> Iterator[tuple[tuple[ast.AST | None, str], ast.AST]]:
        pairs: list[tuple[ast.AST, ast.AST]] = list(assignments(node))
        if isinstance(node, ast.For | ast.comprehension):
            pairs.append((node.target, node.iter))
        for target, value in pairs:
            yield from ((key, value) for key in self._keys(target))
        if isinstance(node, ast.Return) and node.value and (function := self._source.function_of(node)):
            yield (None, f"{function.name}()"), node.value
        if isinstance(node, ast.Call) and (called := self._functions.get(self._source.called(node))):
            parameters = [each for each in called.args.args if each.arg not in ("self", "cls")]
            for parameter, argument in zip(parameters, node.args, strict=False):
                yield (called, parameter.arg), argument
            yield from (((called, keyword.arg), keyword.value) for keyword in node.keywords if keyword.arg)

    def _keys(self, target: ast.AST) -> Iterator[tuple[ast.AST | None, str]]:
        match target:
            case ast.Name(id=name):
                yield self._source.function_of(target), name
            case ast.Attribute(attr=field):
                yield None, f".{field}"
            case ast.Subscript(value=inner) | ast.Starred(value=inner):
                yield from self._keys(inner)
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                for part in parts:
                    yield from self._keys(part)


def comparisons(source: Source) -> Iterator[tuple[ast.AST, ast.expr, ast.expr, bool]]:
    """Each (node, left, right, whether it orders), however the comparison is written."""
    for node in source.nodes:
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            for left, operator, right in zip(sides, node.ops, sides[1:], strict=False):
                if not isinstance(operator, ast.Is | ast.IsNot):
                    yield node, left, right, isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        elif isinstance(node, ast.Call) and source.called(node).strip("_") in (
            "lt",
            "le",
            "gt",
            "ge",
            "isclose",
        ):
            owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
            operands = [*owner, *node.args][-2:]
            if len(operands) == 2:
                yield node, operands[0], operands[1], True


def _counted(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
        return [generator.iter for generator in node.generators]
    return []
