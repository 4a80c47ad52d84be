"""B12: confirmation names no kind of claim, and no kind is anyone's default."""

import ast
from collections.abc import Iterator, Sequence
from functools import cache

from arena.audit.findings import CannotTell, Finding
from arena.audit.static.names import pattern, says
from arena.audit.static.source import Function, Source, assignments
from arena.messages import N_

KINDS = ("claim", "question", "evidence", "mechanism", "assumption", "counterexample", "challenge")

NAMED_IN_CONFIRMING = N_("confirmation names a kind of claim")
A_DEFAULT = N_("a kind of claim is used as a default")


def confirming_sources(sources: Sequence[Source]) -> list[Source]:
    found = [
        source
        for source in sources
        if source.within("features", "cli", "web")
        and any(isinstance(node, Function) and node.name.startswith("confirm") for node in source.tree.body)
    ]
    if not any(source.within("features") for source in found):
        raise CannotTell(N_("the code that confirms a draft was not found"))
    return found


def kinds_in_code(sources: Sequence[Source]) -> Iterator[Finding]:
    everywhere = {name for source in sources for name in _constants(source)}
    confirming = confirming_sources(sources)
    for source in sources:
        # Only those that the file can reach, so that its answer is kept when another file changes.
        reached = (source.module, *(module for _node, module, _name in source.imports))
        constants = frozenset(name for name in everywhere if name.startswith(reached))
        yield from _kinds_in(source, constants, source in confirming)


@cache
def _kinds_in(source: Source, constants: frozenset[str], confirms: bool) -> list[Finding]:
    found = []
    for node in source.nodes:
        if not _is_a_kind(source, node, constants):
            continue
        if _is_a_default(source, node):
            found.append(source.finding(source.parents[node], A_DEFAULT))
        elif confirms:
            found.append(source.finding(node, NAMED_IN_CONFIRMING))
    for node, text in source.strings():
        if any(default["value"] in KINDS for default in pattern("sql_default").finditer(text)):
            found.append(source.finding(node, A_DEFAULT))
    return found


@cache
def _constants(source: Source) -> set[str]:
    """The dotted names that stand for a kind, or for all of them."""
    found: set[str] = set()
    holders: list[ast.Module | ast.ClassDef] = [source.tree]
    holders += (node for node in source.tree.body if isinstance(node, ast.ClassDef))
    for holder in holders:
        prefix = f"{source.module}.{holder.name}" if isinstance(holder, ast.ClassDef) else source.module
        bound = [pair for statement in holder.body for pair in assignments(statement)]
        members = {
            f"{prefix}.{ast.unparse(target)}" for target, value in bound if source.text(value) in KINDS
        }
        found |= members | ({prefix} if len(members) == len(KINDS) else set())
    return found


def _is_a_kind(source: Source, node: ast.AST, constants: frozenset[str]) -> bool:
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
        name = source.dotted(node)
        return name in constants or f"{source.module}.{name}" in constants or source.text(node) in KINDS
    return isinstance(node, ast.Constant | ast.BinOp | ast.JoinedStr) and source.text(node) in KINDS


def _is_a_default(source: Source, node: ast.AST) -> bool:
    parent = source.parents[node]
    match parent:
        case ast.Attribute(attr="value"):
            return _is_a_default(source, parent)
        case ast.Call(args=[_only]) if source.called(parent) in ("Kind", "str", "list", "tuple", "iter"):
            return _is_a_default(source, parent)
        case ast.Subscript(slice=index) if source.number(index) is not None:
            return _is_a_default(source, parent)
        case ast.Call(args=arguments) if node in arguments and _records_a_kind(source, parent):
            return True
        case ast.Dict(keys=keys, values=values) if node in values:
            key = keys[values.index(node)]
            return key is not None and source.text(key) == "kind" and not source.function_of(node)
        case ast.Lambda():
            holder = source.parents[parent]
            return isinstance(holder, ast.keyword) or (
                isinstance(holder, ast.Call) and source.called(holder) == "defaultdict"
            )
        case ast.Return():
            holder = source.parents[parent]
            unset = isinstance(holder, ast.If) and _asks_if_unset(holder.test)
            function = source.function_of(node)
            return bool(function and says(function.name, "default")) or (unset and _is_about_a_kind(holder))
        case ast.arguments():
            return True
        case ast.keyword(arg=name):
            return says(name or "", "default")
        case ast.BoolOp(op=ast.Or(), values=[*_, last]):
            return node is last
        case ast.IfExp(test=test):
            return node is not test and _asks_if_unset(test)
        case ast.Call(args=[_, *rest]) if source.called(parent) in (
            "get",
            "setdefault",
            "pop",
            "getattr",
            "next",
        ):
            return node is rest[-1] if rest and (source.called(parent) != "getattr" or rest[1:]) else False
        case ast.Assign(value=value) | ast.AnnAssign(value=value) if node is value:
            return _is_kept_as_a_default(source, parent)
    return False


def _records_a_kind(source: Source, call: ast.Call) -> bool:
    """In a person's name, although the code chose it."""
    as_a_mark = source.called(call) == "add_mark" and any(map(_is_about_a_kind, call.args[1:2]))
    return as_a_mark or source.called(call) == "set_kind"


def _is_about_a_kind(node: ast.AST) -> bool:
    return "kind" in ast.unparse(getattr(node, "test", node)).lower()


def _is_kept_as_a_default(source: Source, statement: ast.Assign | ast.AnnAssign) -> bool:
    holder = source.parents[statement]
    names = [ast.unparse(target) for target, _value in assignments(statement)]
    if any(says(name, "default") for name in names) or isinstance(holder, ast.Module):
        return not isinstance(statement.value, ast.Name) or source.text(statement.value) in KINDS
    if isinstance(holder, ast.If):
        return _asks_if_unset(holder.test)
    # A field with a value is a default. A member of an enumeration has no annotation.
    return isinstance(holder, ast.ClassDef) and isinstance(statement, ast.AnnAssign)


def _asks_if_unset(test: ast.expr) -> bool:
    match test:
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return _asks_if_unset(operand)
        case ast.Compare(comparators=[ast.Constant(value=None | "")]):
            return True
    return isinstance(test, ast.Name | ast.Attribute | ast.Subscript)
