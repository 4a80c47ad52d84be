"""What differs between machines and their clients: HEAD, media types, addresses and telemetry."""

import asyncio
import mimetypes
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from opentelemetry import logs, metrics, trace

from arena import InvalidInput
from arena.web.serving.listening import listening, url_of
from tests.web.clients import ROOT

pytestmark = pytest.mark.sqlite_only

STATIC = ROOT / "arena/web/static"
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".txt": "text/plain"}


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/readyz", 200),
        ("/sign-in", 200),
        ("/api/v1/debates", 200),
        ("/static/live.js", 200),
        ("/inbox", 401),
        ("/nowhere", 404),
        ("/api/v1/ask", 405),
    ],
)
def test_head_gives_the_status_and_headers_of_get(web, path, status):
    http = web.browser().http
    head, get = http.head(path), http.get(path)
    assert (head.status_code, head.headers) == (status, get.headers)


def test_head_sends_no_body_and_does_not_join_a_live_stream(web):
    debate = web.arena.participant("Ann").ask("Buses?", visibility="link")
    web.app.state.followers.stopping = False
    sent = []

    async def send(message):
        sent.append(message)

    scope = {
        "type": "http",
        "method": "HEAD",
        "path": f"/d/{debate}/live",
        "query_string": b"",
        "headers": [],
    }
    asyncio.run(asyncio.wait_for(web.app(scope, asyncio.Event().wait, send), 30))
    start, end = sent
    assert dict(start["headers"])[b"content-type"].startswith(b"text/event-stream")
    assert end == {"type": "http.response.body"}


def test_head_leaves_a_notice_for_the_page_that_shows_it(web):
    http, notice = web.http(), {"Cookie": "arena_done=ask"}
    assert "set-cookie" not in http.head("/", headers=notice).headers
    assert "arena_done=" in http.get("/", headers=notice).headers["set-cookie"]


def test_static_files_keep_their_types_whatever_the_machine_says(web, monkeypatch):
    mimetypes.guess_type("loads the tables")
    for suffix in TYPES:
        monkeypatch.setitem(mimetypes.types_map, suffix, "application/x-registry")
    assert mimetypes.guess_type("a.js")[0] == "application/x-registry"
    http = web.http()
    for file in STATIC.rglob("*.*"):
        served = http.get(f"/static/{file.relative_to(STATIC).as_posix()}").headers["content-type"]
        assert served.partition(";")[0] == TYPES[file.suffix]


@pytest.mark.parametrize(
    ("module", "signal", "provider", "asked_for"),
    [
        (trace, "_TRACER_PROVIDER", trace.NoOpTracerProvider, "get_tracer"),
        (metrics._internal, "_METER_PROVIDER", metrics.NoOpMeterProvider, "get_meter"),
        (logs._internal, "_LOGGER_PROVIDER", logs.NoOpLoggerProvider, "get_logger"),
    ],
)
def test_opentelemetry_is_told_of_no_request(web, monkeypatch, module, signal, provider, asked_for):
    asked = []

    def recording(*args, **kwargs):
        asked.append(args)
        return getattr(provider(), asked_for)(*args, **kwargs)

    # Not a subclass: FastAPI passes over a provider that it knows to do nothing.
    monkeypatch.setattr(module, signal, SimpleNamespace(**{asked_for: recording}))
    assert web.http().get("/join", params={"code": "a-secret"}).status_code == 404
    assert asked == []


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


def assert_answers(host, shown):
    with listening(host, 0) as listener:
        url = url_of(listener, host)
        assert url == f"http://{shown}:{listener.getsockname()[1]}"
        socket.create_connection((urlsplit(url).hostname, urlsplit(url).port), 30).close()


@pytest.mark.parametrize("host", ["0.0.0.0", "", "127.0.0.1", "localhost"])
def test_the_printed_address_answers(host):
    assert_answers(host, "localhost" if host == "localhost" else "127.0.0.1")


@pytest.mark.parametrize("host", ["::", "[::]", "0::0", "::1", "[::1]", "0:0:0:0:0:0:0:1"])
def test_so_does_an_ipv6_one_or_else_the_machine_has_none(host):
    if has_ipv6():
        assert_answers(host, "[::1]")
    else:
        with pytest.raises(InvalidInput, match="Try another --host"):
            listening("::1", 0)


def test_a_name_with_only_an_ipv6_address_is_listened_on(monkeypatch):
    look_up, bound = socket.getaddrinfo, []
    monkeypatch.setattr(socket, "getaddrinfo", lambda _name, *rest, **how: look_up("::1", *rest, **how))
    monkeypatch.setattr(socket, "create_server", lambda at, family, **_: bound.append((at, family)) or spare)
    with socket.socket() as spare:
        listening("arena.test", 80)
    assert bound == [(("::1", 80), socket.AF_INET6)]


@pytest.mark.parametrize("host", ["fe80::1", "fe80::1%1", "224.0.0.1", "ff02::1", "255.255.255.255"])
def test_an_address_that_no_browser_can_open_is_refused(monkeypatch, host):
    monkeypatch.delattr(socket, "create_server")
    with pytest.raises(InvalidInput, match="No browser can open"):
        listening(host, 0)


def test_the_secretary_leaves_standard_input_free_and_still_ends_with_the_server():
    program = (
        "import sys, time; from arena.web.serving.secretary_process import _end_with_the_server as watch;"
        " watch(); print(repr(sys.stdin.read()), flush=True); time.sleep(60); sys.exit(1)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, **pipes) as worker,
    ):
        try:
            assert pool.submit(worker.stdout.readline).result(30).strip() == b"''"
            assert worker.poll() is None
        finally:
            worker.stdin.close()
    assert worker.returncode == 0
