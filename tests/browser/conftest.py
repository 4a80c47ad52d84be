from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.people import PATIENCE_MS, Person
from tools import chromium
from tools.screenshots import serving

expect.set_options(timeout=PATIENCE_MS)
_numbers = count(1)


@pytest.fixture(scope="session")
def served_db(tmp_path_factory):
    return tmp_path_factory.mktemp("served") / "arena.db"


@pytest.fixture(scope="session")
def server(served_db):
    with serving(served_db) as started:
        yield started


@pytest.fixture
def db(server, served_db):
    """So `arena`, `host`, `ann`, `bob` and `debate` act on the store that is being served."""
    return served_db


# Playwright keeps an event loop running in this thread, which other folders' tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium.find())


@pytest.fixture
def visitor(browser, server):
    """Makes people with browsers of their own. An error in any of them fails the test."""
    people = []

    def make(name="Pia", **how):
        people.append(Person(browser, server["url"], f"{name} {next(_numbers)}", **how))
        return people[-1]

    yield make
    faults = [fault for person in people for fault in person.faults]
    for person in people:
        person.page.context.close()
    assert faults == []


@pytest.fixture
def pia(visitor):
    return visitor().signed_up()
