"""W10: hidden results, any one ballot and its time appear nowhere. An open count moves by five voters."""

import re
from datetime import UTC, datetime
from itertools import pairwise

from arena.audit.findings import Examination
from arena.audit.web.client import Client, api, events_until, route_of
from arena.audit.web.comparing import COMPARED, Shown, expect_same, shown
from arena.audit.web.scene import HOUR, Scene, latest_cursor
from arena.messages import N_

# The design's figure, not the product's own constant, which could be lowered.
_STEP = 5
_PAST_THE_HOUR = 37 * 60
_UNIX_TIME = re.compile(r"\b(\d{10})(?:\d{3})?\b")

_NOT_HIDDEN = N_("ballots changed what someone sees who has not voted")
_TOO_FINE = N_("a count moved by fewer than five voters")
_NAMED = N_("a voter is named")
_TIMED = N_("a ballot's time is given")


def secrecy(scene: Scene) -> Examination:
    seen, host, voter = Examination(), scene.person("Olga"), scene.person("Vera")
    midnight = scene.start_a_day()
    sample = scene.sample(host)
    poll, (first, second), everywhere = sample.poll, sample.options, sample.addresses()
    outsiders = {"host": host, "nameless reader": Client(scene.server)}
    for reader in (voter, *outsiders.values()):
        sample.mark_as_read(reader)
    before = {who: shown(reader, everywhere) for who, reader in outsiders.items()}
    moments = [midnight + hours * HOUR + _PAST_THE_HOUR for hours in (1, 2, 3)]

    with host.listening(f"/d/{sample.debate}/live?after={latest_cursor(host, sample.debate)}") as stream:
        scene.server.set_clock(moments[0])
        voter.do("vote", poll=poll, option=first)
        for step, moment in enumerate(moments[:2]):
            scene.server.set_clock(moment)
            # Vera's own ballot is one of the first five.
            *some, last = range(max(step * _STEP - 1, 0), (step + 1) * _STEP - 1)
            watched = everywhere if step else sample.of_the_poll()
            standing = shown(voter, watched)
            for number in (*some, some[0], some[0]):
                scene.cast(poll, (first, second)[number % 2], range(number, number + 1))
                expect_same(seen, standing, shown(voter, sample.of_the_poll()), _TOO_FINE, f"step {step + 1}")
            expect_same(seen, standing, shown(voter, watched), _TOO_FINE, f"step {step + 1}")
            scene.cast(poll, second, range(last, last + 1))
        _reactions_move_in_steps(scene, voter, sample.positions[1], seen)
        open_count = shown(voter, sample.of_the_poll())
        for who, reader in outsiders.items():
            expect_same(seen, before[who], shown(reader, everywhere), _NOT_HIDDEN, who)
        scene.server.set_clock(moments[2])
        scene.cast(poll, first, range(9, 11))

        scene.server.set_clock(midnight + 5 * HOUR)
        host.do("close_poll", poll=poll)
        events = events_until(stream, latest_cursor(host, sample.debate))
    only_the_closing = len(events) == 1 and not any(option in events[0] for option in sample.options)
    seen.expect(N_("events"), only_the_closing, _NOT_HIDDEN, f"/d/*/live: {events}")

    chart = host.view("chart", poll=poll)
    if chart["axis"] != "time":
        raise LookupError("the chart has no time axis")
    cast = [0, *(sum(point["ballots"]) for point in chart["points"])]
    in_steps = all(more not in range(fewer + 1, fewer + _STEP) for fewer, more in pairwise(cast))
    seen.expect(COMPARED, in_steps, _TOO_FINE, f"/api/v1/chart: {cast}")
    voters = [scene.person(f"voter{number}", is_a_program=True) for number in range(11)]
    marks = {mark for each in voters for mark in (each.name, each.view("account")["id"])}
    for replies in (open_count, shown(host, everywhere)):
        _nobody_and_no_time(replies, marks, moments, seen)
    return seen


def _reactions_move_in_steps(scene: Scene, voter: Client, claim: str, seen: Examination) -> None:
    addresses = [f"/c/{claim}", api("reactions", claim=claim)]
    voter.do("react", claim=claim, answer="pass")
    for voters in (range(_STEP - 1), range(_STEP - 1, 2 * _STEP - 1)):
        standing = shown(voter, addresses)
        for number in voters[:-1]:
            scene.react(claim, ("agree", "disagree")[number % 2], range(number, number + 1))
            expect_same(seen, standing, shown(voter, addresses), _TOO_FINE, "reactions")
        scene.react(claim, "agree", voters[-1:])
        if shown(voter, addresses) == standing:
            raise LookupError("five reactions changed nothing")


def _nobody_and_no_time(replies: Shown, voters: set[str], moments: list[int], seen: Examination) -> None:
    """These voters did nothing else, and nothing else happened in those minutes."""
    minutes = [datetime.fromtimestamp(moment, UTC).strftime("%Y-%m-%d %H:%M") for moment in moments]
    for address, body in replies.items():
        seen.expect(COMPARED, not any(mark in body for mark in voters), _NAMED, route_of(address))
        written = any(minute in body.replace("T", " ") for minute in minutes)
        counted = any(int(at) // 60 * 60 in moments for at in _UNIX_TIME.findall(body))
        seen.expect(COMPARED, not (written or counted), _TIMED, route_of(address))
