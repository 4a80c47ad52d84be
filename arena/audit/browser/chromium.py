"""Chromium, driven through Playwright. It can reach the audit's own server and nothing else."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from arena.audit.comparisons.trees import TEXT, Node
from arena.audit.findings import CannotTell
from arena.audit.target import CHROMIUM_VARIABLE
from arena.audit.web.client import Client, route_of
from arena.audit.web.server import LOOPBACK, Server
from arena.messages import N_

if TYPE_CHECKING:
    from playwright.sync_api import Page

SCREENS = {"laptop": (1366, 800), "phone": (390, 800)}
SCHEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")

_NO_BROWSER = N_("there is no browser; install Playwright and Chromium, or set ARENA_CHROMIUM")
_COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_PATIENCE_MS = 300_000
_A_WHILE_MS = 120_000
_DRAWING = Path(__file__).with_name("drawing.js")
# So that a busy machine cannot make the audit look between a reply and its use.
_COUNT_FETCHES = """{
  const fetch = window.fetch;
  window.fetching = 0;
  window.fetch = async (...asked) => {
    window.fetching++;
    try {
      const reply = await fetch(...asked), text = await reply.clone().text();
      return Object.assign(reply, { text: async () => text });
    } finally { window.fetching--; }
  };
}"""
_AT_REST = """async () => {
  do await new Promise((done) => setTimeout(done, 20));
  while (window.fetching || document.querySelector(".htmx-request, .htmx-swapping, .htmx-settling"));
}"""


class Tab:
    """`sent` has whatever the page has posted. The audit itself presses nothing that posts."""

    def __init__(self, page: "Page", url: str) -> None:
        self.page, self._url, self.sent = page, url, list[str]()
        self._drawing = _DRAWING.read_text("utf-8")
        page.on("request", lambda asked: self.sent.append(asked.url) if asked.method != "GET" else None)

    def resize(self, screen: str) -> None:
        width, height = SCREENS[screen]
        self.page.set_viewport_size({"width": width, "height": height})

    def open(self, address: str) -> str:
        """Returns what was served."""
        response = self.page.goto(self._url + address)
        if not (response and response.ok):
            raise CannotTell(N_("a request was refused"), route_of(address))
        served = response.text()
        self.rest()
        return served

    def press(self, selector: str, fetches: str) -> str:
        """Returns what was served for it."""
        with self.page.expect_response(lambda response: fetches in response.url) as fetched:
            self.page.locator(selector).first.dispatch_event("click")
        served = fetched.value.text()
        self.rest()
        return served

    def rest(self) -> None:
        """Until the page has settled, and whatever its scripts put off for a while has run."""
        self.page.evaluate(_AT_REST)
        self.page.clock.fast_forward(_A_WHILE_MS)

    def drawn(self) -> Node:
        tree, styles = json.loads(self.page.evaluate(self._drawing))
        return _node(tree, styles)


def _node(given: Any, styles: list[dict[str, Any]]) -> Node:
    if isinstance(given, str):
        return Node(TEXT, " ".join(given.split()))
    tag, attributes, style, box, children = given
    node = Node(tag, "", [_node(child, styles) for child in children], attributes, styles[style])
    node.box = box
    return node


@contextmanager
def tab_of(reader: Client, server: Server) -> Iterator[Tab]:
    try:
        from playwright.sync_api import Error, sync_playwright
    except ImportError as missing:
        raise CannotTell(_NO_BROWSER, missing) from None
    with sync_playwright() as playwright:
        # With none of these, Playwright looks for its own.
        program = os.environ.get(CHROMIUM_VARIABLE) or next(filter(shutil.which, _COMMANDS), None)
        try:
            browser = playwright.chromium.launch(
                executable_path=program and (shutil.which(program) or program),
                args=[f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {LOOPBACK}", "--disable-gpu"],
                timeout=_PATIENCE_MS,
            )
        except Error as failure:
            raise CannotTell(_NO_BROWSER, failure.message.partition("\n")[0]) from None
        context = browser.new_context(locale="en")
        context.set_default_timeout(_PATIENCE_MS)
        context.add_cookies([{"name": n, "value": v, "url": server.url} for n, v in reader.cookies.items()])
        context.clock.install()
        context.add_init_script(_COUNT_FETCHES)
        yield Tab(context.new_page(), server.url)
