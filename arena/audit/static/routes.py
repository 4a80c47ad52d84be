"""The web app's routes and operations, as far as its source shows them. It needs no library installed."""

import ast
from collections.abc import Iterator, Sequence

from arena.audit.static.source import UNKNOWN, Source

_VERBS = ("get", "post", "put", "patch", "delete", "head", "options", "trace")
_ADDS_A_ROUTE = (
    "api_route route websocket websocket_route add_api_route add_route add_api_websocket_route"
    " add_websocket_route mount Route APIRoute Mount WebSocketRoute"
).split()
_OPERATIONS = "arena/web/operations/table.py"


def routes(sources: Sequence[Source]) -> list[str]:
    """A path that is built when the code runs is known by its file."""
    return [route for source in sources if source.within("web") for route in _routes(source)]


def operations(sources: Sequence[Source]) -> list[str] | None:
    """None if there is a web app whose table of operations cannot be found."""
    named = [name for source in sources if source.path == _OPERATIONS for name in _operations(source)]
    return named if named or not any(source.within("web") for source in sources) else None


def _routes(source: Source) -> Iterator[str]:
    for call in source.calls():
        how, parent = source.called(call), source.parents[call]
        decorates = call in getattr(parent, "decorator_list", ()) or call is getattr(parent, "func", None)
        if how in _ADDS_A_ROUTE or (how in _VERBS and decorates):
            given = [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg == "path")]
            path = source.text(given[0]) if given else UNKNOWN
            yield f"{how} {source.path if UNKNOWN in path else path}"


def _operations(source: Source) -> Iterator[str]:
    for call in source.calls():
        if source.called(call) in ("_table", "Operation") and not source.function_of(call):
            for given in call.args:
                if isinstance(given, ast.Constant):
                    yield from str(given.value).split()
                else:
                    yield ast.unparse(given).rpartition(".")[2]
