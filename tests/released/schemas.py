"""What breaks between two JSON Schemas, compared by structure, so that names and nesting do not matter."""

from dataclasses import dataclass
from functools import reduce
from itertools import product

_LIMITS = ("enum", "const", "pattern", "format", "multipleOf", "uniqueItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")


def resolved(document, node):
    while "$ref" in node:
        target = reduce(dict.__getitem__, node["$ref"].split("/")[1:], document)
        node = {**target, **{key: value for key, value in node.items() if key != "$ref"}}
    return node


def alternatives(document, schema):
    """Plain schemas, with no $ref, allOf, anyOf or oneOf at their top."""
    own = dict(resolved(document, schema if isinstance(schema, dict) else {}))
    choices = [alternatives(document, part) for part in own.pop("allOf", [])]
    unions = [own.pop(key) for key in ("anyOf", "oneOf") if key in own]
    if isinstance(own.get("type"), list):
        unions.append([{"type": each} for each in own.pop("type")])
    choices += [[plain for each in union for plain in alternatives(document, each)] for union in unions]
    if "prefixItems" in own:
        own["items"] = {"anyOf": own.pop("prefixItems")}
    return [reduce(_merged, parts, own) for parts in product(*choices)]


def _merged(first, second):
    return {
        **second,
        **first,
        "properties": first.get("properties", {}) | second.get("properties", {}),
        "required": [*first.get("required", []), *second.get("required", [])],
    }


@dataclass
class Comparison:
    """`then` and `now` are the documents that hold the schemas. Input may widen; output only gains fields."""

    then: dict
    now: dict
    is_input: bool

    def breaks(self, place, then, now):
        olds, news = alternatives(self.then, then), alternatives(self.now, now)
        table = [[list(self._plain_breaks(place, old, new)) for new in news] for old in olds]
        # Each alternative is judged by its closest counterpart.
        lines = table if self.is_input else [*table, *zip(*table, strict=True)]
        closest = [min(line, key=lambda found: (_is_retyped(place, found), len(found))) for line in lines]
        return list(dict.fromkeys(problem for found in closest for problem in found))

    def _plain_breaks(self, place, old, new):
        if "type" in old and old["type"] != new.get("type"):
            yield f"{place}: type was {old['type']}, is {new.get('type', 'anything')}"
            return
        if self.is_input:
            yield from _narrowings(place, old, new)
        fields, new_fields = old.get("properties", {}), new.get("properties", {})
        required, new_required = set(old.get("required", [])), set(new.get("required", []))
        for name, schema in fields.items():
            if name in new_fields:
                yield from self.breaks(f"{place}.{name}", schema, new_fields[name])
            else:
                yield f"{place}.{name}: removed"
        if self.is_input:
            yield from (f"{place}.{name}: now required" for name in sorted(new_required - required))
        else:
            optional = (required - new_required) & set(new_fields)
            yield from (f"{place}.{name}: no longer always there" for name in sorted(optional))
        for key in ("items", "additionalProperties"):
            if isinstance(old.get(key), dict):
                yield from self.breaks(f"{place}[]", old[key], new.get(key, {}))


def _is_retyped(place, problems):
    return any(problem.startswith(f"{place}: type") for problem in problems)


def _narrowings(place, old, new):
    if old.get("default") != new.get("default"):
        yield f"{place}: default was {old.get('default')!r}, is {new.get('default')!r}"
    for key in (*_LIMITS, *_UPPER_BOUNDS, *_LOWER_BOUNDS):
        if key in new and not (key in old and _allows_as_much(key, old[key], new[key])):
            yield f"{place}: narrowed by {key}"


def _allows_as_much(key, old, new):
    if key == "enum":
        return set(old) <= set(new)
    return new >= old if key in _UPPER_BOUNDS else new <= old if key in _LOWER_BOUNDS else new == old
