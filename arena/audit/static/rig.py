"""B9: the race rig starts real processes, and has no sleeps, coordination or SQL of its own."""

import ast
from collections.abc import Iterator, Sequence

from arena.audit.findings import CannotTell, Finding
from arena.audit.static.imports import imported
from arena.audit.static.names import listed, pattern, says
from arena.audit.static.source import Source
from arena.messages import N_

WAITS = N_("the rig waits")
COORDINATES = N_("the rig coordinates its workers")
OWN_SQL = N_("the rig reaches the database without the actions")

_STARTS_A_PROCESS = ("subprocess.Popen", "multiprocessing.Process")
_LOOKS_FOR_A_FILE = ("exists", "is_file", "isfile", "listdir", "iterdir", "glob", "stat", "getsize")


def rig_sources(sources: Sequence[Source]) -> list[Source]:
    """The rig's folder, and whatever it imports from the rest of the audit."""
    rig = [source for source in sources if source.within("audit/rig") and source.has_code]
    if not rig:
        raise CannotTell(N_("a module is missing or empty"), "arena.audit.rig")
    for member in rig:
        wanted = {module for _node, module, _name in member.imports} | {
            name for _node, name in imported(member)
        }
        rig += [s for s in sources if s.within("audit") and s.module in wanted and s not in rig]
    return rig


def without_processes(rig: Sequence[Source]) -> Iterator[Finding]:
    if not any(source.dotted(call.func) in _STARTS_A_PROCESS for source in rig for call in source.calls()):
        yield Finding(N_("the rig starts no real process"), "", rig[0].path)


def stagecraft(source: Source) -> Iterator[Finding]:
    libraries = {module.partition(".")[0] for _node, module in imported(source)}
    for node, name in source.references():
        library, last = name.partition(".")[0], name.rpartition(".")[2]
        is_imported = library in libraries
        if says(last, "waiting") or (is_imported and library in listed("waiting_modules")):
            yield source.finding(node, WAITS)
        elif is_imported and (library in listed("coordination_modules") or last in listed("coordination")):
            yield source.finding(node, COORDINATES)
        elif any(f"{name}.".startswith(f"{storage}.") for storage in listed("storage")) or (
            "." in name and last in ("execute", "executemany", "executescript", "store", "_store", "_db")
        ):
            yield source.finding(node, OWN_SQL)
    for node, text in source.strings():
        if pattern("any_sql").search(text):
            yield source.finding(node, OWN_SQL)
        elif pattern("shell_wait").search(text):
            yield source.finding(node, WAITS)
    for call in source.calls():
        if source.called(call) == "wait" and any(source.number(argument) for argument in call.args):
            yield source.finding(call, WAITS)
    for node in source.nodes:
        if isinstance(node, ast.While | ast.For) and _spins(source, node):
            yield source.finding(node, WAITS)
        if (
            isinstance(node, ast.keyword)
            and node.arg == "stdin"
            and source.dotted(node.value).endswith("PIPE")
        ):
            yield source.finding(node, COORDINATES)
        if isinstance(node, ast.Attribute | ast.Name) and source.dotted(node).startswith(
            ("sys.stdin", "input", "os.read")
        ):
            yield source.finding(node, COORDINATES)


def _spins(source: Source, loop: ast.While | ast.For) -> bool:
    """A loop that does nothing, or that watches the clock or the disk."""
    idle = all(isinstance(statement, ast.Pass | ast.Continue) for statement in loop.body)
    if isinstance(loop, ast.For):
        return idle
    calls = [source.called(part) for part in ast.walk(loop) if isinstance(part, ast.Call)]
    return idle or any(call in (*_LOOKS_FOR_A_FILE, "now", "utcnow", "times") for call in calls)
