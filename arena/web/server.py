"""Starting the server on one store."""

import socket
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import NamedTuple
from urllib.parse import urlsplit

import uvicorn

from arena.api import Arena
from arena.demo import build_demo
from arena.discussion.accounts import has_operator, make_operator_link
from arena.discussion.limits import excerpt
from arena.errors import InvalidInput
from arena.messages import LANGUAGES, _
from arena.scaffold import open_store
from arena.views.debates import debates
from arena.web.app import create_app
from arena.web.site import Site

_EVERY_ADDRESS = ("0.0.0.0", "::", "")


class Started(NamedTuple):
    url: str
    operator_link: str | None


class _Server(uvicorn.Server):
    on_exit: Callable[[], None]

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # Live streams never end by themselves, and would hold up the shutdown.
        self.on_exit()
        super().handle_exit(sig, frame)


def serve(
    location: str,
    announce: Callable[[Started], None],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    public_url: str | None = None,
    demo: bool = False,
    operator_link: bool = False,
) -> None:
    public_url = public_url and _checked_url(public_url)
    with _listening(host, port) as listener:
        site = Site(open_store(location), location, public_url)
        try:
            if demo and not debates(site.itself(), limit=1).debates:
                _add_demos(location)
            shown_host = "127.0.0.1" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
            url = public_url or f"http://{shown_host}:{listener.getsockname()[1]}"
            wanted = operator_link or not has_operator(site.itself())
            link = f"{url}/operator/{make_operator_link(site.itself()).secret}" if wanted else None

            app = create_app(site)
            # No access log: addresses hold invitation codes, and the time of a vote is nobody's business.
            config = uvicorn.Config(
                app, log_level="warning", access_log=False, server_header=False, timeout_graceful_shutdown=3
            )
            server = _Server(config)
            server.on_exit = app.state.followers.stop
            announce(Started(url, link))
            with suppress(KeyboardInterrupt):
                server.run([listener])
        finally:
            site.store.close()


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InvalidInput(
            _(
                "Cannot listen on {host}, port {port}: {cause}. Try another --port.",
                host=excerpt(host),
                port=port,
                cause=cause,
            )
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if (
            parts.scheme in ("http", "https")
            and parts.netloc
            and parts.path in ("", "/")
            and url.isprintable()
        ):
            return f"{parts.scheme}://{parts.netloc}"
    raise InvalidInput(_("The public address must look like https://arena.example.org, with no path."))


def _add_demos(location: str) -> None:
    with Arena(location) as arena:
        for language in LANGUAGES:
            build_demo(arena, language)
