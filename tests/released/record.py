"""Record a checkout's public interfaces: python tests/released/record.py CHECKOUT [FOLDER]

The files beside this one are those of commit 9d7d3ab. Record over them only at a release.
"""

import inspect
import io
import json
import os
import re
import runpy
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints
from urllib.request import ProxyHandler, build_opener

_SIMPLE = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


def openapi(store):
    command = [sys.executable, "-m", "arena", "serve", "--db", store, "--port", "0", "--json"]
    with subprocess.Popen([*command, "--secretary", "off"], stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            with build_opener(ProxyHandler({})).open(f"{url}/openapi.json") as reply:
                document = json.load(reply)
        finally:
            server.terminate()
    # The refusals that every route repeats are half of the document.
    shared = document["components"].setdefault("responses", {})
    for operation in (each for methods in document["paths"].values() for each in methods.values()):
        for status, response in operation["responses"].items():
            if status != "200" and shared.setdefault(status, response) == response:
                operation["responses"][status] = {"$ref": f"#/components/responses/{status}"}
    return document


def commands():
    return {name: _help(name) for name in re.findall(r"^  ([a-z][\w-]*) ", _help(), re.MULTILINE)}


def _help(*command):
    sys.argv = ["arena", *command, "--help"]
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as output, suppress(SystemExit):
        runpy.run_module("arena", run_name="__main__")
    output.seek(0)
    # argparse pads its columns, and puts a long flag's help on the next line.
    return re.sub(r"\n? {3,}", "  ", output.read())


def python(store):
    import arena

    classes, functions = {}, {"Arena": arena.Arena, "to_json": arena.to_json}
    with arena.Arena(store) as opened:
        for owner, instance in (("Arena", opened), ("Participant", opened.participant("Ann"))):
            for name, member in inspect.getmembers(instance, callable):
                if not name.startswith("_") or name in ("__enter__", "__exit__"):
                    functions[f"{owner}.{name}"] = member
    exported = {name: getattr(arena, name) for name in arena.__all__}
    return {
        "exports": {
            name: [base for base in exported if exported[base] in getattr(value, "__mro__", [value])]
            for name, value in exported.items()
        },
        "functions": {name: _signature(name, function, classes) for name, function in functions.items()},
        "classes": classes,
    }


def _signature(name, function, classes):
    signature = inspect.signature(function, eval_str=True)
    parameters = [
        [each.name, each.kind.name.lower(), None if each.default is each.empty else json.dumps(each.default)]
        for each in signature.parameters.values()
    ]
    returns = _schema(signature.return_annotation, classes) if name.startswith("Participant.") else {}
    return {"parameters": parameters, "returns": returns}


def _schema(hint, classes):
    """A result's attributes as JSON Schema, so that one comparison serves Python and HTTP."""
    hint = NoneType if hint is None else hint
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _schema(inner[0], classes)
    if origin is Literal:
        return _schema(type(inner[0]), classes)
    if origin in (Union, UnionType):
        return {"anyOf": [_schema(each, classes) for each in inner]}
    if origin and hasattr(origin, "keys"):
        return {"type": "object", "additionalProperties": _schema(inner[1], classes)}
    if origin and hasattr(origin, "__iter__"):
        return {"type": "array", "items": _schema(inner[0], classes)}
    if not isinstance(hint := origin or hint, type):
        return {}
    for simple, name in _SIMPLE.items():
        if issubclass(hint, simple):
            return {"type": name}
    name = f"{hint.__module__}.{hint.__qualname__}"
    if name not in classes:
        classes[name] = {}
        hints = get_type_hints(hint)
        for attribute, member in inspect.getmembers(hint, lambda each: isinstance(each, property)):
            hints[attribute] = get_type_hints(member.fget).get("return", ...)
        public = {key: _schema(value, classes) for key, value in hints.items() if not key.startswith("_")}
        classes[name] = {"type": "object", "properties": public}
    return {"$ref": f"#/classes/{name}"}


def _compact(value, depth):
    """One line for each route, command, function or schema."""
    if not depth or not isinstance(value, dict) or "type" in value:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    lines = [
        f"{json.dumps(key)}:{_compact(item, depth - (key != 'components'))}" for key, item in value.items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}"


def main(checkout, folder=Path(__file__).parent):
    checkout, folder = Path(checkout).resolve(), Path(folder).resolve()
    if not (checkout / "arena" / "__init__.py").exists():
        sys.exit(f"{checkout} is not a checkout of Arena.")
    os.chdir(checkout)
    sys.path.insert(0, str(checkout))
    # Wide enough for help to put each argument on one line.
    os.environ.update(ARENA_LANG="en", COLUMNS="10000")
    with TemporaryDirectory() as scratch:
        store = os.path.join(scratch, "arena.db")
        for name, value in (("openapi", openapi(store)), ("commands", commands()), ("python", python(store))):
            (folder / f"{name}.json").write_text(_compact(value, 2) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
