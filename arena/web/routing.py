"""Finding one of a few hundred routes by its path. Trying each in turn took longer than a ballot."""

from collections.abc import Iterable

from starlette.routing import BaseRoute, Match, Route
from starlette.types import Receive, Scope, Send


class ByPath(BaseRoute):
    """Stands for routes that each have a path of their own, with no parameter in it."""

    def __init__(self, routes: Iterable[BaseRoute]) -> None:
        self.routes = list(routes)
        self._by_path = {route.path: route for route in self.routes if isinstance(route, Route)}
        if len(self._by_path) != len(self.routes) or any("{" in path for path in self._by_path):
            raise ValueError("each route needs one fixed path")

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        route = self._by_path.get(scope["path"])
        return route.matches(scope) if route else (Match.NONE, {})

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._by_path[scope["path"]].handle(scope, receive, send)
