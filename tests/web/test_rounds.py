"""A round on the web: a sealed post's own page, and a server that keeps the time."""

import json

import httpx
import pytest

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
