"""A refusal as a response: its status, its cause, and whatever the person had typed."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from arena.errors import ArenaError, InvalidInput, NotAllowed, NotFound, NotSignedIn, StoreError, WrongState
from arena.features.mail.settings import mail_is_on
from arena.messages import _
from arena.scaffold import InDoubt
from arena.web.operations.api import json_response
from arena.web.operations.fields import LINES, Forged, local_path
from arena.web.operations.table import cause_of
from arena.web.pages.people import join_page
from arena.web.rendering import page
from arena.web.security.guards import TooLarge
from arena.web.security.throttling import TooOften
from arena.web.visit import Visit, from_browser, site_of

_OUTAGE_RETRY_SECONDS = 2
_KINDS: dict[type[ArenaError], tuple[int, str]] = {
    NotSignedIn: (401, "not_signed_in"),
    NotAllowed: (403, "not_allowed"),
    NotFound: (404, "not_found"),
    WrongState: (409, "wrong_state"),
    TooLarge: (413, "too_large"),
    InvalidInput: (422, "invalid_input"),
    TooOften: (429, "too_often"),
    InDoubt: (503, "in_doubt"),
    StoreError: (503, "store_error"),
}
# These forms have pages of their own, which show the cause above the same controls.
_OWN_PAGES = {
    "/do/ask": "debates/new.html",
    "/do/sign_in": "people/sign_in.html",
    "/do/sign_up": "people/sign_up.html",
    "/do/reset_password": "people/reset.html",
    "/do/request_reset": "mail/ask_for_reset.html",
    "/do/become_operator": "people/become_operator.html",
}
_TYPED = (
    "text",
    "question",
    "briefing",
    "reason",
    "note",
    "name",
    "new_name",
    "label",
    "before",
    "merged",
    "posts",
    "address",
)
_NEVER_REPEATED = ("csrf", "once", "password", "current", "login_name", "login_password")


def answer_refusals(app: FastAPI) -> None:
    for kind in (ArenaError, HTTPException, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _respond)


def _respond(request: Request, error: Exception) -> Response:
    if isinstance(error, StoreError) and hasattr(request.state, "has_acted"):
        error = InDoubt(str(error))
    status, kind, message = _described(error)
    if request.url.path.startswith("/api/"):
        response = json_response({"error": kind, "message": message}, status)
        if status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
    else:
        response = _as_page(request, error, status, _for_a_page(error, message))
    if isinstance(error, TooOften):
        response.headers["Retry-After"] = str(error.seconds)
    if isinstance(error, StoreError):
        # Its message names files and hosts, so only the operator gets it.
        site_of(request).failures.note(error)
        response.headers["Retry-After"] = str(_OUTAGE_RETRY_SECONDS)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _described(error: Exception) -> tuple[int, str, str]:
    if isinstance(error, InDoubt):
        return *_KINDS[InDoubt], _(
            "The server lost its store at the last moment, so this may or may not have been written."
            " Sending the same form, or the same idempotency key, again is safe."
        )
    if isinstance(error, StoreError):
        return *_KINDS[StoreError], _(
            "The server could not use its store. Nothing was written. Try again soon."
        )
    for kind, (status, name) in _KINDS.items():
        if isinstance(error, kind):
            return status, name, str(error)
    if isinstance(error, HTTPException) and error.status_code == 404:
        return *_KINDS[NotFound], _("There is nothing at this address.")
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return *_KINDS[InvalidInput], cause_of(first["type"], first["loc"][1:])
    status = error.status_code if isinstance(error, HTTPException) else 422
    return status, _KINDS[InvalidInput][1], _("This address cannot be used in that way.")


def _for_a_page(error: Exception, message: str) -> str:
    return error.plain if isinstance(error, ArenaError) and not isinstance(error, StoreError) else message


def _as_page(request: Request, error: Exception, status: int, message: str) -> Response:
    visit: Visit = getattr(request.state, "visit", None) or from_browser(request)
    try:
        identity = visit.identity
    except StoreError:
        identity = visit.identity = None
    fields = [pair for pair in getattr(request.state, "fields", []) if pair[0] not in _NEVER_REPEATED]
    form, forged = dict(fields), isinstance(error, Forged)
    needs_a_name = identity is None and request.url.path == "/do/ask"
    if request.url.path == "/do/accept_invitation" and fields and not forged:
        return join_page(
            visit, form, status, message, look_up=not isinstance(error, NotFound | StoreError | TooOften)
        )
    is_absent = request.url.path == "/do/request_reset" and not mail_is_on()
    if request.url.path in _OWN_PAGES and fields and not (forged or needs_a_name or is_absent):
        return page(
            visit,
            _OWN_PAGES[request.url.path],
            status,
            problem=message,
            form=form,
            back=local_path(form.get("back")),
        )
    typed = [(name, value) for name, value in fields if _was_typed(request.url.path, name, value)]
    return page(
        visit,
        "server/refused.html",
        status,
        problem=message,
        status_code=status,
        typed=typed,
        # Another site must not be able to lay out a request here that one tap would send.
        others=None if forged else [pair for pair in fields if pair not in typed],
        back=local_path(form.get("back")) if request.method == "POST" else None,
    )


def _was_typed(path: str, name: str, value: str) -> bool:
    if (path, name) == ("/do/quote", "note"):  # there it is an id
        return False
    is_one_of_many = name.startswith(("descriptions.", "addresses.")) and bool(value)
    return name in _TYPED or name.endswith(LINES) or is_one_of_many
