"""Starting the server on one store."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from ipaddress import ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

import uvicorn

from arena import __version__
from arena.api import Arena
from arena.core.limits import excerpt, one_of
from arena.demo import build_demo
from arena.errors import InvalidInput, StoreError
from arena.features.accounts.actions import has_operator, make_operator_link
from arena.features.debates.views import debates
from arena.features.mail.settings import mail_settings
from arena.messages import LANGUAGES, _
from arena.scaffold import open_store, shown_location
from arena.scaffold.sqlite import IN_MEMORY
from arena.secretary import comparing
from arena.web.app import create_app
from arena.web.live import MOST_LISTENERS, Followers
from arena.web.mail.sending import sending_mail
from arena.web.serving.background import Background
from arena.web.serving.listening import listening, url_of
from arena.web.serving.logs import log, log_as_json
from arena.web.serving.secretary_process import secretary_running
from arena.web.site import Site

_SECONDS_TO_FINISH = 20
# Longer than a proxy keeps an idle connection, so that it never sends a request down one that is closing.
_KEEPALIVE_SECONDS = 75
_SWEEP_SECONDS = 60
# Cached rows hold no cycles, and the usual 700 would have them looked through all the time.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000
# A thread waits this long for a busy one after each call to the database or the network.
_SWITCH_SECONDS = 0.001
_NO_SECRETARY = "off"


class Started(NamedTuple):
    url: str
    operator_link: str | None


class _Server(uvicorn.Server):
    def __init__(self, site: Site, proxies: list[str]) -> None:
        app = create_app(site)
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(proxies),
            forwarded_allow_ips=proxies,
            timeout_keep_alive=_KEEPALIVE_SECONDS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        super().__init__(config)
        self._site = site
        self.followers: Followers = app.state.followers

    async def main_loop(self) -> None:
        sweeping = asyncio.create_task(self._sweep())
        await super().main_loop()
        log("stopping")
        sweeping.cancel()
        # Live streams never end by themselves, and would hold up the shutdown.
        self.followers.stop()

    async def _sweep(self) -> None:
        """Logins, idempotency keys and counts of tries that have run out."""
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            try:
                await asyncio.to_thread(self._site.store.write, lambda tx: tx.drop_expired_scratch())
            except StoreError as error:
                self._site.failures.note(error)


def serve(
    location: str,
    announce: Callable[[Started, str], None],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    public_url: str | None = None,
    proxies: Sequence[str] = (),
    secretary: str | None = None,
    demo: bool = False,
    operator_link: bool = False,
) -> None:
    public_url = public_url and _checked_url(public_url)
    proxies = [_checked_proxy(proxy) for proxy in proxies]
    secretary = one_of(
        secretary or os.environ.get("ARENA_SECRETARY") or "rules", (*comparing.NAMES, _NO_SECRETARY)
    )
    mail = mail_settings()
    with listening(host, port) as listener:
        url = public_url or url_of(listener, host)
        background = Background(None if location == IN_MEMORY else location)
        site = Site(open_store(location), location, public_url, background=background)
        try:
            if demo and not debates(site.itself(), limit=1).debates:
                _add_demos(location)
            wanted = operator_link or not has_operator(site.itself())
            link = f"{url}/operator/{make_operator_link(site.itself()).secret}" if wanted else None

            log_as_json()
            site.throttles.share(site.store)
            server = _Server(site, proxies)
            # The other half is for requests and the store.
            listeners = server.followers.most_listeners = min(MOST_LISTENERS, _most_open_files() // 2)
            worker = nullcontext() if secretary == _NO_SECRETARY else secretary_running(location, secretary)
            with suppress(KeyboardInterrupt), worker, sending_mail(site, mail, url):
                _stop_on_request_as_on_ctrl_c()
                announce(Started(url, link), shown_location(location))
                log(
                    "started",
                    version=__version__,
                    url=url,
                    store=shown_location(location),
                    proxies=proxies,
                    most_listeners=listeners,
                    mail=mail is not None,
                )
                if mail and not public_url:
                    log("mail_without_public_url", logging.WARNING, links_lead_to=url)
                if url.startswith("https:") and not proxies:
                    log("no_proxy_named", logging.WARNING)
                # What start-up has built is never garbage, and looking through it again stalls requests.
                gc.freeze()
                gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
                sys.setswitchinterval(_SWITCH_SECONDS)
                server.run([listener])
        finally:
            background.close()
            site.store.close()
    log("stopped")


def _stop_on_request_as_on_ctrl_c() -> None:
    """Uvicorn raises the signal again once it has stopped, which would end the process on the spot."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)


def _most_open_files() -> int:
    """Raises the limit as far as is needed and allowed. The usual 1,024 is too few for a live audience."""
    wanted = 4 * MOST_LISTENERS
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    with suppress(ValueError, OSError):
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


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


def _checked_proxy(proxy: str) -> str:
    try:
        return str(ip_network(proxy))
    except ValueError:
        raise InvalidInput(
            _(
                "A proxy is an address such as 127.0.0.1, or a network such as 10.0.0.0/24, not {given}.",
                given=excerpt(proxy),
            )
        ) from None


def _add_demos(location: str) -> None:
    with Arena(location) as arena:
        for language in LANGUAGES:
            build_demo(arena, language)
