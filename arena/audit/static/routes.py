"""The web app's routes and operations, as far as its source shows them. It needs no library installed."""

from collections.abc import Iterator, Sequence

from arena.audit.static.source import UNKNOWN, Function, Source

_VERBS = ("get", "post", "put", "patch", "delete", "head", "options", "trace")
_ADDS_A_ROUTE = (
    "api_route route websocket websocket_route add_api_route add_route add_api_websocket_route"
    " add_websocket_route mount Route APIRoute Mount WebSocketRoute Operation"
).split()
DECLARATIONS = "arena/core/operations.py"


def routes(sources: Sequence[Source]) -> list[str]:
    """A path that is built when the code runs is known by its file."""
    return [route for source in sources if source.within("web") for route in _routes(source)]


def operations(sources: Sequence[Source]) -> list[str] | None:
    """None if no declaration is found, as after the decorator was renamed."""
    return [name for source in sources for name in _operations(source)] or None


def _routes(source: Source) -> Iterator[str]:
    for call in source.calls():
        how, parent = source.called(call), source.parents[call]
        decorates = call in getattr(parent, "decorator_list", ()) or call is getattr(parent, "func", None)
        if how in _ADDS_A_ROUTE or (how in _VERBS and decorates):
            given = [*call.args, *(keyword.value for keyword in call.keywords if keyword.arg == "path")]
            path = source.text(given[0]) if given else UNKNOWN
            yield f"{how} {source.path if UNKNOWN in path else path}"


def _operations(source: Source) -> Iterator[str]:
    """One that is declared other than by decorating a function is known by its file."""
    for call in source.calls():
        if source.dotted(call.func) == "arena.core.operations.operation":
            parent = source.parents[call]
            yield parent.name if isinstance(parent, Function) else source.path
