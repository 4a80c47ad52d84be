"""What the poll form does by default, and what is said beside a count."""

import pytest

from arena.web.labels import DONE
from tests.helpers import cast, option_named, say, vote_for

CAVEAT = "Up to four more may have voted"


@pytest.fixture
def hana(web):
    return web.browser("Hana")


@pytest.fixture
def host(web, hana):
    return web.arena.participant("Hana")


@pytest.mark.parametrize(
    ("ticked", "after_closing"), [({}, True), ({"results_after_closing": "false"}, False)]
)
def test_the_form_opens_a_secret_poll_with_results_after_closing_unless_told(
    hana, host, debate, ticked, after_closing
):
    hana.do("open_poll", debate=debate, question="Which?", options=["Yes", "No"], local_time="", **ticked)
    (poll,) = host.polls(debate).polls
    assert (poll.results_after_closing, poll.named, poll.closes_at) == (after_closing, False, None)
    warning = "could work out the last few votes"
    assert (warning in hana.get(f"/p/{poll.id}").text) != after_closing


def test_every_page_with_a_count_in_steps_says_that_four_more_may_have_voted(web, hana, host, debate):
    poll, claim = host.open_poll(debate, "Which?", ["Yes", "No"]), say(host, debate, "Run them")
    vote_for(host, poll, "No")
    cast(web.arena, poll, ["Yes"] * 8)
    for name in ("Hana", *(f"Voter {number}" for number in range(8))):
        web.arena.participant(name).react(claim, "agree")
    of_the_poll = (f"/p/{poll}", f"/d/{debate}/overview")
    for path in (*of_the_poll, f"/c/{claim}"):
        text = hana.get(path).text
        assert "5 people voted" in text
        assert CAVEAT in text

    host.close_poll(poll)
    for path in of_the_poll:
        text = hana.get(path).text
        assert "9 people voted" in text
        assert "four more" not in text


def test_a_page_can_be_the_first_to_see_that_a_poll_has_ended(web, hana, host, debate):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"], results_after_closing=True)
    cast(web.arena, poll, ["Yes"] * 2)
    host.set_closing_time(debate, "2099-01-01T00:00Z")
    web.pass_time(days=100 * 365)
    assert "2 people voted" in web.browser().get(f"/d/{debate}/overview").text


def test_a_polls_page_says_whether_the_vote_just_sent_was_counted(hana, host, debate):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"])

    def told():
        hana.do("vote", poll=poll, option=option_named(host, poll, "Yes"))
        return hana.get(f"/p/{poll}").text

    assert DONE["vote"] in told()
    host.close_poll(poll)
    assert DONE["vote_late"] in told()
