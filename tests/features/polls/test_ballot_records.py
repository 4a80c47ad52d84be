"""What a ballot records, and what a poll, its results and its chart say about themselves."""

from itertools import pairwise

import pytest

from arena import Arena
from arena.core.context import Visitor
from arena.core.readings import CannotCompute, Hidden
from arena.errors import InvalidInput, NotFound
from arena.features.hosting.invitations import make_join_code
from arena.features.hosting.settings import set_visibility
from arena.features.polls.views import polls
from arena.features.polls.voting import LATE, vote
from tests.helpers import ballots, cast, contents, ids, option_named, refused, reword, say, vote_for


@pytest.fixture
def poll(host, debate):
    return host.open_poll(debate, "Which?", ["Yes", "No"])


@pytest.fixture
def watcher(arena):
    return arena.participant("Voter 0", holds_database=False)


def test_someone_who_may_not_read_a_poll_cannot_vote_in_it(db, host, bob, debate, poll):
    bob.ask("Elsewhere?")
    outsider = Visitor(bob.store, "Bob", "en", bob.store.read(lambda tx: tx.agent_named("Bob")))
    option = option_named(host, poll, "Yes")
    assert vote(outsider, poll, option).counted
    set_visibility(host, debate, "private")
    with refused(db, NotFound, "made this debate private"):
        vote(outsider, poll, option)


def test_only_an_option_takes_a_ballot(db, host, poll):
    notice = host.conceal(poll, "Abuse")
    with refused(db, NotFound, "has no option"):
        host.vote(poll, notice)


def test_a_poll_or_debate_that_does_not_exist_is_not_taken_for_an_empty_one(host, debate, poll):
    assert ids(polls(host, debate).polls) == [poll]
    with pytest.raises(NotFound):
        polls(host, poll)
    with pytest.raises(NotFound):
        host.chart(debate)


def test_a_late_ballot_on_an_old_wording_is_recorded_as_late_and_as_having_seen_results(host, ann, poll):
    stale = option_named(ann, poll, "Yes")
    host.reword_poll(poll, "Which, truly?")
    host.close_poll(poll)
    assert ann.vote(poll, stale).late
    ((option, conditions, _times),) = host.store.read(lambda tx: tx.latest_entries(poll, LATE))
    assert (option, conditions["results_visible"], conditions["voted_before"]) == (stale, True, False)


@pytest.mark.parametrize(("visibility", "sampling"), [("link", "self_selected"), ("private", "invited")])
def test_ballots_record_how_voters_really_came(visibility, sampling, host, debate):
    set_visibility(host, debate, visibility)
    poll = host.open_poll(debate, "Which?", ["Yes", "No"])
    vote_for(host, poll, "Yes")
    assert host.results(poll).current.count.conditions.sampling.replace("-", "_") == sampling


def test_one_ballot_each_is_claimed_only_while_everyone_came_by_their_own_invitation(host, debate):
    host.store.clock = lambda: 1_900_000_000_000
    opened_by_link = host.open_poll(debate, "Which?", ["Yes", "No"])
    set_visibility(host, debate, "private")
    opened_in_private = host.open_poll(debate, "When?", ["Now", "Later"])
    assert not host.poll(opened_by_link).one_ballot_each
    assert host.poll(opened_in_private).one_ballot_each
    make_join_code(host, debate)
    assert not host.poll(opened_in_private).one_ballot_each


def test_a_count_starts_again_only_for_new_words_or_options(db, host, poll):
    with refused(db, InvalidInput, "already the wording"):
        host.reword_poll(poll, "Which?")
    revision = host.reword_poll(poll, "Which?", ["Now", "Later"])
    assert host.poll(poll).revision == revision
    assert {option.text for option in host.poll(poll).options} == {"Now", "Later", "None of these"}


def test_every_earlier_wording_keeps_its_ballots(host, debate, poll):
    for text, question in (("Yes", "Which, truly?"), ("No", "Which, at last?")):
        vote_for(host, poll, text)
        host.reword_poll(poll, question)
    earlier = host.results(poll).earlier_wordings
    assert [(each.question, ballots(each.count.options)["Yes"]) for each in earlier] == [
        ("Which?", 1),
        ("Which, truly?", 0),
    ]
    assert host.history(poll).heads == [host.poll(poll).revision]


def test_a_restart_is_in_the_public_record_and_a_second_close_is_not(db, host, debate, poll):
    host.reword_question(debate, "Night trams?")
    assert "poll_restarted" in [event.action for event in host.feed(debate).events]
    host.close_poll(poll)
    before = contents(db)
    host.close_poll(poll)
    assert contents(db) == before


def test_a_position_no_longer_held_cannot_be_an_option(db, host, ann, debate):
    position = say(ann, debate, "Run them", position=True)
    ann.withdraw(position)
    with refused(db, InvalidInput, "not offered"):
        host.open_poll(debate, "Which?", [position, "Wait"])


def test_options_are_marked_only_as_what_they_are(host, ann, debate):
    kept, changed = (say(ann, debate, text, position=True) for text in ("Run them", "Ban cars"))
    poll = host.open_poll(debate, "Which?", [kept, changed, "Wait"])
    reword(ann, changed, "Tax cars")
    assert {each.text: (each.on_earlier_wording, each.none_of_these) for each in host.poll(poll).options} == {
        "Run them": (False, False),
        "Ban cars": (True, False),
        "Wait": (False, False),
        "None of these": (False, True),
    }


def test_conditions_are_those_of_the_ballots_that_still_count(arena, ann, debate, poll, watcher):
    cast(arena, poll, ["Yes"] * 5)
    say(ann, debate, "A new argument")
    cast(arena, poll, ["No"] * 5)
    assert watcher.results(poll).current.count.conditions.argument_versions == 1


def test_public_preference_is_the_polls_own_result(ann, debate, poll):
    vote_for(ann, poll, "Yes")
    (preference,) = ann.quantities(debate).public_preference.polls
    assert preference.results == ann.results(poll)


def test_a_chart_that_is_held_back_does_not_say_that_nobody_voted(arena, host, poll, watcher):
    cast(arena, poll, ["Yes"])
    assert isinstance(watcher.chart(poll), Hidden)
    host.close_poll(poll)
    assert isinstance(watcher.chart(poll), Hidden)
    empty = host.open_poll(host.poll(poll).debate, "When?", ["Now", "Later"])
    host.close_poll(empty)
    assert isinstance(watcher.chart(empty), CannotCompute)


def test_a_chart_in_steps_says_so_and_whether_ballots_may_be_missing(arena, host, poll, watcher):
    cast(arena, poll, ["Yes"] * 6)
    assert "The latest few ballots may not be in it." in watcher.chart(poll).notes[-1]
    host.close_poll(poll)
    assert "5 or more voters at a time" in watcher.chart(poll).notes[-1]


def test_a_long_chart_is_thinned_evenly():
    with Arena(":memory:") as arena:
        host = arena.participant("Hana")
        poll = host.open_poll(host.ask("Buses?"), "Which?", ["Yes", "No"])
        option = option_named(host, poll, "Yes")
        for number in range(601):
            arena.participant(f"Voter {number}").vote(poll, option)
        host.close_poll(poll)
        counts = [sum(point.ballots) for point in host.chart(poll).points]
    assert {later - earlier for earlier, later in pairwise(counts)} == {2}
