"""What would break for a user of one recording of the interfaces, given another."""

import re

from tests.released.schemas import Comparison, resolved

_FLAG = re.compile(r"(\[)?(--?[a-z][\w-]*)( [A-Z_{][^\s\]]*)?( \.\.\.| \[[A-Z_]+ \.\.\.\])?(?(1)\])")
_POSITIONAL = re.compile(r"(\[)?([A-Z_]+)( \.\.\.)?(?(1)\])( \[\2 \.\.\.\])?")
_VALUES = re.compile(r"^  (?:-\w, )?([\w-]+).*\(([\w-]+(?:, [\w-]+)+)\)$", re.MULTILINE)
_BY_POSITION = ("positional_only", "positional_or_keyword")


def openapi(then, now):
    for path, methods in then["paths"].items():
        for method, old in methods.items():
            route = f"{method.upper()} {path}"
            if new := now["paths"].get(path, {}).get(method):
                yield from _route(route, then, old, now, new)
            else:
                yield f"{route}: removed"


def _route(route, then, old, now, new):
    if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
        yield f"{route}: needs other credentials"
    inputs, outputs = Comparison(then, now, is_input=True), Comparison(then, now, is_input=False)
    yield from inputs.breaks(f"{route} request", _request(then, old), _request(now, new))
    yield from outputs.breaks(f"{route} response", _responses(then, old), _responses(now, new))


def _request(document, operation):
    """Parameters and the body as the fields of one object."""
    parameters = [resolved(document, each) for each in operation.get("parameters", [])]
    named = {f"{each['in']}.{each['name']}": each for each in parameters}
    if body := resolved(document, operation.get("requestBody", {})):
        named["body"] = {**body, "schema": _content(body)}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _responses(document, operation):
    responses = operation["responses"].items()
    return {"properties": {status: _content(resolved(document, each)) for status, each in responses}}


def _content(holder):
    return {
        "properties": {media: each.get("schema", {}) for media, each in holder.get("content", {}).items()}
    }


def commands(then, now):
    for name, text in then.items():
        if name in now:
            yield from (f"arena {name} {problem}" for problem in _command(syntax(text), syntax(now[name])))
        else:
            yield f"arena {name}: removed"


def syntax(help_):
    """Flags as {name: (required, takes a value)}, positionals as (name, required, repeats), and values."""
    usage = " ".join(help_.partition("\n\n")[0].split()[3:])
    flags = {name: (not optional, bool(value)) for optional, name, value, _more in _FLAG.findall(usage)}
    positionals = [
        (name, not optional, bool(any_number or several))
        for optional, name, any_number, several in _POSITIONAL.findall(_FLAG.sub("", usage))
    ]
    return flags, positionals, {name: values.split(", ") for name, values in _VALUES.findall(help_)}


def _command(then, now):
    (flags, positionals, values), (new_flags, new_positionals, new_values) = then, now
    yield from (f"{flag}: removed" for flag in flags if flag not in new_flags)
    for flag, (required, takes_value) in new_flags.items():
        was_required, took_value = flags.get(flag, (False, takes_value))
        if required and not was_required:
            yield f"{flag}: now required"
        if takes_value != took_value:
            yield f"{flag}: {'now takes' if takes_value else 'no longer takes'} a value"
    for place, (name, required, repeats) in enumerate(new_positionals):
        was_name, was_required, repeated = (*positionals, *[(name, False, False)] * (place + 1))[place]
        if name != was_name:
            yield f"{was_name}: {name} is in its place"
        elif required and not was_required:
            yield f"{name}: now required"
        elif repeated and not repeats:
            yield f"{name}: no longer repeats"
    yield from (f"{name}: removed" for name, *_rest in positionals[len(new_positionals) :])
    for name, allowed in values.items():
        yield from (f"{name}: lost {value}" for value in allowed if value not in new_values.get(name, []))


def python(then, now):
    for name, bases in then["exports"].items():
        if not set(bases) <= set(now["exports"].get(name, [])):
            yield f"arena.{name}: removed, or lost a base class"
    results = Comparison(then, now, is_input=False)
    for name, old in then["functions"].items():
        if new := now["functions"].get(name):
            yield from (f"{name}({each}" for each in _parameters(old["parameters"], new["parameters"]))
            yield from results.breaks(f"{name}()", old["returns"], new["returns"])
        else:
            yield f"{name}: removed"


def _parameters(then, now):
    added = {name: (place, kind, default) for place, (name, kind, default) in enumerate(now)}
    for place, (name, kind, default) in enumerate(then):
        if name not in added:
            yield f"{name}): removed"
            continue
        new_place, new_kind, new_default = added.pop(name)
        if new_kind not in (kind, "positional_or_keyword"):
            yield f"{name}): was {kind}, is {new_kind}"
        elif kind in _BY_POSITION and new_place != place:
            yield f"{name}): moved"
        if default not in (None, new_default):
            yield f"{name}): default was {default}, is {new_default or 'gone'}"
    for name, (_place, kind, default) in added.items():
        if default is None and not kind.startswith("var_"):
            yield f"{name}): now required"
