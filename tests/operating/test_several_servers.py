"""Two real servers on one PostgreSQL. The first believes a proxy on this machine."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from tests import databases
from tests.web.clients import PASSWORD, Browser, Client, served
from tests.web.test_serving import listening

KEY = "a key that is long enough"


@pytest.fixture(scope="module")
def urls(postgres):
    db = postgres.fresh_database()
    with ExitStack() as running, ThreadPoolExecutor() as at_once:
        options = [["--proxy", "127.0.0.1"], ["--secretary", "off"]]
        started = at_once.map(lambda more: running.enter_context(served(db, *more)), options)
        yield db, [announced["url"] for _process, announced in started]


@pytest.fixture
def both(urls):
    with ExitStack() as opened:
        yield [
            opened.enter_context(httpx.Client(base_url=url, trust_env=False, timeout=30)) for url in urls[1]
        ]


def test_a_login_a_token_and_a_form_from_one_work_on_the_other(both):
    first, second = both
    browser = Browser(first)
    browser.do("sign_up", name="Ann", password=PASSWORD)
    second.cookies = first.cookies
    browser.http, browser.get = second, second.get
    assert browser.name == "Ann"
    assert browser.do("sign_out").status_code == 303
    assert first.get("/account/data").status_code == 401
    token = Client(first).sign_in(name="Ann", password=PASSWORD)["token"]
    assert Client(second, token).read("account")["name"] == "Ann"


def test_a_request_repeated_to_the_other_is_carried_out_once(both, urls):
    entered = [Client(http).post("sign_up", KEY, name="Bob", password=PASSWORD).json() for http in both]
    assert entered[0]["person"] == entered[1]["person"]
    assert Client(both[1]).post("sign_up", KEY, name="Bob", password="only a guess").status_code == 409
    bobs = [Client(http, entered[0]["token"]) for http in both] * 4
    with ThreadPoolExecutor(8) as at_once:
        asked = set(at_once.map(lambda bob: bob.post("ask", KEY, question="Once?").json()["id"], bobs))
    assert [(owner,) for owner in asked] == databases.raw(
        urls[0], "SELECT owner FROM texts WHERE body = 'Once?'"
    )


def test_what_is_written_on_one_is_heard_on_the_other(both):
    cy = Client(both[0], Client(both[0]).sign_up(name="Cy")["token"])
    debate = cy.ask(question="Buses?")["id"]
    with listening(both[1], debate) as events:
        opened, _event = next(events)
        cy.say(debate, "Run them")
        heard = next(events)
    assert heard[1]["action"] == "utterance_confirmed"
    with listening(both[0], debate, opened) as events:
        assert next(events) == heard


def guesses(servers, name, forwarded_for):
    def guess(number):
        headers = {"X-Forwarded-For": forwarded_for(number)} if forwarded_for else {}
        body = {"name": name, "password": "only a guess"}
        return servers[number % len(servers)].post("/api/v1/sign_in", json=body, headers=headers).status_code

    return [guess(number) for number in range(12)]


STOPPED = [401] * 10 + [429] * 2


def test_wrong_passwords_are_counted_together(both):
    assert guesses(both, "Dee", None) == STOPPED


def test_only_a_named_proxy_says_who_the_client_is(both):
    behind_proxy, direct = both
    assert guesses([behind_proxy], "Eve", "192.0.2.{}".format) == [401] * 12
    assert guesses([direct], "Fay", "192.0.2.{}".format) == STOPPED
    # A proxy adds the address that it sees after whatever the client claimed.
    assert guesses([behind_proxy], "Gus", "192.0.2.{}, 198.51.100.1".format) == STOPPED
    assert guesses([behind_proxy], "Hal", "2001:db8::{}".format) == STOPPED


def test_only_a_named_proxy_says_that_the_connection_is_secure(both):
    cookies = [http.get("/", headers={"X-Forwarded-Proto": "https"}).headers["set-cookie"] for http in both]
    assert ["Secure" in cookie for cookie in cookies] == [True, False]
