"""The JSON API: `GET /api/v1/VIEW` and `POST /api/v1/ACTION`, with the Python API's names and arguments."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, get_origin

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from arena.core.context import Visitor
from arena.errors import InvalidInput
from arena.exchange.exporting import FILE_TYPES
from arena.exchange.importing import Imported
from arena.features.accounts.actions import Secret, start_login
from arena.messages import _
from arena.web.operations import files
from arena.web.operations import schemas as schemas
from arena.web.operations.table import OPERATIONS, ROSTER, Operation, as_document, keeps_login, login_for
from arena.web.security.guards import body_of
from arena.web.visit import Calling, Visit, from_client, site_of

PREFIX = "/api/v1"

# Someone with no token is known only by their key, so it must be too long to guess.
_SHORTEST_ENTRANCE_KEY = 20

router = APIRouter(prefix=PREFIX)


def json_response(document: object, status: int = 200) -> Response:
    # Escaped to ASCII, so that no text that a client sent can fail to encode.
    return Response(json.dumps(document), status, media_type="application/json")


def _view_endpoint(view: Operation) -> Callable[..., Awaitable[Response]]:
    lists = {name for name, field in view.model.model_fields.items() if get_origin(field.annotation) is list}

    async def endpoint(request: Request) -> Response:
        visit, query = from_client(request), request.query_params
        given = {name: query.getlist(name) if name in lists else query[name] for name in query}
        if view.declared.slow:
            me = await visit.session()
            return await visit.site.background.run(_in_background, me, view.name, view.arguments(given))

        def answer() -> Response:
            return json_response(as_document(view.call(visit, view.arguments(given))))

        if view.takes_visit:
            # It counts wrong guesses, which is a write.
            return await run_in_threadpool(answer)
        if view.scans(given):
            return await visit.scan(answer)
        return await visit.site.reads.run(visit.on_one_snapshot, answer)

    return endpoint


def _in_background(me: Visitor, view: str, arguments: dict[str, Any]) -> Response:
    return json_response(as_document(OPERATIONS[view].function(me, **arguments)))


def _action_endpoint(action: Operation) -> Callable[..., Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        body = await body_of(request)
        return await action.in_turn(site_of(request), partial(act, request, body))

    def act(request: Request, body: bytes) -> Response:
        visit, is_entrance = from_client(request), action.declared.entrance
        # Asking who they are refuses a token that does not work.
        if visit.identity is None and action.declared.needs_login:
            visit.require_name()
        arguments = action.arguments(_parsed(body), strict=True)
        result = action.perform(visit, arguments, _key(visit, action.declared.needs_login), from_form=False)
        return json_response(as_document(_entered(visit, result)) if is_entrance else result)

    return endpoint


def _entered(visit: Visit, result: dict[str, Any]) -> schemas.Entered:
    person, circle = login_for(result)
    stays = keeps_login(visit, result)
    token = visit.secret if stays else start_login(visit.me, person, Secret.TOKEN, "API", circle).secret
    return schemas.Entered(person, token, result.get("debate"))


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body) if body.strip() else {}
    except (ValueError, RecursionError):
        raise InvalidInput(_("The request must be one JSON object.")) from None


def _key(visit: Visit, needs_login: bool) -> str | None:
    key = visit.request.headers.get("idempotency-key")
    shortest = 1 if needs_login else _SHORTEST_ENTRANCE_KEY
    if key and not shortest <= len(key) <= schemas.LONGEST_KEY:
        raise InvalidInput(
            _(
                "This idempotency key needs from {least} to {most} characters.",
                least=shortest,
                most=schemas.LONGEST_KEY,
            )
        )
    return key


for _operation in OPERATIONS.values():
    _writes = _operation.declared.writes
    router.add_api_route(
        f"/{_operation.name}",
        (_action_endpoint if _writes else _view_endpoint)(_operation),
        methods=["POST" if _writes else "GET"],
        name=_operation.name,
        operation_id=_operation.name,
        description=_operation.summary,
        openapi_extra=schemas.of_operation(_operation),
    )


@router.post(
    "/import_debate",
    operation_id="import_debate",
    openapi_extra={
        **schemas.of_route("actions", schemas.content(Imported)),
        "parameters": schemas.in_query(files.ImportOptions),
        "requestBody": {"required": True, "content": {"application/octet-stream": {}}},
    },
)
async def import_debate(visit: Calling) -> Response:
    """Bring in the file that is the request's body, as a debate that you host. All or nothing."""
    await run_in_threadpool(files.admit, visit)
    with files.receiving(visit) as upload:
        path = upload.folder / "upload"
        with path.open("wb") as saved:
            async for chunk in upload.chunks():
                saved.write(chunk)
        outcome = await files.imported(upload, path, dict(visit.request.query_params))
    return json_response(as_document(outcome))


@router.post(
    "/roster",
    operation_id="roster",
    description=f"{ROSTER.summary} It writes nothing, and is posted since a list is too long for an address.",
    openapi_extra=schemas.of_route("actions", schemas.content(ROSTER.returns))
    | schemas.in_body(ROSTER.model),
)
async def roster(visit: Calling) -> Response:
    body = await body_of(visit.request)

    def answer() -> Response:
        visit.require_name()
        return json_response(as_document(ROSTER.call(visit, ROSTER.arguments(_parsed(body), strict=True))))

    return await visit.scan(answer)


@router.get(
    "/export_debate",
    operation_id="export_debate",
    openapi_extra=schemas.of_route("views", {each.media_type: {} for each in FILE_TYPES.values()}),
)
async def export_debate(visit: Calling, debate: str, format: str) -> Response:
    """A debate as an "archive", "argdown", "aif", "csv" or "html" file."""
    return await files.download(visit, debate, format)


@router.get(
    "/export_posts", operation_id="export_posts", openapi_extra=schemas.of_route("views", {"text/csv": {}})
)
async def export_posts(visit: Calling, circle: str) -> Response:
    """Host: who posted what in a debate or a group, as a CSV file."""
    return await files.download_posts(visit, circle)
