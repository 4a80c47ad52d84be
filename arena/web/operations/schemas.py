"""JSON Schema for what the API returns, read off the result types so that it cannot drift from them."""

from dataclasses import fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

Schema = dict[str, Any]

_SIMPLE = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


class Schemas:
    def __init__(self) -> None:
        self.components: dict[str, Schema] = {}

    def of_document(self, returns: Any) -> Schema:
        """As `operations.as_document` wraps it."""
        if returns is str:
            return _object({"id": self.of(str)})
        if get_origin(returns) is list:
            return _object({"ids": self.of(returns)})
        return _object({}) if returns is NoneType else self.of(returns)

    def of(self, hint: Any) -> Schema:
        if hint in _SIMPLE:
            return {"type": _SIMPLE[hint]}
        if isinstance(hint, type) and is_dataclass(hint):
            return self._named(hint)
        origin, inner = get_origin(hint), get_args(hint)
        if origin is UnionType:
            return {"anyOf": [self.of(each) for each in inner]}
        if origin is dict:
            return {"type": "object", "additionalProperties": self.of(inner[1])}
        if origin in (list, tuple):
            return {"type": "array", "items": self.of(inner[0])}
        raise TypeError(f"no schema for {hint}")

    def _named(self, result: type) -> Schema:
        if result.__name__ not in self.components:
            hints = get_type_hints(result)
            inline = [self.of(hints[field.name]) for field in fields(result) if field.metadata.get("inline")]
            own = _object(
                {f.name.rstrip("_"): self.of(hints[f.name]) for f in fields(result) if not f.metadata}
            )
            described = (
                {}
                if (result.__doc__ or "").startswith(f"{result.__name__}(")
                else {"description": result.__doc__}
            )
            self.components[result.__name__] = {**described, **({"allOf": [own, *inline]} if inline else own)}
        return {"$ref": f"#/components/schemas/{result.__name__}"}


def _object(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}
