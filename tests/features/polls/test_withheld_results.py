"""Results after closing, concealed polls, and what a login by a used slip is shown."""

import pytest

from arena.core.readings import Hidden
from arena.errors import WrongState
from arena.features.polls.standing import poll_standing
from tests.features.polls.clock import hour
from tests.helpers import ballots, cast, every_view, option_named, refused, say, vote_for
from tests.people import by_slip, join, web_people


def test_with_results_after_closing_there_is_no_count_to_watch(arena, host, debate):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"], results_after_closing=True)
    vote_for(host, poll, "No")

    def watch():
        return every_view(host), [
            host.export_debate(debate, each) for each in ("archive", "html", "brief", "csv")
        ]

    before = watch()
    cast(arena, poll, ["Yes"] * 5)
    vote_for(host, poll, "Yes")
    assert watch() == before
    host.close_poll(poll)
    count = host.results(poll).current.count
    assert (ballots(count.options)["Yes"], count.conditions.results_visible) == (6, 0)


def test_a_deadline_does_not_release_the_last_reactions(arena, host, ann, debate, clock):
    claim = say(ann, debate, "Run them")
    host.set_closing_time(debate, hour(1))
    for number in range(9):
        arena.participant(f"Voter {number}").react(claim, "agree")
    clock.go_to(1)
    count = host.reactions(claim).wordings[0].count
    assert (count.voters, count.in_steps) == (5, True)
    assert "up to four more may have voted" in host.export_debate(debate, "html")


def test_a_concealed_poll_takes_no_votes_until_it_is_restored(db, host, ann, debate):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"])
    options = [option.id for option in ann.poll(poll).options]
    host.conceal(poll, "Rude")
    for option in options:
        with refused(db, WrongState, "takes no votes"):
            ann.vote(poll, option)
    host.restore(poll, "It was not")
    assert all(ann.vote(poll, option).counted for option in options)


def test_a_concealed_answer_takes_no_votes_but_the_other_options_do(db, host, ann, debate):
    ann.offer_position(answer := say(ann, debate, "Run them"))
    poll = host.open_poll(debate, "Which?", [answer, "Do not"])
    option = option_named(ann, poll, "Run them")
    host.conceal(answer, "Rude")
    with refused(db, WrongState, "takes no votes"):
        ann.vote(poll, option)
    assert vote_for(ann, poll, "Do not").counted


@pytest.fixture
def ben(arena, host, debate):
    (person,) = web_people(arena, "Ben")
    join(host, debate, person)
    return person


def test_a_used_slip_shows_no_earlier_ballot_and_still_has_only_one(host, debate, ben):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"], named=True)
    ben.vote(poll, option_named(ben, poll, "Yes"), reason="My own reasons")
    assert poll_standing(ben, poll).reason == "My own reasons"
    assert "My own reasons" in str(ben.my_data())

    later = by_slip(ben, debate)
    standing = poll_standing(later, poll)
    assert (standing.has_voted, standing.chosen, standing.reason) == (False, None, None)
    assert isinstance(later.named_ballots(poll), Hidden)
    assert poll not in str(later.my_data())
    assert "My own reasons" not in str(later.my_data())

    assert not vote_for(later, poll, "No").replaced_earlier
    assert vote_for(later, poll, "No").replaced_earlier
    assert ballots(later.results(poll).current.count.options) == {"Yes": 0, "No": 1, "None of these": 0}


def test_a_used_slip_shows_no_earlier_reaction(ann, debate, ben):
    claim = say(ann, debate, "Run them")
    untouched = ben.reactions(claim)
    ben.react(claim, "agree")
    later = by_slip(ben, debate)
    assert later.reactions(claim) == untouched
    assert not later.react(claim, "pass").replaced_earlier
    assert later.reactions(claim).wordings[0].yours == "pass"
