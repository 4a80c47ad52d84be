"""The JSON API: `GET /api/v1/VIEW` and `POST /api/v1/ACTION`, with the Python API's names and arguments."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, get_origin

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from arena.errors import InvalidInput
from arena.exchange.exporting import FILE_TYPES
from arena.exchange.importing import Imported
from arena.features.accounts.actions import Secret, start_login
from arena.messages import _
from arena.web.operations import files
from arena.web.operations.schemas import Schemas
from arena.web.operations.table import ACTIONS, ENTRANCES, VIEWS, Operation, as_document
from arena.web.security.guards import body_of
from arena.web.visit import Calling, Visit, from_client, site_of

PREFIX = "/api/v1"

_LONGEST_KEY = 200
# Someone with no token is known only by their key, so it must be too long to guess.
_SHORTEST_ENTRANCE_KEY = 20
_REFUSALS = {
    "401": "No token, or one that does not work",
    "403": "Not yours to do",
    "404": "No such thing, or none that you may read",
    "409": "It cannot be done now",
    "413": "The body is too large",
    "422": "Bad input",
    "429": "Too often",
    "503": "The store cannot be used",
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Repeat a request with the same key, and it is carried out once.",
    "schema": {"type": "string", "maxLength": _LONGEST_KEY},
}


@dataclass(frozen=True)
class Entered:
    """Send the `token` as `Authorization: Bearer TOKEN`. `debate` is the one that an invitation was to."""

    person: str
    token: str
    debate: str | None


@dataclass(frozen=True)
class Refusal:
    """`error` is the kind of refusal. `message` names its cause, in the language that was asked for."""

    error: str
    message: str


router = APIRouter(prefix=PREFIX)
schemas = Schemas()


def json_response(document: object, status: int = 200) -> Response:
    # Escaped to ASCII, so that no text that a client sent can fail to encode.
    return Response(json.dumps(document), status, media_type="application/json")


def _view_endpoint(view: Operation) -> Callable[..., Response]:
    lists = {name for name, field in view.model.model_fields.items() if get_origin(field.annotation) is list}

    def endpoint(request: Request) -> Response:
        visit, query = from_client(request), request.query_params
        given = {name: query.getlist(name) if name in lists else query[name] for name in query}
        return json_response(as_document(view.call(visit, view.arguments(given))))

    return endpoint


def _action_endpoint(action: Operation) -> Callable[..., Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        # Knowing the caller and acting take one turn on a thread, not two.
        body = await body_of(request)
        if action.name == "vote":
            return await site_of(request).ballot_lane.run(act, request, body)
        return await run_in_threadpool(act, request, body)

    def act(request: Request, body: bytes) -> Response:
        visit, is_entrance = from_client(request), action.name in ENTRANCES
        if not is_entrance:
            visit.require_name()
        arguments = action.arguments(_parsed(body), strict=True)
        result = action.perform(visit, arguments, _key(visit, is_entrance), from_form=False)
        return json_response(as_document(_entered(visit, result)) if is_entrance else result)

    return endpoint


def _entered(visit: Visit, result: dict[str, Any]) -> Entered:
    person = result.get("person") or result["id"]
    stays = "debate" in result and visit.identity is not None
    token = visit.secret if stays else start_login(visit.me, person, Secret.TOKEN, "API").secret
    return Entered(person, token, result.get("debate"))


def _parsed(body: bytes) -> object:
    try:
        return json.loads(body) if body.strip() else {}
    except (ValueError, RecursionError):
        raise InvalidInput(_("The request must be one JSON object.")) from None


def _key(visit: Visit, is_entrance: bool) -> str | None:
    key = visit.request.headers.get("idempotency-key")
    shortest = _SHORTEST_ENTRANCE_KEY if is_entrance else 1
    if key and not shortest <= len(key) <= _LONGEST_KEY:
        raise InvalidInput(
            _(
                "This idempotency key needs from {least} to {most} characters.",
                least=shortest,
                most=_LONGEST_KEY,
            )
        )
    return key


def _add(operation: Operation, method: str, tag: str) -> None:
    given = operation.model.model_json_schema()
    returns = schemas.of(Entered) if operation.name in ENTRANCES else schemas.of_document(operation.returns)
    described = _described(tag, _as_json(returns))
    if method == "GET":
        described["parameters"] = _in_query(given)
    else:
        described["parameters"] = [_IDEMPOTENCY_KEY]
        described["requestBody"] = {"content": {"application/json": {"schema": given}}}
    router.add_api_route(
        f"/{operation.name}",
        (_view_endpoint if method == "GET" else _action_endpoint)(operation),
        methods=[method],
        name=operation.name,
        operation_id=operation.name,
        description=operation.summary,
        tags=[tag],
        openapi_extra=described,
    )


def _described(tag: str, content: dict[str, Any]) -> dict[str, Any]:
    refusals = {
        code: {"description": text, "content": _as_json(schemas.of(Refusal))}
        for code, text in _REFUSALS.items()
    }
    return {
        "security": [{"token": []}] if tag == "actions" else [{}, {"token": []}],
        "responses": {"200": {"description": "Done", "content": content}, **refusals},
    }


def _as_json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}


def _in_query(given: dict[str, Any]) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "in": "query",
            "required": name in given.get("required", ()),
            "schema": _unnullable(schema),
        }
        for name, schema in given["properties"].items()
    ]


def _unnullable(schema: dict[str, Any]) -> dict[str, Any]:
    """A query cannot say null; it leaves the parameter out."""
    return dict(schema["anyOf"][0]) if "anyOf" in schema else schema


for _table, _method, _tag in (
    (ENTRANCES, "POST", "entrances"),
    (ACTIONS, "POST", "actions"),
    (VIEWS, "GET", "views"),
):
    for _operation in _table.values():
        _add(_operation, _method, _tag)


@router.post(
    "/import_debate",
    operation_id="import_debate",
    tags=["actions"],
    openapi_extra={
        **_described("actions", _as_json(schemas.of(Imported))),
        "parameters": _in_query(files.ImportOptions.model_json_schema()),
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
        outcome = await run_in_threadpool(files.imported, upload, path, dict(visit.request.query_params))
    return json_response(as_document(outcome))


@router.get(
    "/export_debate",
    operation_id="export_debate",
    tags=["views"],
    openapi_extra=_described("views", {each.media_type: {} for each in FILE_TYPES.values()}),
)
def export_debate(visit: Calling, debate: str, format: str) -> Response:
    """A debate as an "archive", "argdown", "aif", "csv" or "html" file."""
    return files.download(visit, debate, format)
