"""The web app in this process or in its own, and the two ways to talk to it."""

import json
import re
import secrets
import sqlite3
import subprocess
import sys
import warnings
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from html import unescape
from pathlib import Path

from anyio.from_thread import start_blocking_portal

from arena import Arena
from arena.features.accounts import actions as accounts
from arena.scaffold import open_store
from arena.scaffold.schema import OUTSIDE_THE_RECORD, RECORD
from arena.web.app import create_app
from arena.web.security.throttling import Throttle
from arena.web.site import Site
from arena.web.visit import LOGIN_COOKIE
from tests import databases

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Using `httpx` with")
    from starlette.testclient import TestClient

ROOT = Path(__file__).parents[2]
PASSWORD = "correct horse"


class Web(ExitStack):
    """One server. `arena` is the same store as the command line has it."""

    def __init__(self, db, public_url=None):
        super().__init__()
        self.db = db
        self.arena = self.enter_context(Arena(db))
        self.site = Site(self.enter_context(closing(open_store(str(db)))), str(db), public_url)
        self.app = create_app(self.site)
        # The test client reads a response to its end, so here a live stream must have one.
        self.app.state.followers.stopping = True
        self._portal = self.enter_context(start_blocking_portal())
        if not databases.on_postgres(db):
            self._watcher = self.enter_context(closing(sqlite3.connect(db)))

    def http(self, address="127.0.0.1"):
        client = TestClient(self.app, "http://localhost", follow_redirects=False, client=(address, 1))
        client.portal = self._portal
        return client

    def browser(self, name=None, password=PASSWORD):
        browser = Browser(self.http())
        if name:
            assert browser.do("sign_up", name=name, password=password).status_code == 303
        return browser

    def client(self, name=None, password=PASSWORD):
        nobody = Client(self.http())
        return Client(self.http(), nobody.sign_up(name=name, password=password)["token"]) if name else nobody

    def operator(self):
        secret = accounts.make_operator_link(self.site.itself()).secret
        entered = self.client().become_operator(secret=secret, name="Olga", password=PASSWORD)
        return Client(self.http(), entered["token"])

    def lift_limits(self):
        for name in vars(self.site.throttles):
            setattr(self.site.throttles, name, Throttle(10**9, 1))

    def pass_time(self, **length):
        now = self.site.store.clock() + int(timedelta(**length).total_seconds() * 1000)
        self.site.store.clock = lambda: now

    def writes(self):
        """Something that changes whenever anything is written."""
        if databases.on_postgres(self.db):
            each = (
                f"(SELECT string_agg(xmin::text, '') FROM {table})"
                for table in (*RECORD, *OUTSIDE_THE_RECORD)
            )
            return databases.raw(self.db, f"SELECT {', '.join(each)}")
        return self._watcher.execute("PRAGMA data_version").fetchone()[0]

    @contextmanager
    def unchanged(self):
        before = self.writes()
        yield
        assert self.writes() == before

    def save(self):
        self._saved = databases.saved(self.db)

    def go_back(self):
        databases.put_back(self.db, self._saved)


class Browser:
    def __init__(self, http):
        self.http, self.get = http, http.get
        self.csrf = re.search(r'name="csrf" value="(\w+)"', http.get("/sign-in").text)[1]

    def do(self, action, /, **fields):
        sent = {"csrf": self.csrf, "once": secrets.token_hex(8)}
        for name, value in fields.items():
            sent |= {f"{name}.{k}": v for k, v in value.items()} if isinstance(value, dict) else {name: value}
        return self.http.post(f"/do/{action}", data=sent)

    def hold(self, login):
        self.http.cookies.delete(LOGIN_COOKIE)
        if login:
            self.http.cookies.set(LOGIN_COOKIE, login, domain="localhost.local")

    @property
    def name(self):
        response = self.get("/account/data")
        return response.json()["account"]["name"] if response.status_code == 200 else None


class Client:
    """`client.NAME(...)` is an action that must succeed, and `client.read("NAME", ...)` such a view."""

    def __init__(self, http, token=None):
        self.http, self.token = http, token
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, view, /, **query):
        given = {name: value for name, value in query.items() if value is not None}
        return self.http.get(f"/api/v1/{view}", params=given, headers=self._headers)

    def post(self, action, key=None, /, **body):
        headers = self._headers | ({"Idempotency-Key": key} if key else {})
        return self.http.post(f"/api/v1/{action}", content=json.dumps(body), headers=headers)

    def read(self, view, /, **query):
        return succeeded(self.get(view, **query))

    def __getattr__(self, action):
        return lambda **body: succeeded(self.post(action, **body))

    def accept(self, draft):
        answers = {proposition["id"]: "accept" for proposition in draft["propositions"]}
        return self.confirm(draft=draft["id"], answers=answers)["claims"][0]["id"]

    def say(self, debate, text, **how):
        return self.accept(self.submit(debate=debate, text=text, **how))

    def codes(self, debate, *names):
        self.invite(debate=debate, names=names)
        unused = {card["name"]: card["code"] for card in self.read("invitations", debate=debate)["unused"]}
        return [unused[name] for name in names]

    def join_code(self, debate):
        self.make_join_code(debate=debate)
        return self.read("invitations", debate=debate)["join_code"]["code"]


def succeeded(response):
    assert response.status_code == 200, response.text
    return response.json()


def problem(response):
    """The cause that a refusal gives."""
    if response.headers["content-type"] == "application/json":
        return response.json()["message"]
    return unescape(re.search(r'role="alert"[^>]*>(.+?)</', response.text, re.DOTALL)[1])


def command(*words):
    return [sys.executable, "-m", "arena", *map(str, words), "--json"]


@contextmanager
def served(db, *options):
    """A real server: its process, and what it announced."""
    words = command("serve", "--db", db, "--port", 0, *options)
    with subprocess.Popen(
        words, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            printed = ""
            while not printed.rstrip().endswith("}"):
                line = process.stdout.readline()
                assert line, process.stderr.read()
                printed += line
            yield process, json.loads(printed)
        finally:
            process.kill()
