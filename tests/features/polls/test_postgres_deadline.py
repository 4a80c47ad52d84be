"""On SQLite a reader who must close a poll waits for the voter. Here they overlap."""

from concurrent.futures import ThreadPoolExecutor

from arena.scaffold import Writer
from tests.features.polls.clock import hour
from tests.helpers import option_named, vote_for


def test_a_ballot_in_flight_while_the_result_is_first_read_is_told_it_was_late(
    host, ann, bob, debate, clock, monkeypatch
):
    poll = host.open_poll(debate, "Which?", ["Yes", "No"], closes_at=hour(2))
    vote_for(ann, poll, "Yes")
    option, add_entry, shown = option_named(bob, poll, "No"), Writer.add_entry, []

    def overtaken(*args, **kwargs):
        if not shown:
            clock.go_to(2)
            with ThreadPoolExecutor() as reader:
                shown.append(reader.submit(host.results, poll).result())
        return add_entry(*args, **kwargs)

    monkeypatch.setattr(Writer, "add_entry", overtaken)
    assert bob.vote(poll, option).late
    assert shown[0].current.count.voters == 1
    assert host.results(poll) == shown[0]
