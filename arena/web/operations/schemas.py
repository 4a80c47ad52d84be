"""The OpenAPI description of each route. Pydantic reads the schemas off the signatures and result types."""

from dataclasses import dataclass, fields
from types import NoneType
from typing import Any

from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from arena.exchange.importing import Imported
from arena.features.hosting.roster import Roster
from arena.web.operations.table import OPERATIONS, Operation

Schema = dict[str, Any]

LONGEST_KEY = 200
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
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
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


def _object(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


class _AsToJsonWrites(GenerateJsonSchema):
    """Every field is present, an inline one is flattened, and `from_` is "from"."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def dataclass_schema(self, schema: Any) -> Schema:
        described = super().dataclass_schema(schema)
        given = described["properties"]
        inline = [given.pop(each.name) for each in fields(schema["cls"]) if each.metadata.get("inline")]
        described |= _object({name.rstrip("_"): each for name, each in given.items()})
        return described | {"allOf": inline} if inline else described


_RESULTS = dict.fromkeys(
    [Entered, Refusal, Imported, Roster, *(each.returns for each in OPERATIONS.values())]
)
# In one call, so that two classes of one name get different names.
_SCHEMAS, _shared = TypeAdapter.json_schemas(
    [(each, "serialization", TypeAdapter(each)) for each in _RESULTS],
    ref_template="#/components/schemas/{model}",
    schema_generator=_AsToJsonWrites,
)
components: dict[str, Schema] = _shared["$defs"]


def of_operation(operation: Operation) -> Schema:
    if not operation.declared.writes:
        return of_route("views", content(operation.returns)) | {"parameters": in_query(operation.model)}
    tag, returns = ("entrances", Entered) if operation.declared.entrance else ("actions", operation.returns)
    route = of_route(tag, content(returns), needs_login=operation.declared.needs_login)
    return route | {"parameters": [_IDEMPOTENCY_KEY], **in_body(operation.model)}


def in_body(model: type[BaseModel]) -> Schema:
    return {"requestBody": {"content": {"application/json": {"schema": model.model_json_schema()}}}}


def of_route(tag: str, answer: Schema, *, needs_login: bool = True) -> Schema:
    refusals = {code: {"description": text, "content": content(Refusal)} for code, text in _REFUSALS.items()}
    return {
        "tags": [tag],
        "security": [{"token": []}] if tag == "actions" and needs_login else [{}, {"token": []}],
        "responses": {"200": {"description": "Done", "content": answer}, **refusals},
    }


def content(returns: Any) -> Schema:
    """As `table.as_document` wraps it."""
    schema = _SCHEMAS[returns, "serialization"]
    wrapped = {str: {"id": schema}, list[str]: {"ids": schema}, NoneType: {}}.get(returns)
    return {"application/json": {"schema": schema if wrapped is None else _object(wrapped)}}


def in_query(model: type[BaseModel]) -> list[Schema]:
    """A query cannot say null; it leaves the parameter out."""
    given = model.model_json_schema()
    return [
        {
            "name": name,
            "in": "query",
            "required": name in given.get("required", ()),
            "schema": schema.get("anyOf", [schema])[0],
        }
        for name, schema in given["properties"].items()
    ]
