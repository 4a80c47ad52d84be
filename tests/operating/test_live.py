"""One follower for many listeners."""

import asyncio
import random
import re
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest

from arena.core.context import Visitor
from arena.errors import StoreError
from arena.features.accounts import actions as accounts
from arena.features.accounts.actions import Secret
from arena.features.hosting import settings as hosting
from arena.scaffold import open_store
from arena.web import live
from arena.web.security.throttling import TooOften
from arena.web.site import Site
from arena.web.visit import LOGIN_COOKIE, from_browser
from tests.helpers import say

pytestmark = pytest.mark.both_databases


class Hall:
    def __init__(self, site):
        self.site, self.followers, self.tasks, self.looks = site, live.Followers(site), [], 0

    def listen(self, debate, after=None, login="", slowly=0):
        """The cursors heard so far, and then "end"."""
        request = SimpleNamespace(
            app=SimpleNamespace(state=SimpleNamespace(site=self.site)),
            state=SimpleNamespace(browser="key"),
            cookies={LOGIN_COOKIE: login},
            scope={"path": f"/d/{debate}/live"},
        )
        heard, visit = [], from_browser(request)
        if login:
            # The route has found out who this is before the stream starts.
            visit.on_one_snapshot(list)

        async def hear():
            async for chunk in self.followers.events(visit, debate, after):
                heard.extend(re.findall(r"^id: (\w+)$", chunk.decode(), re.MULTILINE))
                await asyncio.sleep(slowly)
            heard.append("end")

        self.tasks.append(asyncio.create_task(hear()))
        return heard

    def run(self, scene):
        async def played():
            self.tasks.append(asyncio.create_task(self.followers.follow(None)))
            await scene()

        asyncio.run(played())


async def until(happened):
    with suppress(TimeoutError):
        async with asyncio.timeout(60):
            while not happened():
                await asyncio.sleep(0.01)
    assert happened()


def cursors(reader, debate):
    return [event.cursor for event in reader.feed(debate, limit=1000).events]


@pytest.fixture
def hall(db, monkeypatch):
    read_on = live._read_on

    def counted(*arguments):
        made.looks += 1
        return read_on(*arguments)

    monkeypatch.setattr(live, "_POLL_SECONDS", 0.01)
    monkeypatch.setattr(live, "_read_on", counted)
    with closing(open_store(str(db))) as store:
        made = Hall(Site(store, str(db)))
        yield made


def login_of(host, name):
    return accounts.start_login(host, host.store.read(lambda tx: tx.agent_named(name)), Secret.LOGIN).secret


@pytest.mark.parametrize("visibility", ["link", "private"])
def test_an_event_costs_no_query_for_each_listener(hall, host, visibility):
    debate = host.ask("Buses?", visibility=visibility)
    login = login_of(host, "Hana")

    async def scene():
        everyone = [hall.listen(debate, login=login) for _ in range(30)]
        # Each looks for itself until the follower has found their place, however long that takes.
        looks = []
        while looks[-3:] != [0, 0, 0]:
            assert len(looks) < 30, looks
            hall.looks = 0
            say(host, debate, f"Remark {len(looks)}")
            await until(lambda: all(heard == cursors(host, debate) for heard in everyone))
            looks.append(hall.looks)

    hall.run(scene)


@pytest.mark.parametrize("seed", range(3))
def test_whenever_and_however_slowly_one_listens_each_event_comes_once(hall, host, seed, monkeypatch):
    monkeypatch.setattr(live, "PAGE", 3)
    chance, debates = random.Random(seed), [host.ask("Buses?"), host.ask("Trams?")]

    async def scene():
        listeners = []
        for number in range(40):
            debate = chance.choice(debates)
            host.brief(debate, f"Briefing {number}")
            after = chance.choice(cursors(host, debate)[-chance.choice([1, 9]) :])
            listeners.append((debate, after, hall.listen(debate, after, slowly=chance.choice([0, 0.1]))))
            await asyncio.sleep(chance.choice([0, 0.005, 0.02]))
        for debate, after, heard in listeners:
            whole = cursors(host, debate)
            rest = whole[whole.index(after) + 1 :]
            await until(lambda heard=heard, rest=rest: heard == rest)

    hall.run(scene)


def test_after_signing_out_nothing_more_of_a_private_debate_is_heard(hall, host):
    debate = host.ask("Buses?", visibility="private")
    kept, ended = login_of(host, "Hana"), login_of(host, "Hana")

    async def scene():
        staying, leaving = hall.listen(debate, login=kept), hall.listen(debate, login=ended)
        say(host, debate, "Before")
        await until(lambda: staying == leaving == cursors(host, debate))
        await asyncio.sleep(0.2)
        accounts.end_login(host, ended)
        say(host, debate, "After")
        await until(lambda: staying == cursors(host, debate) and leaving == [*staying[:-1], "end"])

    hall.run(scene)


def test_a_good_login_is_not_enough_once_a_debate_turns_private(hall, host, debate):
    accounts.sign_up(Visitor(host.store, "[nobody]", "en"), "Gus", None)

    async def scene():
        heard = hall.listen(debate, login=login_of(host, "Gus"))
        say(host, debate, "Before")
        before = cursors(host, debate)
        await until(lambda: heard == before)
        await asyncio.sleep(0.2)
        hosting.set_visibility(host, debate, "private")
        await until(lambda: heard == [*before, "end"])

    hall.run(scene)


def test_a_listener_who_is_catching_up_outlasts_an_outage(hall, host, debate, monkeypatch):
    def fail(_work):
        raise StoreError("Away")

    async def scene():
        with monkeypatch.context() as patch:
            patch.setattr(hall.site.store, "read", fail)
            heard = hall.listen(debate)
            say(host, debate, "Meanwhile")
            await until(lambda: hall.looks > 1)
        await until(lambda: heard == cursors(host, debate))

    hall.run(scene)


def test_a_full_server_refuses_a_listener_until_one_leaves(hall, debate):
    hall.followers.most_listeners = 1

    async def scene():
        heard = hall.listen(debate)
        await until(lambda: heard)
        with pytest.raises(TooOften):
            hall.followers.require_room()
        hall.tasks[-1].cancel()
        await until(hall.tasks[-1].done)
        hall.followers.require_room()

    hall.run(scene)
