"""Templates, and the few ways in which a page is sent. Everything that a template prints is escaped."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any
from urllib.parse import urlencode

import segno
from fastapi import Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup, escape

from arena.core import limits
from arena.core.json_values import timestamp
from arena.core.words import is_marker
from arena.errors import StoreError
from arena.features.inbox.items import InboxItem
from arena.features.inbox.views import has_news
from arena.features.mail.settings import mail_is_on
from arena.messages import _, language, ngettext
from arena.text.links import web_addresses
from arena.text.markdown import as_html
from arena.web import labels
from arena.web.security.guards import set_cookie
from arena.web.visit import Visit

# The page that a thread is rendering, for macros. Importing them with context builds them every time.
_THIS = threading.local()
_DONE_COOKIE = "arena_done"
_PAGES = {"d": "/d/", "c": "/c/", "r": "/r/", "p": "/p/", "u": "/draft/", "g": "/g/", "i": "/slip/"}


def address_of(id_: str) -> str:
    return _PAGES[id_[0]] + id_ if id_[:1] in _PAGES else "/"


def inbox_address(item: InboxItem) -> str:
    if item.type in ("reply", "challenge"):
        return f"/c/{item.id}"
    if item.type in ("proposal", "taken"):
        return f"/c/{item.to}/wordings#{item.id}"
    special = {"examination": f"/c/{item.to}#evidence", "report": f"/d/{item.debate}/host#reports"}
    return special.get(item.type, address_of(item.to))


def mail_as_html(letter: object) -> str:
    template = _templates(language.get()).get_template("mail/letter.html")
    return template.render(letter=letter, language=language.get())


def page(visit: Visit, template: str, status: int = 200, **context: Any) -> Response:
    request = visit.request
    is_fragment = template.startswith("fragments/")
    done = None if is_fragment else request.cookies.get(_DONE_COOKIE)
    news = False
    if not is_fragment and "has_news" not in context:
        with suppress(StoreError):
            news = visit.identity is not None and has_news(visit.me)
    here = request.url.path + (f"?{request.url.query}" if request.url.query else "")
    common: dict[str, Any] = {
        "visit": visit,
        "me": visit.identity,
        "language": language.get(),
        "here": here if request.method == "GET" else context.get("back") or "/",
        "done": done,
        "has_news": news,
        "problem": None,
        "form": {},
        "frame": None,
        "back": None,
        "your_name": None,
    }
    vars(_THIS).update(context := common | context)
    try:
        html = _templates(language.get()).get_template(template).render(context)
    finally:
        vars(_THIS).clear()
    response = HTMLResponse(html.encode(errors="replace"), status)
    if done:
        set_cookie(request, response, _DONE_COOKIE, "", 0)
    return _with_login(visit, response)


def redirect(visit: Visit, path: str, done: str | None = None) -> Response:
    """`done` names what just happened, for the next page to say."""
    response = RedirectResponse(path, 303)
    if done:
        set_cookie(visit.request, response, _DONE_COOKIE, done, 30)
    return _with_login(visit, response)


def _with_login(visit: Visit, response: Response) -> Response:
    if getattr(visit.request.state, "login_changed", False):
        visit.write_login_cookie(response)
    return response


def _with_links(text: str) -> Markup:
    """Only http and https become links, and a link shows exactly where it goes. The server fetches none."""
    parts, reached = [], 0
    for start, end in web_addresses(text):
        link = Markup('<a href="{0}" rel="noopener noreferrer nofollow ugc" target="_blank">{0}</a>')
        parts += [escape(text[reached:start]), link.format(text[start:end])]
        reached = end
    return Markup().join([*parts, escape(text[reached:])])


def excerpt(text: str, characters: int = 70) -> str:
    line = text.replace("\n", " / ")
    return line if len(line) <= characters else line[:characters] + "…"


def _to_edit(text: str | None) -> str:
    """A marker must never be offered in a form, where saving would make it the person's own words."""
    return "" if text is None or is_marker(text) else text


def _url(path: str, **query: object) -> str:
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given, doseq=True)}" if given else path


class _Translate(Extension):
    """A message with nothing to fill in is translated once, when its template is compiled."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        tokens = list(stream)
        while tokens:
            match tokens[:4]:
                case [
                    Token(line, "name", "_"),
                    Token(type="lparen"),
                    Token(type="string") as message,
                    Token(type="rparen"),
                ]:
                    yield Token(line, "string", _(message.value))
                    del tokens[:4]
                case _:
                    yield tokens.pop(0)


@cache
def _templates(_language: str) -> Environment:
    templates = Environment(
        loader=PackageLoader("arena.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[_Translate],
    )
    templates.globals |= {
        "this": _THIS,
        "_": _,
        "ngettext": ngettext,
        "labels": labels,
        "limits": limits,
        "mail_is_on": mail_is_on,
        "url": _url,
        "new_key": lambda: secrets.token_urlsafe(16),
        "qr": lambda address: segno.make(address, error="m").svg_data_uri(scale=4, border=3, light="#fff"),
    }
    templates.filters |= {
        "address": address_of,
        "with_links": _with_links,
        "excerpt": excerpt,
        "inbox_address": inbox_address,
        "markdown": lambda text: Markup(as_html(text)),
        "web_addresses": lambda text: list(dict.fromkeys(text[a:b] for a, b in web_addresses(text))),
        "to_edit": _to_edit,
        "timestamp": timestamp,
        "by_id": lambda claims: {claim.id: claim for claim in claims},
    }
    return templates
