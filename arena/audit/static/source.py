"""One parsed file, with its aliases and constants followed so that spelling does not matter."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from arena.audit.findings import Finding

Function = ast.FunctionDef | ast.AsyncFunctionDef

# Stands in a built string for a part that is only known when the code runs.
UNKNOWN = "\ufffc"

_DEEPEST_ALIAS = 6
_SQL_COMMENT = re.compile(r"/\*.*?\*/|-- [^\n]*\n", re.DOTALL)
_SLOT = re.compile(r"\{\}|%s")


class Import(NamedTuple):
    node: ast.AST
    module: str
    name: str | None


class Source:
    def __init__(self, path: str, code: bytes) -> None:
        self.path = path
        self.is_package = path.endswith("/__init__.py")
        self.module = path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
        self.tree = ast.parse(code, path)
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self._functions: dict[ast.AST, Function | None] = {}
        for child, parent in self.parents.items():
            self._functions[child] = parent if isinstance(parent, Function) else self._functions.get(parent)
        self.has_code = any(not _is_docstring(statement) for statement in self.tree.body)
        self.imports: list[Import] = []
        self._aliases: dict[str, str] = {}
        self._values: dict[str, list[ast.expr]] = {}
        self._strings: list[tuple[ast.AST, str]] | None = None
        for node in self.nodes:
            self._note_import(node)
            for target, value in assignments(node):
                if isinstance(target, ast.Name):
                    self._values.setdefault(target.id, []).append(value)

    def within(self, *folders: str) -> bool:
        return self.path.startswith(tuple(f"arena/{folder}/" for folder in folders))

    def binds(self, name: str) -> bool:
        defined = (node.name for node in self.nodes if isinstance(node, Function | ast.ClassDef))
        return name == "*" or name in self._aliases or name in self._values or name in defined

    def values_of(self, name: str) -> list[ast.expr]:
        return self._values.get(name, [])

    def values_at(self, name: ast.Name) -> list[ast.expr]:
        """What this use of a name may hold. Another function's variable of the same name is not it."""
        values, function = self.values_of(name.id), self.function_of(name)
        while values and function:
            own = [value for value in values if self.function_of(value) is function]
            if own or any(getattr(node, "arg", "") == name.id for node in ast.walk(function.args)):
                return own
            function = self.function_of(function)
        return [value for value in values if not self.function_of(value)]

    def calls(self) -> Iterator[ast.Call]:
        return (node for node in self.nodes if isinstance(node, ast.Call))

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    def function_of(self, node: ast.AST) -> Function | None:
        return self._functions.get(node)

    def finding(self, node: ast.AST, what: str) -> Finding:
        function = self.function_of(node)
        code = ast.unparse(node).strip().partition("\n")[0][:120]
        line = next((part.lineno for part in (node, *self.ancestors(node)) if hasattr(part, "lineno")), 0)
        return Finding(what, code, self.path, line, function.name if function else "")

    def dotted(self, node: ast.AST, depth: int = 0) -> str:
        """What a name really refers to, such as "threading.Lock", through imports, aliases and getattr."""
        match node:
            case ast.Name(id=name):
                values = self.values_at(node)
                aliased = (
                    self.dotted(values[0], depth + 1) if len(values) == 1 and depth < _DEEPEST_ALIAS else ""
                )
                return self._aliases.get(name) or aliased or name
            case ast.Attribute(value=owner, attr=attribute):
                return f"{self.dotted(owner, depth) or UNKNOWN}.{attribute}"
            case ast.Call(func=ast.Name(id="getattr"), args=[owner, attribute, *_]):
                return f"{self.dotted(owner, depth) or UNKNOWN}.{self.text(attribute)}"
            case ast.Call(func=function, args=[module, *_]) if is_dynamic_import(
                self.dotted(function, depth + 1)
            ):
                return self.text(module)
        return ""

    def called(self, call: ast.Call) -> str:
        """The last part of what is called."""
        return self.dotted(call.func).rpartition(".")[2]

    def references(self) -> Iterator[tuple[ast.AST, str]]:
        for node in self.nodes:
            if isinstance(node, ast.Name | ast.Attribute | ast.Call) and (name := self.dotted(node)):
                yield node, name
        yield from ((node, f"{module}.{name}" if name else module) for node, module, name in self.imports)

    def identifiers(self) -> Iterator[tuple[ast.AST, str]]:
        for node in self.nodes:
            for field in ("id", "attr", "name", "arg", "asname"):
                if isinstance(name := getattr(node, field, None), str):
                    yield node, name

    def strings(self) -> list[tuple[ast.AST, str]]:
        """Every string that the code builds, with its pieces put together. Docstrings are only prose."""
        if self._strings is None:
            candidates = ast.Constant | ast.JoinedStr | ast.BinOp | ast.Call | ast.AugAssign
            texts: dict[ast.AST, str] = {
                node: self.text(node) for node in self.nodes if isinstance(node, candidates)
            }
            built = {node: text for node, text in texts.items() if text.strip(UNKNOWN)}
            self._strings = [
                (node, _SQL_COMMENT.sub(" ", text))
                for node, text in built.items()
                if not _is_docstring(self.parents[node]) and not self._is_part_of(node, built)
            ]
        return self._strings

    def text(self, node: ast.AST, depth: int = 0) -> str:
        match node:
            case ast.Constant(value=str(value)):
                return value
            case ast.Constant(value=bytes(raw)):
                return raw.decode("latin-1")
            case ast.Name() if len(values := self.values_at(node)) == 1 and depth < _DEEPEST_ALIAS:
                return self.text(values[0], depth + 1)
            case ast.AugAssign(target=ast.Name() as name, op=ast.Add()):
                parts = sorted(self.values_at(name), key=lambda value: value.lineno)
                return "".join(self.text(part, depth) for part in parts if part.lineno <= node.value.lineno)
            case ast.Call(func=ast.Attribute(value=inner, attr="upper" | "lower" | "strip"), args=[]):
                return self.text(inner, depth)
            case (
                ast.Call(func=ast.Attribute(value=form, attr="format"), args=parts)
                | ast.BinOp(left=form, op=ast.Mod(), right=ast.Tuple(elts=parts))
            ):
                return self._filled(form, parts, depth)
            case ast.BinOp(left=form, op=ast.Mod(), right=part):
                return self._filled(form, [part], depth)
            case ast.FormattedValue(value=inner):
                return self.text(inner, depth)
            case ast.JoinedStr(values=parts):
                return "".join(self.text(part, depth) for part in parts)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return self.text(left, depth) + self.text(right, depth)
            case ast.Call(
                func=ast.Attribute(value=glue, attr="join"),
                args=[ast.List(elts=parts) | ast.Tuple(elts=parts)],
            ):
                return self.text(glue, depth).join(self.text(part, depth) for part in parts)
        return UNKNOWN

    def number(self, node: ast.AST, depth: int = 0) -> float | None:
        match node:
            case ast.Constant(value=int(value) | float(value)) if not isinstance(value, bool):
                return value
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return None if (size := self.number(operand, depth)) is None else -size
            case ast.Name() if len(values := self.values_at(node)) == 1 and depth < _DEEPEST_ALIAS:
                return self.number(values[0], depth + 1)
        return None

    def _filled(self, form: ast.expr, parts: list[ast.expr], depth: int) -> str:
        texts = (self.text(part, depth) for part in parts)
        return _SLOT.sub(lambda _slot: next(texts, UNKNOWN), self.text(form, depth))

    def _is_part_of(self, node: ast.AST, built: dict[ast.AST, str]) -> bool:
        parent = self.parents[node]
        return isinstance(parent, ast.JoinedStr | ast.BinOp) and parent in built

    def _note_import(self, node: ast.AST) -> None:
        if isinstance(node, ast.Import):
            for alias in node.names:
                self.imports.append(Import(node, alias.name, None))
                if alias.asname:
                    self._aliases[alias.asname] = alias.name
        elif isinstance(node, ast.ImportFrom):
            package = self.module.split(".")[: None if self.is_package else -1]
            above = package[: len(package) - node.level + 1] if node.level else []
            module = ".".join([*above, *filter(None, [node.module])])
            for alias in node.names:
                self.imports.append(Import(node, module, alias.name))
                self._aliases[alias.asname or alias.name] = f"{module}.{alias.name}"


@cache
def parsed(path: str, code: bytes) -> Source:
    """A canary's copy differs in a file or two, and only those are parsed again."""
    if path.endswith(".sql"):
        code = f"SQL = {code.decode()!r}".encode()
    return Source(path, code)


def is_dynamic_import(dotted: str) -> bool:
    return dotted.rpartition(".")[2] in ("__import__", "import_module", "resolve_name")


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """What a statement binds, and to what. Tuples are taken apart where both sides are written out."""
    target: ast.expr
    match node:
        case ast.Assign(targets=targets, value=value):
            pairs = [(target, value) for target in targets]
        case (
            ast.AnnAssign(target=target, value=ast.expr() as value)
            | ast.AugAssign(target=target, value=value)
            | ast.NamedExpr(target=target, value=value)
        ):
            pairs = [(target, value)]
        case _:
            return
    for target, value in pairs:
        if (
            isinstance(target, ast.Tuple)
            and isinstance(value, ast.Tuple)
            and len(target.elts) == len(value.elts)
        ):
            yield from zip(target.elts, value.elts, strict=True)
        else:
            yield target, value


def _is_docstring(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
