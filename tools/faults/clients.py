"""Clients that post and vote without pause, over HTTP or straight on the store, and a live listener."""

import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from itertools import count
from threading import Event
from typing import Any, NamedTuple

from arena import Arena, to_json
from arena.errors import StoreError
from arena.scaffold import InDoubt
from tools.faults.journal import ACKNOWLEDGED, REFUSED, TRIED, UNCLEAR, Journal, Write

NO_ANSWER, IN_DOUBT, STORE_ERROR = "no answer", "in_doubt", "store_error"

_PAUSE_SECONDS = 0.05
_LONGEST_PAUSE_SECONDS = 1
_PATIENCE_SECONDS = 90

Send = Callable[..., dict[str, Any] | None]


class Fixtures(NamedTuple):
    """A debate, and the options of each of its polls."""

    debate: str
    options: dict[str, list[str]]


def create_fixtures(location: str) -> Fixtures:
    with Arena(location) as arena:
        host = arena.participant("Host")
        debate = host.ask("Should the town run night buses?")
        polls = [host.open_poll(debate, f"Route {number}?", ["Yes", "No"]) for number in range(12)]
        return Fixtures(debate, {poll: [option.id for option in host.poll(poll).options] for poll in polls})


def _take_part(act: Send, name: str, fixtures: Fixtures, chance: random.Random) -> Iterator[None]:
    """No two of anyone's writes are alike, so each can be counted in the store."""
    for number, (poll, options) in enumerate(fixtures.options.items()):
        option = chance.choice(options)
        act(("ballot", name, poll, option), "vote", poll=poll, option=option)
        yield
        text = f"{name} is late on day {number} because bus {chance.getrandbits(32)} stops early."
        if draft := act(("draft", text), "submit", debate=fixtures.debate, text=text):
            answers = {proposition["id"]: "accept" for proposition in draft["propositions"]}
            act(("confirmation", text), "confirm", draft=draft["id"], answers=answers)
        yield


class HttpClient:
    """Half its writes have an idempotency key, and are sent until they are acknowledged. Half go once."""

    def __init__(
        self, name: str, port: int, fixtures: Fixtures, journal: Journal, done: Event, seed: int
    ) -> None:
        self._name, self._scene, self._journal, self._done = name, fixtures, journal, done
        self._chance = random.Random(f"{seed} {name}")
        self._connection = HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_SECONDS)
        self._headers: dict[str, str] = {}

    def run(self) -> None:
        with closing(self._connection):
            for number in count():
                # Each person has an address of their own, as if behind a proxy, so no rate limit is met.
                address = f"2001:db8:{self._chance.getrandbits(16):x}:{self._chance.getrandbits(16):x}::1"
                name, self._headers = f"{self._name} {number}", {"X-Forwarded-For": address}
                if entered := self._act(("person", name), "sign_up", name=name):
                    self._headers["Authorization"] = f"Bearer {entered['token']}"
                    for _step in _take_part(self._act, name, self._scene, self._chance):
                        if self._done.is_set():
                            return
                if self._done.is_set():
                    return

    def _act(self, write: Write, action: str, /, **body: object) -> dict[str, Any] | None:
        headers, pause = dict(self._headers), _PAUSE_SECONDS
        if retries := self._chance.random() < 0.5:
            headers["Idempotency-Key"] = self._chance.randbytes(16).hex()
        self._journal.note(write, TRIED)
        while True:
            status, answer = self._post(action, body, headers)
            if status == 200:
                self._journal.note(write, ACKNOWLEDGED)
                return answer
            if status and (status != 503 or answer.get("error") not in (STORE_ERROR, IN_DOUBT)):
                self._journal.note(write, UNCLEAR, f"{status} {answer}")
                return None
            error = answer.get("error", NO_ANSWER)
            # A refusal of a repeat says nothing about the sending before it.
            self._journal.note(write, REFUSED if error == STORE_ERROR and not retries else TRIED, error)
            time.sleep(pause)
            if not retries or self._done.is_set():
                return None
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def _post(self, action: str, body: object, headers: dict[str, str]) -> tuple[int, dict[str, Any]]:
        while self._connection.sock is None and not self._done.is_set():
            try:
                self._connection.connect()
            except OSError:
                time.sleep(_PAUSE_SECONDS)
        try:
            self._connection.request("POST", f"/api/v1/{action}", json.dumps(body), headers)
            reply = self._connection.getresponse()
            content = reply.read()
        except (OSError, HTTPException):
            self._connection.close()
            return 0, {}
        is_json = reply.getheader("content-type") == "application/json"
        return reply.status, json.loads(content) if is_json else {"body": content.decode()}


def write_directly(name: str, location: str, fixtures: Fixtures, journal: Journal, seed: int) -> None:
    """Through the Python API, as the command line does, until this process is killed."""

    def act(person: object, write: Write, action: str, /, **arguments: object) -> dict[str, Any] | None:
        journal.note(write, TRIED)
        try:
            answer: dict[str, Any] = to_json(getattr(person, action)(**arguments))
        except InDoubt:
            journal.note(write, TRIED, IN_DOUBT)
        except StoreError:
            journal.note(write, REFUSED, STORE_ERROR)
        except Exception as error:
            journal.note(write, UNCLEAR, repr(error))
        else:
            journal.note(write, ACKNOWLEDGED)
            return answer
        time.sleep(_PAUSE_SECONDS)
        return None

    chance = random.Random(f"{seed} {name}")
    with Arena(location) as arena:
        for number in count():
            person = arena.participant(f"{name} {number}")
            for _step in _take_part(partial(act, person), person.name, fixtures, chance):
                time.sleep(chance.random() * _PAUSE_SECONDS / 5)


def listen(port: int, debate: str, received: list[str], done: Event) -> None:
    """Like a browser: after a break, it asks for what follows the last event that it had."""
    while not done.is_set():
        connection = HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_SECONDS)
        with closing(connection), suppress(OSError, HTTPException):
            connection.request(
                "GET", f"/d/{debate}/live", headers={"Last-Event-ID": received[-1] if received else ""}
            )
            for line in connection.getresponse():
                if line.startswith(b"id: ") and line.endswith(b"\n"):
                    received.append(line[4:].decode().strip())
        time.sleep(_PAUSE_SECONDS)
