"""A posted form: checking where it came from, and turning its fields into an action's arguments."""

import hmac
from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin
from urllib.parse import parse_qsl, urlsplit

from fastapi import Depends, Request

from arena.errors import InvalidInput, NotAllowed
from arena.messages import _
from arena.web.operations.table import Operation
from arena.web.security.guards import body_of
from arena.web.visit import Visit

Fields = list[tuple[str, str]]

# A field with this ending holds one item on each line.
LINES = ":lines"

_MOST_FIELDS = 20_000


class Forged(NotAllowed):
    """The form did not come from one of our own pages in this browser."""


async def posted(request: Request) -> Fields:
    """It needs no store. Ask for it before the visit, so that a failing store does not lose the text."""
    visit, body = Visit(request, request.state.browser, ""), await body_of(request)
    # Leniently at first, so that a refusal can show whatever was readable.
    fields = request.state.fields = _parsed(body, "replace")
    if not (
        from_this_site(visit)
        and hmac.compare_digest(dict(fields).get("csrf", "").encode(), visit.csrf.encode())
    ):
        raise Forged(_("This form is not from a page of this site. Allow cookies, go back and reload."))
    return _parsed(body, "strict")


Posted = Annotated[Fields, Depends(posted)]


def arguments_for(action: Operation, fields: Fields) -> dict[str, Any]:
    """A control that was left empty gives no argument: it is nobody's choice."""
    known, given = action.model.model_fields, dict[str, Any]()
    for name, value in _unfolded(fields):
        name, _dot, key = name.partition(".")
        if name not in known:
            continue
        shapes = {get_origin(each) for each in (known[name].annotation, *get_args(known[name].annotation))}
        if dict in shapes:
            given.setdefault(name, {})[key] = value
        elif list in shapes:
            if value.strip():
                given.setdefault(name, []).append(value.strip())
        elif value or known[name].is_required():
            given[name] = value
    # The one control that must arrive as a number, since `before` also takes words.
    if "before" in known and (offset := dict(fields).get("at_offset", "")).isdecimal():
        given["before"] = int(offset[:9])
    return given


def local_path(wanted: str | None, otherwise: str = "/") -> str:
    """Where to go next, if it is on this site."""
    safe = wanted and wanted.isprintable() and wanted.startswith("/") and not wanted.startswith("//")
    return wanted if wanted and safe and "\\" not in wanted else otherwise


def _parsed(body: bytes, errors: str) -> Fields:
    try:
        text = body.decode(errors=errors)
        pairs = parse_qsl(text, keep_blank_values=True, errors=errors, max_num_fields=_MOST_FIELDS)
    except ValueError:
        raise InvalidInput(_("The form could not be read. It must be sent as UTF-8.")) from None
    # Browsers send every line break as CRLF, which nobody typed.
    return [(name, value.replace("\r\n", "\n")) for name, value in pairs]


def _unfolded(fields: Fields) -> Iterator[tuple[str, str]]:
    """Controls that stand for something other than one argument."""
    for name, value in fields:
        if name.endswith(LINES):
            yield from ((name.removesuffix(LINES), line) for line in value.split("\n"))
        elif name == "how":
            relation, _colon, kind = value.partition(":")
            yield from (("relation", relation), ("kind", kind))
        elif name == "seen_target":
            target, _colon, wording = value.partition(":")
            yield from (("target", target), ("target_wording", wording))
        elif name == "local_time":
            # An action takes one or the other.
            yield from ((each, _moment(value, dict(fields))) for each in ("at", "closes_at"))
        else:
            yield name, value


def _moment(local_time: str, form: dict[str, str]) -> str:
    """A time that was left as shown keeps its seconds, and its place in an hour that comes twice."""
    if local_time and local_time == form.get("shown_time"):
        return form.get("saved_time", "")
    return local_time and local_time + form.get("offset", "")


def from_this_site(visit: Visit) -> bool:
    headers = visit.request.headers
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] in ("same-origin", "none")
    ours = (headers.get("host"), urlsplit(visit.site.public_url or "").netloc)
    return "origin" not in headers or headers["origin"].partition("://")[2] in filter(None, ours)
