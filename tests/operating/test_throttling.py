"""Rate limits that several servers hold together."""

import random
import time
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from arena.errors import StoreError
from arena.scaffold import open_store
from arena.web.security import throttling
from arena.web.security.throttling import Throttles, TooOften
from tests import databases

pytestmark = pytest.mark.both_databases


@pytest.fixture
def store(db):
    with closing(open_store(str(db))) as opened:
        yield opened


def servers(store, count):
    made = [Throttles() for _ in range(count)]
    for throttles in made:
        throttles.share(store)
    return made


def let_in(throttles, tries, seed=0):
    chance, allowed = random.Random(seed), 0
    for _ in range(tries):
        with suppress(TooOften):
            chance.choice(throttles).spend("192.0.2.7")
            allowed += 1
    return allowed


@pytest.mark.parametrize("count", [1, 2, 5])
def test_guesses_are_counted_exactly(store, count):
    assert let_in([each.wrong_passwords_by_pair for each in servers(store, count)], 80) == 10


@pytest.mark.parametrize(("count", "seed"), [(1, 0), (2, 1), (2, 2), (3, 3), (5, 4)])
def test_actions_overshoot_by_at_most_a_fifth_for_each_further_server(store, count, seed):
    allowed = let_in([each.writes_by_person for each in servers(store, count)], 900, seed)
    assert 120 <= allowed <= 120 + 24 * (count - 1)


def test_ordinary_actions_cost_the_store_nothing_and_busy_ones_name_nobody(store, db):
    (throttles,) = servers(store, 1)
    for person in range(100):
        for _ in range(11):
            throttles.writes_by_person.spend(f"Person {person}")
            throttles.writes_by_address.spend("192.0.2.7")
    assert databases.contents(db)["scratch"] == []
    throttles.writes_by_person.spend("Person 0")
    (row,) = databases.contents(db)["scratch"]
    assert "Person" not in str(row)


def test_a_limit_outlives_a_restart_and_ends_in_time(store, monkeypatch):
    let_in([servers(store, 1)[0].wrong_passwords_by_pair], 10)
    restarted = servers(store, 1)[0].wrong_passwords_by_pair
    with pytest.raises(TooOften) as refused:
        restarted.check("192.0.2.7")
    assert 200 < refused.value.seconds <= 300
    monkeypatch.setattr(throttling, "time", SimpleNamespace(time=lambda: time.time() + 301))
    assert let_in([restarted], 20) == 10


def test_without_the_store_each_server_still_holds_the_limit(store, monkeypatch):
    def fail(_work):
        raise StoreError

    monkeypatch.setattr(store, "read", fail)
    monkeypatch.setattr(store, "write", fail)
    assert let_in([each.wrong_passwords_by_pair for each in servers(store, 2)], 80) == 20
