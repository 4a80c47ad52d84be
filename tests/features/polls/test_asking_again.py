"""A poll that is asked again, or copied with its debate."""

import pytest

from arena.api import to_json
from arena.core.readings import CannotCompute, Hidden
from arena.errors import NotAllowed, WrongState
from tests.features.polls.clock import hour
from tests.helpers import ballots, cast, every_view, option_named, refused, say, vote_for

ROUTES = ["North", "South", "East", "West", "Ring road"]


@pytest.fixture
def poll(arena, host, debate):
    opened = host.open_poll(debate, "Which route?", ROUTES)
    cast(arena, opened, ["North", "North", "South"])
    host.close_poll(opened)
    return opened


def settings(poll):
    return poll.scale, poll.named, poll.results_after_closing


def test_both_counts_stand_side_by_side_and_nothing_compares_them(host, ann, poll):
    first = ann.results(poll)
    again = host.ask_again(poll)
    assert (ann.poll(again).repeats, ann.poll(poll).repeated_by) == (poll, again)
    assert ann.results(again).asked_before is None
    vote_for(ann, again, "South")
    both = ann.results(again)
    before, now = both.asked_before.count, both.current.count
    assert (before.voters, ballots(before.options)) == (3, ballots(first.current.count.options))
    assert (now.voters, ballots(now.options)["South"]) == (1, 1)
    assert list(ballots(before.options)) == list(ballots(now.options))
    assert to_json(both).keys() == to_json(first).keys()
    assert ann.results(poll) == first


@pytest.mark.parametrize("setting", ["scale", "named", "results_after_closing"])
def test_asking_again_and_copying_keep_the_settings_and_drop_the_deadline(host, debate, clock, setting):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"], closes_at=hour(1), **{setting: True})
    (copy,) = host.polls(host.copy_debate(debate)).polls
    clock.go_to(1)
    for each in (host.poll(host.ask_again(poll)), copy):
        assert (settings(each), each.closed, each.closes_at) == (settings(host.poll(poll)), False, None)


def test_a_poll_is_asked_again_once_after_it_closes_by_whoever_runs_it(db, host, ann, poll):
    with refused(db, NotAllowed):
        ann.ask_again(poll)
    again = host.ask_again(poll)
    with refused(db, WrongState, "already been asked again"):
        host.ask_again(poll)
    with refused(db, WrongState, "still open"):
        host.ask_again(again)


def test_concealing_one_asking_conceals_the_other(db, host, poll):
    again = host.ask_again(poll)
    host.close_poll(again)
    host.conceal(poll, "Rude")
    assert "route" not in every_view(host)
    with refused(db, WrongState, "cannot be read"):
        host.ask_again(again)


@pytest.mark.parametrize("target", ["the poll", "its wording", "an option", "a picked text"])
def test_erasing_reaches_the_words_that_asking_again_copied(host, poll, target):
    host.ask_again(poll)
    (picked,) = (text for text in host.store.read(lambda tx: tx.texts_of([poll])) if text.body == "Ring road")
    id_, words = {
        "the poll": (poll, "Which route"),
        "its wording": (host.poll(poll).revision, "Which route"),
        "a picked text": (picked.id, "Ring road"),
        "an option": (option_named(host, poll, "Ring road"), "Ring road"),
    }[target]
    assert host.erase(id_, "Private").also_in == []
    assert words not in every_view(host)


def test_a_copy_has_the_hosts_polls_once_each_without_their_ballots(host, ann, debate, poll):
    host.ask_again(poll)
    answers = [say(host, debate, text) for text in ("Buses", "Trams")]
    for answer in answers:
        host.offer_position(answer)
    ann.open_poll(debate, "Ann's question?", answers)
    ann.offer_position(answer := say(ann, debate, "Run them"))
    host.open_poll(debate, "Quoting Ann?", [answer, "Do not"])
    host.conceal(host.open_poll(debate, "Concealed?", ["Yes", "No"]), "Rude")

    (copy,) = host.polls(host.copy_debate(debate)).polls
    assert (copy.question, copy.repeated_by) == ("Which route?", None)
    assert {option.text for option in copy.options} == {*ROUTES, "None of these"}
    assert isinstance(host.results(copy.id).current.count, Hidden)
    host.close_poll(copy.id)
    assert isinstance(host.results(copy.id).current.count, CannotCompute)
