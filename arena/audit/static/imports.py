"""B7: the core imports only the standard library. N8: the secretary imports nothing that can see."""

import ast
import sys
from collections.abc import Iterator

from arena.audit.findings import Finding
from arena.audit.static.names import listed
from arena.audit.static.source import UNKNOWN, Source, is_dynamic_import
from arena.messages import N_

# The libraries that each edge of the package may use. Everything else is the core.
EDGES: dict[str, tuple[str, ...]] = {
    "arena/web/": (
        "argon2",
        "fastapi",
        "jinja2",
        "markupsafe",
        "pydantic",
        "python_multipart",
        "segno",
        "starlette",
        "uvicorn",
    ),
    "arena/audit/browser/": ("playwright",),
    "arena/exchange/tables/workbook.py": ("openpyxl",),
    "arena/text/decoding.py": ("charset_normalizer",),
    "arena/text/links.py": ("linkify_it",),
    "arena/text/markdown.py": ("markdown_it",),
    "arena/scaffold/postgres/": ("psycopg", "psycopg_pool"),
    "arena/secretary/grouping/": tuple("numpy rjieba scipy sklearn textblob threadpoolctl wordllama".split()),
    "arena/secretary/comparing/runtime.py": ("huggingface_hub", "tokenizers", "torch", "transformers"),
}

UNDECLARED = N_("an import from outside the standard library")
UNREADABLE = N_("code that is only known when it runs")
NOT_BLIND = N_("the secretary can reach something other than its text")


def foreign_imports(source: Source) -> Iterator[Finding]:
    declared = [
        library for edge, libraries in EDGES.items() if source.path.startswith(edge) for library in libraries
    ]
    for node, module in imported(source):
        library = module.partition(".")[0]
        if UNKNOWN in library:
            yield source.finding(node, UNREADABLE)
        elif library not in (*sys.stdlib_module_names, "arena", "", *declared):
            yield source.finding(node, UNDECLARED)
    for call in source.calls():
        loads_code = source.called(call) in ("spec_from_file_location", "SourceFileLoader", "run_path")
        if loads_code or source.dotted(call.func).removeprefix("builtins.") in ("exec", "eval"):
            yield source.finding(call, UNREADABLE)


def secretarys_reach(source: Source) -> Iterator[Finding]:
    if not source.within("secretary"):
        return
    for node, module in imported(source):
        parts = module.split(".")
        if parts[0] in listed("blind_modules") or (parts[0] == "arena" and parts[1:2] != ["secretary"]):
            yield source.finding(node, NOT_BLIND)
    for call in source.calls():
        if source.dotted(call.func) in ("open", "input"):
            yield source.finding(call, NOT_BLIND)


def imported(source: Source) -> Iterator[tuple[ast.AST, str]]:
    """Wherever the import stands, and however it is spelled."""
    for node, module, name in source.imports:
        yield node, f"{module}.{name}" if name else module
    for call in source.calls():
        if is_dynamic_import(source.dotted(call.func)) or source.called(call) == "run_module":
            named = [*call.args, *(keyword.value for keyword in call.keywords)]
            yield call, source.text(named[0]) if named else UNKNOWN
