"""Bad input gets a 4xx that names its cause, writes nothing, and keeps what was typed."""

import re
from html import unescape
from urllib.parse import quote, urlencode

import anyio
import pytest

from arena.web.security.guards import MOST_BODY_BYTES
from tests.web.clients import problem
from tests.web.routes import ROUTES, filled, send

MISSING = object()
TEXTS = ["", "\0", "9" * 5_000, "-" + "9" * 30, "٣/../{x}%s\n"]
ONLY_IN_JSON = ["\ud800", None, 10**30, ["\ud800", "\0"], {"\ud800": "\0"}]
# Controls and parameters beyond those of a good request.
OPTIONAL = {
    "/": ["after"],
    "/inbox": ["after", "seen"],
    "/d/{debate}/claims": ["q", "under", "after"],
    "/d/{debate}/unseen": ["skip"],
    "/d/{debate}/map": ["under"],
    "/d/{debate}/disputes": ["after"],
    "/d/{debate}/live": ["after"],
    "/c/{claim}": ["seen"],
    "/c/{claim}/link": ["q", "after"],
    "/do/submit": ["reply_to", "how", "wording", "position", "back", "once", "text.x"],
    "/do/confirm": ["answers.x"],
    "/do/cut": ["at_offset"],
    "/do/link": ["seen_target"],
    "/do/invite": ["names:lines"],
    "/do/set_closing_time": ["local_time", "offset"],
    "/do/language": ["back"],
    "/api/v1/feed": ["debate", "after", "limit"],
    "/api/v1/outline": ["under", "only", "after", "limit"],
    "/api/v1/unseen": ["skip"],
    "/api/v1/submit": ["reply_to", "relation", "kind", "wording"],
    "/api/v1/add_evidence": ["descriptions"],
}


@pytest.mark.parametrize(
    "route", [route for route, rule in ROUTES.items() if rule.given or route[1] in OPTIONAL], ids=" ".join
)
def test_junk_in_any_field_is_refused_or_harmless(town, route):
    rule, (method, path) = ROUTES[route], route
    role = next(role for role in ("member", "author", "host", "operator") if role in rule.who("link"))
    good = filled(town, "link", role, rule.given)
    for field in [*good, *OPTIONAL.get(path, [])]:
        in_path = f"{{{field}}}" in path
        in_json = method == "POST" and path.startswith("/api/")
        for junk in [*TEXTS, *([] if in_path else [MISSING]), *(ONLY_IN_JSON if in_json else [])]:
            given = good | {field: quote(junk, safe="") if in_path else junk}
            before = town.web.writes()
            response = send(town, role, route, {k: v for k, v in given.items() if v is not MISSING})
            wrote = town.web.writes() != before
            assert response.status_code < 500, (field, junk)
            if response.status_code >= 400:
                # An unanswered draft is shown again. That is no refusal, so its key is kept.
                assert not wrote or (path, field) == ("/do/confirm", "answers"), (field, junk)
                assert 0 < len(problem(response)) < 400, (field, junk)
            if wrote:
                town.reset()


def raw(web, method, path, headers=(), query=b"", chunks=(b"",)):
    """A request that an HTTP client would tidy up or refuse to send. Returns the status."""
    scope = {"type": "http", "method": method, "path": path, "query_string": query, "headers": list(headers)}
    scope |= {"scheme": "http", "server": ("localhost", 80), "asgi": {"spec_version": "2.4"}}
    chunks, sent = iter(chunks), []

    async def receive():
        chunk = next(chunks, None)
        return {"type": "http.request", "body": chunk or b"", "more_body": chunk is not None}

    async def record(message):
        sent.append(message)

    anyio.run(web.app, scope, receive, record)
    return sent[0]["status"]


@pytest.mark.parametrize(
    "header",
    [
        "host",
        "cookie",
        "accept-language",
        "origin",
        "authorization",
        "last-event-id",
        "user-agent",
        "content-length",
        "idempotency-key",
        "range",
        "if-modified-since",
    ],
)
def test_odd_headers(town, header):
    debate = town.places["link"]["debate"]
    requests = [("GET", path) for path in ("/sign-in", "/nowhere", f"/d/{debate}/live", "/static/arena.css")]
    requests += [("GET", "/api/v1/debates"), ("POST", "/api/v1/sign_up"), ("POST", "/do/ask")]
    for value in (
        b"",
        b"[",
        b"\xff\xfe",
        b"9" * 5_000,
        b"a:b:c",
        b"Bearer \xe9",
        b'arena_login="\\000; arena_done=\xff',
    ):
        for method, path in requests:
            assert raw(town.web, method, path, [(header.encode(), value)]) < 500, (value, path)


@pytest.mark.parametrize(
    "path",
    [
        "//",
        "//[",
        "/\0",
        "/d/\ufffd",
        "/static/\0",
        "/static/../app.py",
        "/static/" + "a" * 5_000,
        "/api/v1/",
        "/do/x",
    ],
    ids=lambda path: ascii(path[:20]),
)
def test_odd_paths(town, path):
    assert raw(town.web, "GET", path) == 404
    assert raw(town.web, "PUT", path) in (404, 405)


@pytest.mark.parametrize("query", [b"\xff", b"back=%ff%00", b"back=%ed%a0%80", b"=&&=", b"back=/#["])
def test_odd_queries(town, query):
    assert raw(town.web, "GET", "/sign-in", query=query) == 200
    assert raw(town.web, "GET", "/api/v1/debate", query=query) == 422


@pytest.mark.parametrize(
    "body",
    [b"[]", b"{", b"\xff", b"null", b"[" * 100_000, b'{"\\ud800": 1}', b'{"name": ' + b"9" * 5_000 + b"}"],
    ids=lambda body: ascii(body[:12]),
)
def test_a_body_that_is_no_json_object(town, body):
    response = town.clients["nobody"].http.post("/api/v1/sign_up", content=body)
    assert (response.status_code, response.json()["error"]) == (422, "invalid_input")


@pytest.mark.parametrize("path", ["/do/sign_up", "/api/v1/sign_up"])
def test_a_body_is_not_read_past_the_limit(town, path):
    assert town.browsers["nobody"].http.post(path, content=b"x" * (MOST_BODY_BYTES + 1)).status_code == 413
    chunks = iter([b"x" * (MOST_BODY_BYTES // 10)] * 100)
    assert raw(town.web, "POST", path, chunks=chunks) == 413
    assert len(list(chunks)) == 89


def test_the_longest_text_fits_in_a_body(town):
    response = town.browsers["member"].do("submit", debate=town.places["link"]["debate"], text="𠀀" * 20_000)
    assert response.status_code == 303


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/d/{debate}/unseen?skip=-1", "skip"),
        ("/api/v1/unseen?debate={debate}&skip=-2", "skip"),
        ("/d/{debate}/arrivals", "since"),
        ("/inbox?seen=perhaps", "seen"),
    ],
)
def test_a_bad_parameter_is_named(town, path, field):
    response = town.browsers["member"].get(path.format_map(town.places["link"]))
    assert response.status_code == 422
    assert f"“{field}”" in problem(response)


def test_a_wrong_address_does_not_look_like_being_signed_out(town):
    response = town.browsers["member"].get("/nowhere")
    assert response.status_code == 404
    assert 'href="/account"' in response.text


TYPING = [
    (route, field)
    for route, rule in ROUTES.items()
    for field in ("text", "question", "briefing", "reason", "label")
    if route[1].startswith("/do/") and field in rule.given
]


@pytest.mark.parametrize(("route", "field"), TYPING, ids=[f"{route[1]} {field}" for route, field in TYPING])
def test_a_refused_form_keeps_its_text(town, route, field):
    rule = ROUTES[route]
    role = min(rule.who("link"))
    too_long = "My </textarea> words. " * (15_000 if route[1] == "/do/roster" else 1_000)
    for sender, status in ((role, 422), ("nobody", 401)):
        response = send(town, sender, route, filled(town, "link", role, rule.given) | {field: too_long})
        assert response.status_code == status
        assert too_long in unescape(response.text)
        assert too_long not in response.text


def test_a_form_that_is_not_utf8_keeps_what_can_be_read(town):
    browser = town.browsers["member"]
    body = urlencode({"csrf": browser.csrf, "debate": town.places["link"]["debate"], "text": "Long thought"})
    with town.web.unchanged():
        response = browser.http.post("/do/submit", content=body + "%ED%A0%80")
    assert response.status_code == 422
    assert "UTF-8" in problem(response)
    assert "Long thought" in response.text


def test_a_refusal_never_repeats_a_password(town):
    for action in ("sign_in", "sign_up", "set_password", "reset_password", "become_operator"):
        response = town.browsers["member"].do(
            action, name="", secret="x", password="sesame1", current="sesame2"
        )
        assert response.status_code >= 400
        assert not re.search(r"sesame\d", response.text)
