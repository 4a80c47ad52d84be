"""A poll ends at its own deadline or its debate's, whether or not anyone is looking."""

import json

import pytest

from arena.core.readings import Hidden
from arena.errors import InvalidInput, NotAllowed, WrongState
from tests.features.polls.clock import hour
from tests.helpers import ballots, cast, option_named, publish, refused, say, vote_for
from tests.people import join, web_people

pytestmark = pytest.mark.usefixtures("clock")


def open_poll(person, debate, **how):
    return person.open_poll(debate, "Which?", ["Yes", "No"], **how)


def subtopic_of(debate, ann, bob):
    claim = say(ann, debate, "Run them")
    publish(bob, bob.challenge(claim, "Why?"))
    return bob.open_subtopic(claim, reasons_shown=True)


@pytest.fixture(params=["its own", "its debate's", "an outer debate's"])
def due(request, host, ann, bob, debate, clock):
    """A poll that ends at hour 2."""
    if request.param == "its own":
        return open_poll(host, debate, closes_at=hour(2))
    host.set_closing_time(debate, hour(2))
    if request.param == "its debate's":
        return open_poll(host, debate)
    return open_poll(bob, subtopic_of(subtopic_of(debate, ann, bob), ann, bob))


def test_a_ballot_counts_until_the_deadline_and_not_from_then_on(db, host, ann, bob, debate, clock, due):
    no = option_named(bob, due, "No")
    clock.go_to(2, milliseconds=-1)
    assert vote_for(ann, due, "Yes").counted
    assert host.poll(due).closes_at == hour(2)
    assert isinstance(host.results(due).current.count, Hidden)

    # Nobody has read the poll since, so nothing but the clock says that it has ended.
    clock.go_to(2)
    if not host.debate(debate).card.closed:
        receipt = bob.vote(due, no)
        assert (receipt.counted, receipt.late) == (False, True)
    else:
        with refused(db, WrongState, "debate is closed"):
            bob.vote(due, no)
    assert ballots(host.results(due).current.count.options) == {"Yes": 1, "No": 0, "None of these": 0}
    assert (host.poll(due).closed, host.poll(due).closes_at) == (True, None)


def test_a_result_that_was_shown_survives_a_clock_that_is_set_back(host, ann, bob, clock, due):
    vote_for(ann, due, "Yes")
    clock.go_to(3)
    shown = host.results(due)
    clock.go_to(1)
    assert vote_for(bob, due, "No").late
    assert host.results(due) == shown


def test_an_overdue_poll_cannot_be_extended_or_reworded(db, host, debate, clock):
    poll = open_poll(host, debate, closes_at=hour(2))
    wording = host.poll(poll).revision
    clock.go_to(2)
    with refused(db, WrongState, "never changes"):
        host.set_poll_deadline(poll, hour(5))
    with refused(db, WrongState, "never changes"):
        host.reword_poll(poll, "Which, truly?")
    host.reword_question(debate, "Night trams?")
    assert host.poll(poll).revision == wording


def test_the_earliest_deadline_holds_and_a_polls_own_can_be_moved_or_removed(host, debate):
    poll = open_poll(host, debate, closes_at=hour(2))
    host.set_closing_time(debate, hour(4))
    for own, holds in ((hour(3), hour(3)), (hour(9), hour(4)), (hour(1), hour(1)), (None, hour(4))):
        host.set_poll_deadline(poll, own)
        assert host.poll(poll).closes_at == holds
    host.set_closing_time(debate)
    assert host.poll(poll).closes_at is None


@pytest.mark.parametrize("at", [hour(0), "2999-01-01T00:00", "soon", "9999-12-31T23:59-12:00"])
def test_a_deadline_is_a_later_time_with_its_offset(db, host, debate, at):
    with refused(db, InvalidInput):
        open_poll(host, debate, closes_at=at)


def test_only_the_opener_or_a_host_sets_a_deadline(db, host, ann, bob, debate):
    poll = open_poll(ann, debate)
    with refused(db, NotAllowed):
        bob.set_poll_deadline(poll, hour(1))
    for person, at in ((ann, hour(2)), (host, hour(3))):
        person.set_poll_deadline(poll, at)
        assert bob.poll(poll).closes_at == at


@pytest.mark.parametrize("closed_by_hand", [False, True])
def test_reopening_after_the_deadline_leaves_its_polls_closed(host, ann, bob, debate, clock, closed_by_hand):
    inner = subtopic_of(subtopic_of(debate, ann, bob), ann, bob)
    polls = [open_poll(host, debate), open_poll(bob, inner, closes_at=hour(9))]
    host.set_closing_time(debate, hour(2))
    if closed_by_hand:
        host.close_debate(debate)
    clock.go_to(3)
    host.reopen_debate(debate)
    assert [vote_for(ann, poll, "Yes").late for poll in polls] == [True, True]
    assert vote_for(ann, open_poll(bob, inner), "Yes").counted


def test_closing_by_hand_only_pauses_a_poll_and_keeps_the_deadline(db, host, ann, debate):
    poll = open_poll(host, debate)
    host.set_closing_time(debate, hour(2))
    host.close_debate(debate)
    with refused(db, WrongState, "debate is closed"):
        vote_for(ann, poll, "Yes")
    host.reopen_debate(debate)
    assert vote_for(ann, poll, "Yes").counted
    assert ann.poll(poll).closes_at == hour(2)


def test_a_subtopic_is_no_way_round_the_deadline(db, host, ann, bob, debate, clock):
    inner = subtopic_of(debate, ann, bob)
    with refused(db, NotAllowed):
        bob.set_closing_time(inner, hour(9))
    host.set_closing_time(inner, hour(9))
    host.set_closing_time(debate, hour(2))
    draft = bob.submit(inner, "Just in time")
    clock.go_to(2)
    for attempt in (
        lambda: publish(bob, draft),
        lambda: bob.submit(inner, "More"),
        lambda: open_poll(bob, inner),
    ):
        with refused(db, WrongState, "debate is closed"):
            attempt()
    with refused(db, WrongState, "Reopen that one"):
        host.reopen_debate(inner)


def test_a_subtopics_opener_cannot_undo_its_deadline_by_closing_it_first(db, host, ann, bob, debate, clock):
    inner = subtopic_of(debate, ann, bob)
    host.set_closing_time(inner, hour(2))
    bob.close_debate(inner)
    clock.go_to(2)
    with refused(db, NotAllowed):
        bob.reopen_debate(inner)


def test_an_export_can_be_the_first_to_see_that_a_poll_has_ended(arena, host, debate, clock):
    cast(arena, open_poll(host, debate, closes_at=hour(2)), ["Yes"] * 2)
    clock.go_to(2)
    (poll,) = json.loads(host.export_debate(debate, "archive"))["debates"][0]["polls"]
    assert sorted(poll["rounds"][0]["result"]["ballots"]) == [0, 0, 2]


@pytest.mark.parametrize("by_deadline", [False, True])
@pytest.mark.parametrize("widening", ["a join code", "a link"])
def test_a_closed_polls_statement_about_one_vote_each_never_changes(arena, clock, by_deadline, widening):
    host, guest = web_people(arena, "Tess", "Gus")
    debate = host.ask("Buses?", visibility="private")
    ended, running = open_poll(host, debate, closes_at=hour(2)), open_poll(host, debate)
    clock.go_to(3 if by_deadline else 1)
    if not by_deadline:
        host.close_poll(ended)
    if widening == "a join code":
        join(host, debate, guest)
    else:
        host.set_visibility(debate, "link")
    assert [host.poll(poll).one_ballot_each for poll in (ended, running)] == [True, False]


def test_a_poll_that_closed_with_a_join_code_about_never_comes_to_promise_one_vote_each(host):
    debate = host.ask("Buses?", visibility="private")
    poll = open_poll(host, debate)
    code = host.make_join_code(debate)
    host.close_poll(poll)
    host.revoke_invitation(code)
    assert host.poll(open_poll(host, debate)).one_ballot_each
    assert not host.poll(poll).one_ballot_each
