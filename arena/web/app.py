"""The application: its routes, its guards, and the tasks that run beside them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from fastapi.telemetry import TelemetryConfig
from starlette.middleware.gzip import GZipMiddleware

from arena import __version__
from arena.features.live.feed import latest_cursor
from arena.web import live
from arena.web.head import HeadAsGet
from arena.web.operations import api, forms
from arena.web.pages import (
    about,
    claims,
    debates,
    disputes,
    drafts,
    exchange,
    groups,
    hosting,
    inbox,
    mail,
    my_data,
    organising,
    overview,
    people,
    person,
    polls,
    projector,
    reactions,
    roster,
    wordings,
)
from arena.web.pages import map as map_
from arena.web.refusals import answer_refusals
from arena.web.routing import ByPath
from arena.web.security.guards import Guards
from arena.web.serving.reveals import keep_revealing
from arena.web.site import Site
from arena.web.static_files import TypedFiles

_PAGES = (
    *(claims, debates, drafts, polls, reactions, disputes, overview, map_, wordings, organising),
    *(groups, hosting, roster, projector, exchange, people, inbox, mail, my_data, person, about, live),
)
# FastAPI would tell OpenTelemetry each request's address and time: an invitation code, or when someone voted.
_NO_TELEMETRY = TelemetryConfig(tracing=False, metrics=False, logs=False, auto_configure=False)


def create_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        following = asyncio.create_task(followers.follow(latest_cursor(site.itself())))
        revealing = asyncio.create_task(keep_revealing(site))
        yield
        following.cancel()
        revealing.cancel()

    # FastAPI's own documentation pages load scripts from another host.
    app = FastAPI(
        lifespan=lifespan, docs_url=None, redoc_url=None, redirect_slashes=False, telemetry=_NO_TELEMETRY
    )
    app.state.site = site
    followers = app.state.followers = live.Followers(site)
    app.router.routes.append(ByPath([*api.router.routes, *forms.router.routes]))
    app.router.routes += (route for module in _PAGES for route in module.router.routes)
    # Only files are compressed: a page holds secrets beside text that others choose.
    app.mount("/static", GZipMiddleware(TypedFiles(directory=Path(__file__).with_name("static"))))
    app.add_middleware(Guards)
    app.add_middleware(HeadAsGet)
    answer_refusals(app)
    vars(app)["openapi"] = _described
    return app


@cache
def _described() -> dict[str, Any]:
    description = "Views are GET and actions are POST. A refusal has written nothing, unless it is in_doubt."
    document = get_openapi(
        title="Arena", version=__version__, description=description, routes=api.router.routes
    )
    document["components"] = {
        "schemas": api.schemas.components,
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return document
