"""One person at the server, with a browser that runs no script and a token for the API."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPResponse
from typing import Any
from urllib.parse import urlencode, urlsplit

from arena.audit.comparisons.trees import Node, of_json, of_page
from arena.audit.findings import CannotTell
from arena.audit.web.markup import Element, offers, parse, untouched
from arena.audit.web.server import Server
from arena.lazy import lazy
from arena.messages import N_

API = "/api/v1/"
# Ends an address that is to be asked for as htmx asks.
FRAGMENT = " (fragment)"
ID = re.compile(r"\b[a-z][0-9a-f]{16}\b")

_SECRET = re.compile(r"(?<![\w-])[\w-]{43}(?![\w-])", re.ASCII)
_REFUSED = N_("a request was refused")


class NotOffered(CannotTell):
    """The page has no form with which a person could do this."""


@dataclass
class Received:
    address: str
    status: int
    media_type: str
    body: str

    @property
    def is_json(self) -> bool:
        return "json" in self.media_type

    @lazy
    def json(self) -> Any:
        lines = self.body.splitlines()
        return list(map(json.loads, lines)) if "jsonl" in self.media_type else json.loads(self.body)

    @lazy
    def page(self) -> Element:
        return parse(self.body)

    @lazy
    def tree(self) -> Node:
        return of_json(self.json) if self.is_json else of_page(self.page)

    @property
    def subject(self) -> str:
        """The id in the address at which the browser arrived."""
        return str(ID.findall(self.address)[0])

    def succeeded(self) -> "Received":
        if self.status != 200:
            said = self.body if self.is_json else " ".join(each.text for each in self.page.having("role"))
            raise CannotTell(_REFUSED, f"{self.status} {route_of(self.address)}: {said[:200]}")
        return self


class Client:
    """Without a `name`, a reader who has not signed in."""

    def __init__(self, server: Server, name: str = "", *, is_a_program: bool = False) -> None:
        self.name, self.language = name, "en"
        self.heard: list[Received] | None = None
        self._server = server
        self.cookies: dict[str, str] = {}
        self._token = ""
        if name and is_a_program:
            self._token = self._send(f"{API}sign_up", json.dumps({"name": name})).succeeded().json["token"]
        elif name:
            self.fill("/sign-up", "sign_up", {"name": name})

    def get(self, address: str) -> Received:
        return self._request(address, None)

    def read(self, address: str) -> Received:
        return self.get(address).succeeded()

    def view(self, name: str, /, **arguments: object) -> Any:
        return self.read(api(name, **arguments)).json

    def attempt(self, action: str, /, **arguments: object) -> Received:
        return self._request(API + action, json.dumps(arguments))

    def do(self, action: str, /, **arguments: object) -> Any:
        return self.attempt(action, **arguments).succeeded().json

    def upload(self, address: str, file: str) -> Received:
        return self._request(address, file).succeeded()

    def send_form(self, address: str, action: str, answers: Mapping[str, str]) -> Received:
        """Open a page, give these answers in its own form, and leave every other control alone."""
        for form in self.read(address).page.tagged("form"):
            if form["action"] == f"/do/{action}" and all(offers(form, *each) for each in answers.items()):
                return self._send(form["action"], urlencode({**untouched(form), **answers}))
        raise NotOffered(N_("a page lacks a form"), f"{route_of(address)}: {action} {' '.join(answers)}")

    def fill(self, address: str, action: str, answers: Mapping[str, str] | None = None) -> Received:
        return self.send_form(address, action, answers or {}).succeeded()

    @contextmanager
    def listening(self, address: str) -> Iterator[HTTPResponse]:
        with closing(self._server.connect()) as connection:
            connection.request("GET", address, headers=self._headers(address))
            with connection.getresponse() as stream:
                if stream.status != 200:
                    raise CannotTell(_REFUSED, f"{stream.status} {route_of(address)}")
                yield stream

    def _request(self, address: str, body: str | None) -> Received:
        if address.startswith(API) and self.name and not self._token:
            heard, self.heard = self.heard, None
            made = self.fill("/account", "make_token", {"label": self.name})
            self._token = made.page.having("data-secret")[0].text.strip()
            self.heard = heard
        return self._send(address, body)

    def _send(self, address: str, body: str | None) -> Received:
        with closing(self._server.connect()) as connection:
            path = address.removesuffix(FRAGMENT)
            connection.request(
                "GET" if body is None else "POST", path, body and body.encode(), self._headers(address)
            )
            response = connection.getresponse()
            text = response.read().decode()
        for cookie in response.headers.get_all("set-cookie", []):
            name, _equals, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value.strip('"')
        received = Received(address, response.status, response.getheader("content-type", ""), text)
        if self.heard is not None:
            self.heard.append(received)
        if onward := response.getheader("location"):
            # Only its path is followed, so no reply can send the audit to another server.
            return self._send(urlsplit(onward)._replace(scheme="", netloc="", fragment="").geturl(), None)
        return received

    def _headers(self, address: str) -> dict[str, str]:
        # The API tells nameless readers apart by this.
        headers = {"Accept-Language": self.language, "User-Agent": f"arena-audit {id(self)}"}
        if address.startswith(API):
            signed = {"Authorization": f"Bearer {self._token}"} if self._token else {}
            return headers | signed | {"Content-Type": "application/json"}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)
        headers["Content-Type"] = "application/x-www-form-urlencoded"
        return headers | ({"HX-Request": "true"} if address.endswith(FRAGMENT) else {})


def api(view: str, /, **arguments: object) -> str:
    return f"{API}{view}?{urlencode(arguments)}".removesuffix("?")


def route_of(address: str) -> str:
    """An address without what changes from run to run."""
    path = _SECRET.sub("*", ID.sub("*", address.removesuffix(FRAGMENT).partition("?")[0]))
    return path + (FRAGMENT if address.endswith(FRAGMENT) else "")


def texts(page: Element) -> list[str]:
    return [text for element in page.walk() for text in element.own_texts]


def events_until(stream: HTTPResponse, cursor: str) -> list[str]:
    """The data of each server-sent event, up to the one with this id."""
    data, reached = [], False
    while (line := stream.readline().decode()) and (line.strip() or not reached):
        name, _colon, value = line.partition(":")
        reached = reached or (name, value.strip()) == ("id", cursor)
        if name == "data":
            data.append(value.strip())
    if not reached:
        raise CannotTell(_REFUSED, "/d/*/live")
    return data
