"""A reader without the database watches every view, and tries to read a ballot off it."""

import pytest

from arena.core.readings import Hidden
from tests.helpers import ballots, cast, every_view, say, vote_for


@pytest.fixture
def poll(host, debate):
    return host.open_poll(debate, "Which?", ["Yes", "No"])


@pytest.fixture
def watcher(arena, poll):
    watching = arena.participant("Hana", holds_database=False)
    vote_for(watching, poll, "Yes")
    return watching


def test_nothing_at_all_changes_until_five_more_people_have_voted(arena, ann, debate, poll, watcher):
    for text in ("Buses are late", "Trams are late"):
        say(ann, debate, text)

    def watch():
        return every_view(watcher), watcher.outline(debate, limit=1).next

    last, changed_at = watch(), []
    for voters in range(2, 17):
        cast(arena, poll, ["Yes" if voters % 3 else "No"], first=voters)
        if watch() != last:
            changed_at.append(voters)
        last = watch()
    assert changed_at == [5, 10, 15]
    count = watcher.results(poll).current.count
    assert (count.in_steps, ballots(count.options)) == (True, {"Yes": 10, "No": 5, "None of these": 0})


def test_voting_again_and_again_does_not_flush_out_another_ballot(arena, poll, watcher):
    cast(arena, poll, ["Yes", "No", "Yes", "No"])
    before = every_view(watcher)
    cast(arena, poll, ["No"], first=4)
    for text in ["No", "Yes"] * 5:
        vote_for(watcher, poll, text)
    assert every_view(watcher) == before


def test_a_changed_ballot_waits_for_its_step_too(arena, poll, watcher):
    cast(arena, poll, ["Yes"] * 4)
    cast(arena, poll, ["No"] * 4)
    assert ballots(watcher.results(poll).current.count.options)["No"] == 0
    cast(arena, poll, ["No"], first=4)
    assert ballots(watcher.results(poll).current.count.options) == {"Yes": 1, "No": 5, "None of these": 0}


def test_rewording_does_not_release_the_held_back_ballots(arena, poll, watcher):
    cast(arena, poll, ["No"])
    watcher.reword_poll(poll, "Which, truly?")
    assert isinstance(watcher.results(poll).earlier_wordings[0].count, Hidden)


def test_no_view_names_a_voter_even_to_who_holds_the_database(arena, host, poll):
    cast(arena, poll, ["Yes", "No"] * 3)
    host.close_poll(poll)
    assert '"voters": 6' in every_view(host)
    assert "Voter" not in every_view(host)


def test_who_holds_the_database_sees_exact_counts_unless_they_ask_for_steps(arena, host, poll, watcher):
    cast(arena, poll, ["No"] * 6)
    assert host.results(poll).current.count.voters == 7
    assert host.results(poll, in_steps=True) == watcher.results(poll, in_steps=False)
    assert watcher.results(poll).current.count.voters == 5


def test_a_chart_gives_no_ballots_own_time(arena, host, poll):
    for number in range(10):
        host.store.clock = lambda number=number: 1_900_000_123_456 + number * 1_234_567
        cast(arena, poll, ["Yes"], first=number)
    chart = arena.participant("Voter 0", holds_database=False).chart(poll)
    assert chart.axis == "time"
    assert [point.x % 3600 for point in chart.points] == [0, 0]


def test_a_closed_chart_and_its_result_do_not_differ_by_the_last_ballot(arena, host, poll, watcher):
    cast(arena, poll, ["Yes"] * 9 + ["No"])
    host.close_poll(poll)
    chart = watcher.chart(poll)
    assert chart.legend == watcher.results(poll).current.count.options
    assert [sum(point.ballots) for point in chart.points] == [5, 11]
