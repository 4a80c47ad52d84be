"""Plant one small fault at a time, and see whether a test notices. Needs fork, so not on Windows.

    python -m tools.mutate arena/core/paging.py --tests tests/views --log paging.jsonl

It works on a temporary copy of the tree. The tests run once, to learn which lines each reaches. Each mutant
then gets a fork of that interpreter, and the tests that reach it until one fails. The log has a line for
each mutant. Given a log that exists, only the mutants that it does not show as killed are run.
"""

import argparse
import ast
import copy
import functools
import gc
import json
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType, FunctionType
from typing import Any, NamedTuple

import pytest
from _pytest.runner import runtestprotocol

_PYTEST = ["-xqq", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:xdist"]
_MESSAGES = {"_", "N_", "ngettext", "TypeVar", "TypeError", "ValueError"}
_STATEMENTS = (ast.Expr, ast.Assign, ast.AugAssign, ast.Raise, ast.Continue, ast.Break)
_SWAPS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.FloorDiv,),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Mult,),
    ast.Mod: (ast.FloorDiv,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitAnd: (ast.BitOr,),
}
_OPPOSITES = {"any": "all", "all": "any", "min": "max", "max": "min"}


class Mutant(NamedTuple):
    """`function` is the outermost one around it, or "" for code that runs on import."""

    file: str
    tree: ast.Module
    node: Any
    replacement: ast.AST
    function: str
    lines: range

    @property
    def name(self) -> str:
        before, after = (" ".join(ast.unparse(node).split()) for node in (self.node, self.replacement))
        return f"{self.file}:{self.node.lineno}:{self.node.col_offset} {before} => {after}"

    def source(self) -> str:
        return ast.unparse(copy.deepcopy(self.tree, {id(self.node): self.replacement}))


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _replacements(node: Any, field: str, in_function: bool) -> Iterator[ast.AST]:
    if field == "test":
        yield from (ast.Constant(True), ast.Constant(False))
    elif field == "ifs":
        yield ast.Constant(True)
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield from (_with(node, ops=[*ops[:at], new(), *ops[at + 1 :]]) for new in _SWAPS[type(op)])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) | ast.AugAssign(op=op):
            yield from (_with(node, op=new()) for new in _SWAPS.get(type(op), ()))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id=name) if name in _OPPOSITES:
            yield ast.Name(_OPPOSITES[name], ast.Load())
        case ast.Return(value=value) if value and ast.unparse(value) != "None":
            yield ast.Return(ast.Constant(None))
    if isinstance(node, ast.BoolOp):
        for dropped in node.values:
            rest = [value for value in node.values if value is not dropped]
            yield _with(node, values=rest) if rest[1:] else rest[0]
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub | ast.BitOr):
        yield node.left
    # Dropping a name's only assignment is a NameError, which shows nothing.
    binds = isinstance(node, ast.Assign) and not isinstance(node.targets[0], ast.Subscript | ast.Attribute)
    if in_function and isinstance(node, _STATEMENTS) and not binds:
        yield ast.Pass()


def _is_left_alone(node: ast.AST, field: str) -> bool:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.keyword(arg="frozen"):
            return True
        case ast.Call(func=ast.Name(id=name)):
            return name in _MESSAGES
    return field in ("annotation", "returns")


def mutants_of(file: str) -> list[Mutant]:
    tree = ast.parse(Path(file).read_bytes())

    def under(parent: Any, prefix: str, function: str, lines: range) -> Iterator[Mutant]:
        if isinstance(parent, ast.ClassDef):
            prefix += f"{parent.name}."
        for field, value in ast.iter_fields(parent):
            enters = isinstance(parent, ast.FunctionDef) and field == "body"
            inside = function or (prefix + parent.name if enters else "")
            for node in value if isinstance(value, list) else [value]:
                if isinstance(node, ast.AST) and not _is_left_alone(node, field):
                    span = (
                        range(node.lineno, (node.end_lineno or 0) + 1)
                        if isinstance(node, ast.stmt)
                        else lines
                    )
                    for new in _replacements(node, field, bool(inside)):
                        yield Mutant(file, tree, node, new, inside, span)
                    yield from under(node, prefix, inside, span)

    return list({mutant.name: mutant for mutant in under(tree, "", "", range(0))}.values())


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)


def _passes(item: pytest.Item, following: pytest.Item | None) -> bool:
    return not any(report.failed for report in runtestprotocol(item, log=False, nextitem=following))


class Runner:
    """A pytest plugin that takes the place of the loop over the tests."""

    def __init__(self, mutants: list[Mutant], log: Path, keep_caches: bool, every_test: bool) -> None:
        self.mutants, self.log, self.keep_caches, self.every_test = mutants, log, keep_caches, every_test
        self.files = {os.path.abspath(mutant.file): mutant.file for mutant in mutants}
        # None stands for the imports that come before any test.
        self.test: pytest.Item | None = None
        self.reached: dict[tuple[str, int], set[pytest.Item | None]] = defaultdict(set)
        self.seconds: dict[pytest.Item, float] = {}
        self.kills: Counter[tuple[str, str]] = Counter()

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if session.testsfailed or not session.items:
            pytest.exit("The tests could not be collected.", 2)
        self.learn(session.items)
        live = [each for each in gc.get_objects() if type(each) is FunctionType]
        self.functions = [each for each in live if each.__code__.co_filename in self.files]
        gc.freeze()
        for mutant in self.mutants:
            fate = self.fate_of(mutant)
            with self.log.open("a", encoding="utf-8") as log:
                print(json.dumps({"mutant": mutant.name, "killed_by": fate}, ensure_ascii=False), file=log)
        return True

    def trace(self, frame: FrameType, _event: str, _argument: object) -> Any:
        if file := self.files.get(frame.f_code.co_filename):
            self.reached[file, frame.f_lineno].add(self.test)
            return self.trace
        return None

    def learn(self, items: list[pytest.Item]) -> None:
        cache_type = type(functools.cache(len))
        caches: list[Any] = [each for each in gc.get_objects() if type(each) is cache_type]
        ours = [cache for cache in caches if cache.__module__.startswith("arena") and not self.keep_caches]

        threading.settrace(self.trace)
        for item, following in zip(items, [*items[1:], None], strict=True):
            self.test, started = item, time.monotonic()
            sys.settrace(self.trace)
            passed = _passes(item, following)
            sys.settrace(None)
            if not passed:
                pytest.exit(f"{item.nodeid} fails with no mutant.", 2)
            self.seconds[item] = time.monotonic() - started
            for cache in ours:
                cache.cache_clear()
        threading.settrace(lambda *_arguments: None)

    def fate_of(self, mutant: Mutant) -> str | None:
        """The test that failed, crashed or ran out of time."""
        reaching = {test for line in mutant.lines for test in self.reached[mutant.file, line]}
        on_import = not mutant.function or None in reaching
        if on_import:
            reaching = set().union(*(tests for at, tests in self.reached.items() if at[0] == mutant.file))
        chosen = set(filter(None, reaching))
        if self.every_test or (on_import and not chosen):
            chosen = set(self.seconds)
        tests = sorted(chosen, key=lambda t: self.seconds[t] / (1 + 9 * self.kills[mutant.file, t.nodeid]))
        if not tests:
            return None
        path, running = Path(mutant.file), Path("../running")
        running.write_text("import")
        path.rename("../original")
        path.write_text(mutant.source(), encoding="utf-8")
        if not (child := os.fork()):
            passed = False
            try:
                os.setpgid(0, 0)
                resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
                passed = self.run_afresh(tests) if on_import else self.run_patched(mutant, tests, running)
            finally:
                os._exit(not passed)
        status = os.waitpid(child, 0)[1]
        with suppress(ProcessLookupError):
            os.killpg(child, signal.SIGKILL)
        Path("../original").replace(path)
        for left in Path("../stores").glob("*"):
            shutil.rmtree(left, ignore_errors=True)
        if not status:
            return None
        self.kills[mutant.file, running.read_text()] += 1
        return running.read_text() + (" (timeout)" if os.WIFSIGNALED(status) else "")

    def run_patched(self, mutant: Mutant, tests: list[pytest.Item], running: Path) -> bool:
        path = os.path.abspath(mutant.file)
        codes = {code.co_qualname: code for code in _codes(compile(Path(path).read_bytes(), path, "exec"))}
        for function in self.functions:
            if (function.__code__.co_filename, function.__code__.co_qualname) == (path, mutant.function):
                function.__code__ = codes[mutant.function]
        for item, following in zip(tests, [*tests[1:], None], strict=True):
            running.write_text(item.nodeid)
            _allow(self.seconds[item])
            if not _passes(item, following):
                return False
        return True

    def run_afresh(self, tests: list[pytest.Item]) -> bool:
        for name in [
            name for name in sys.modules if name.partition(".")[0] in ("arena", "tests", "conftest")
        ]:
            del sys.modules[name]
        _allow(sum(self.seconds[item] for item in tests))
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return pytest.main([*_PYTEST, "--basetemp=../stores/afresh", *(item.nodeid for item in tests)]) == 0


def _allow(seconds: float) -> None:
    """Mainly in processor time, so that a busy machine kills no mutant."""
    signal.setitimer(signal.ITIMER_PROF, 3 + 3 * seconds)
    signal.alarm(int(120 + 20 * seconds))


def _fates(log: Path) -> dict[str, str | None]:
    lines = log.read_text(encoding="utf-8").splitlines() if log.exists() else []
    return {entry["mutant"]: entry["killed_by"] for entry in map(json.loads, lines)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--tests", nargs="+", required=True)
    parser.add_argument("-k", default="", help="pytest's choice of tests by name")
    parser.add_argument("--log", type=lambda name: Path(name).resolve(), required=True)
    parser.add_argument("--sample", type=int, help="run only so many, drawn at random")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep-caches", action="store_true", help="only if no cached function is mutated")
    parser.add_argument("--every-test", action="store_true", help="for code that runs in another process")
    given = parser.parse_args()

    mutants = [mutant for file in given.files for mutant in mutants_of(file)]
    print(f"{len(mutants)} mutants generated", flush=True)
    if given.sample:
        mutants = random.Random(given.seed).sample(mutants, len(mutants))[: given.sample]
    before = _fates(given.log)
    with tempfile.TemporaryDirectory(prefix="arena-mutants-") as folder:
        tree = shutil.copytree(
            ".", Path(folder, "tree"), ignore=shutil.ignore_patterns(".*", "build", "dist")
        )
        os.chdir(tree)
        sys.path.insert(0, os.getcwd())
        alive = [mutant for mutant in mutants if not before.get(mutant.name)]
        runner = Runner(alive, given.log, given.keep_caches, given.every_test)
        sys.settrace(runner.trace)
        if failed := pytest.main([*_PYTEST, "--basetemp=../stores", "-k", given.k, *given.tests], [runner]):
            return failed
    fates = _fates(given.log)
    survivors = [mutant.name for mutant in mutants if not fates[mutant.name]]
    print(*survivors, f"{len(survivors)} of {len(mutants)} survived", sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
