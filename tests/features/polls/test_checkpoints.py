"""Counts that start from a checkpoint, against a plain replay of every ballot in the store."""

import json
from collections import Counter
from random import Random

import pytest

from arena.features.polls import replay, voting
from arena.features.polls.counting import exact_tally, moments, stepped_tally
from tests.databases import raw
from tests.helpers import say

MOST_POINTS = 7


@pytest.fixture(autouse=True)
def small_figures(monkeypatch):
    monkeypatch.setattr(replay, "_MOST_POINTS", MOST_POINTS)
    monkeypatch.setattr(replay, "_WORTH_KEEPING", 6)
    monkeypatch.setattr("arena.scaffold.ballots._AT_ONCE", 9)


def plain_replay(db, wording, closed):
    rows = raw(db, f"SELECT agent, value, at, data FROM entries WHERE page = '{wording}' ORDER BY seq")
    step_ends, voters = [], set()
    for cast, row in enumerate(rows, 1):
        voters.add(row[0])
        if len(voters) == 5:
            step_ends.append(cast)
            voters = set()

    def count(cast):
        latest = {agent: (value, json.loads(data)) for agent, value, _at, data in rows[:cast]}.values()
        return (
            Counter(value for value, _data in latest),
            len({data["arguments"] for _value, data in latest}),
            sum(data["results_visible"] for _value, data in latest),
            sum(data["voted_before"] for _value, data in latest),
        )

    def course(casts):
        spaced = casts
        while len(spaced) > MOST_POINTS:
            spaced = spaced[::2]
        return [(n, max(row[2] for row in rows[:n]), count(n)[0]) for n in sorted({*spaced, *casts[-1:]})]

    in_steps = [*step_ends[:-1], len(rows)] if closed and step_ends else step_ends
    return (
        count(len(rows)),
        count(max(step_ends, default=0)),
        course(range(1, len(rows) + 1)),
        course(in_steps),
    )


def counted(arena, poll, wording, closed):
    def figures(tally):
        return tally.ballots, tally.versions, tally.results_visible, tally.voted_before

    def course(tx, step):
        return [(m.cast, m.at, m.tally.ballots) for m in moments(tx, poll, wording, step, closed=closed)]

    ways = (
        lambda tx: figures(exact_tally(tx, poll, wording)),
        lambda tx: figures(stepped_tally(tx, poll, wording)),
        lambda tx: course(tx, 1),
        lambda tx: course(tx, 5),
    )
    return tuple(map(arena.participant("Reader").store.read, ways))


@pytest.mark.parametrize(("seed", "people"), [(1, 6), (2, 12), (3, 60)])
def test_checkpoints_agree_with_a_full_replay(arena, db, host, debate, seed, people):
    dice = Random(seed)
    host.store.clock = lambda: dice.randrange(10**9)
    poll = host.open_poll(debate, "Which?", ["Bus", "Tram", "Ferry"])
    shown = host.poll(poll)
    wordings = [shown.revision]

    def compare(closed=False):
        for wording in wordings:
            assert counted(arena, poll, wording, closed) == plain_replay(db, wording, closed)

    for turn in range(260):
        voter = arena.participant(f"Voter {dice.randrange(people)}", holds_database=False)
        voter.vote(poll, dice.choice(shown.options).id)
        if dice.random() < 0.08:
            say(host, debate, "Another argument")
        if dice.random() < 0.12:
            compare()
        if turn == 90:
            wordings.append(host.reword_poll(poll, "Which one?"))
            shown = host.poll(poll)
    host.close_poll(poll)
    voter.vote(poll, shown.options[0].id)
    compare(closed=True)
    assert {page for (page,) in raw(db, "SELECT page FROM checkpoints")} == set(wordings)

    raw(db, "UPDATE checkpoints SET data = replace(data, '\"place\":[', '\"place\":[1')")
    with pytest.raises(AssertionError):
        compare(closed=True)
    replay.rebuild_checkpoints(host.store)
    assert {page for (page,) in raw(db, "SELECT page FROM checkpoints")} == set(wordings)
    compare(closed=True)


def test_voters_move_the_checkpoint_on_when_nobody_reads_and_it_names_none(
    arena, db, host, debate, monkeypatch
):
    monkeypatch.setattr(voting, "_BALLOTS_BETWEEN_CHECKPOINTS", 20)
    poll = host.open_poll(debate, "Which?", ["Bus", "Tram"])
    option = host.poll(poll).options[0].id
    for number in range(65):
        arena.participant(f"Voter {number}").vote(poll, option)
    kept = dict(raw(db, "SELECT part, data FROM checkpoints"))
    assert json.loads(kept[""])["ballots"][option] > 40
    assert not [agent for (agent,) in raw(db, "SELECT id FROM agents") if agent in repr(kept)]
