"""What the running app offers, held against what the W checks were written for."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from arena.audit.findings import Finding
from arena.audit.transcript import KNOWN, OPERATIONS
from arena.audit.web.client import API, FRAGMENT, Received, route_of
from arena.messages import N_

OPENAPI = "/openapi.json"
FIELDS: list[str] = KNOWN["web"]["fields"].split()

_UNKNOWN = N_("the audit does not know this surface")


def fields_in(schema: Any, place: str = "") -> Iterator[tuple[str, str, Any]]:
    """Each field and parameter that an OpenAPI document describes: where, its name, and its schema."""
    if isinstance(schema, list):
        for inner in schema:
            yield from fields_in(inner, place)
    elif isinstance(schema, dict):
        for key, inner in schema.items():
            if key == "properties":
                yield from ((place, name, described) for name, described in inner.items())
            elif key == "parameters":
                yield from ((place, each["name"], each["schema"]) for each in inner)
            is_a_name = key.startswith("/") or key[:1].isupper()
            yield from fields_in(inner, key if is_a_name else place)


def unknown_in_openapi(document: Any) -> list[Finding]:
    unknown = [path for path in document["paths"] if path.removeprefix(API) not in OPERATIONS]
    unknown += (f"{place}: {name}" for place, name, _schema in fields_in(document) if name not in FIELDS)
    return [Finding(_UNKNOWN, f"{OPENAPI} {name}") for name in unknown]


def readable(document: Any) -> set[str]:
    """Every page and view."""
    pages = (
        re.sub(r"\{\w+\}", "*", route[4:]) for route in KNOWN["web"]["routes"] if route.startswith("get ")
    )
    return {*pages, *(path for path, methods in document["paths"].items() if "get" in methods)}


def not_toured(replies: Iterable[Received], document: Any) -> list[Finding]:
    """Known pages and views that the tour left out, and whatever a page leads to that is not known."""
    missed = readable(document)
    posts = [route.rpartition("/")[2] for route in KNOWN["web"]["routes"] if route.startswith("post ")]
    known = {OPENAPI, *missed, *(f"/do/{action}" for action in (*OPERATIONS, *posts))}
    # The tour holds downloads against the command line's exports, and does not keep them.
    missed -= {"/export_debate", "/export_posts", f"{API}export_debate"}
    unknown = set()
    for reply in replies:
        missed.discard(route_of(reply.address).removesuffix(FRAGMENT))
        for element in () if reply.is_json else reply.page.walk():
            for name in ("href", "action", "formaction", "hx-get", "hx-post"):
                if element[name].startswith("/") and not element[name].startswith("/static/"):
                    unknown.add(route_of(element[name].partition("#")[0]))
    return [Finding(_UNKNOWN, route) for route in sorted(missed | (unknown - known))]
