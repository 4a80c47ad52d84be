"""HEAD shows nothing, so nothing is noted as seen."""

from contextlib import closing

import pytest

from arena.features.operating.rebuilding import rebuild_all
from arena.web.pages import endpoints
from arena.web.serving.background import Background
from tests.features.reactions.test_reactions import react
from tests.helpers import say

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("path", ["/inbox", "/c/{claim}", "/d/{debate}/disputes", "/d/{debate}/brief"])
def test_head_writes_nothing_where_get_notes_what_was_seen(web, monkeypatch, path):
    monkeypatch.setattr(endpoints, "_SECONDS_TO_NOTE", 30)
    http, ann = web.browser("Ann").http, web.arena.participant("Ann")
    debate = ann.ask("Buses?", visibility="listed")
    claim = say(ann, debate, "Run them")
    say(web.arena.participant("Bob"), debate, "Hourly, please", reply_to=claim)
    react(web.arena, claim, ["agree", "disagree"] * 5)
    rebuild_all(web.site.store)
    # The brief is written in another process.
    web.site.background = web.enter_context(closing(Background(str(web.db))))
    address, before = path.format(claim=claim, debate=debate), web.writes()
    assert (http.head(address).status_code, web.writes()) == (200, before)
    assert http.get(address).status_code == 200
    assert web.writes() != before
