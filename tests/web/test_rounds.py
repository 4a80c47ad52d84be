"""A round on the web: a sealed post's own page, and a server that keeps the time."""

import json
import re

import httpx
import pytest

from tests.features.rounds.test_rounds import subtopic_of
from tests.helpers import accept
from tests.web.clients import served


def test_a_sealed_posts_page_is_its_authors_alone(web, host, debate):
    host.open_round(debate)
    author, operator = web.browser("Pia"), web.operator()
    pia = web.arena.participant("Pia")
    post = accept(pia, pia.submit(debate, "Zebras <b>cross</b> here")).id
    assert "Zebras &lt;b&gt;cross" in author.get(f"/draft/{post}").text
    refusals = [web.browser("Quinn").get(f"/draft/{post}"), operator.get("draft", draft=post)]
    assert [(each.status_code, "Zebras" in each.text) for each in refusals] == [(403, False)] * 2


@pytest.mark.sqlite_only
def test_a_server_without_a_secretary_reveals_a_round_when_its_time_has_come(db, host, ann, debate):
    host.store.clock = lambda: 1_000
    host.open_round(debate, at="2000-01-01T00:00Z")
    post = accept(ann, ann.submit(debate, "Early")).id
    with (
        served(db, "--secretary", "off") as (_process, announced),
        httpx.stream("GET", f"{announced['url']}/d/{debate}/live", trust_env=False, timeout=15) as live,
    ):
        events = (json.loads(line[5:]) for line in live.iter_lines() if line.startswith("data:"))
        assert {"action": "utterance_confirmed", "subject": post} in events


def test_a_subtopics_cap_form_holds_its_own_cap_so_saving_it_changes_nothing(web):
    browser = web.browser("Hana")
    host, bob = web.arena.participant("Hana"), web.arena.participant("Bob")
    debate = host.ask("Buses?")
    child = subtopic_of(debate, host, bob)
    host.set_post_cap(debate, 2)

    def in_form(id_):
        field = re.search(r'<input[^>]*name="posts"[^>]*>', browser.get(f"/d/{id_}/host").text)[0]
        return re.findall(r'value="(\d+)"', field)

    assert (in_form(debate), in_form(child)) == (["2"], [])
    host.set_post_cap(child, 5)
    assert in_form(child) == ["5"]
