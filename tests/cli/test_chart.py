"""The Braille chart, as it is printed."""

import io
import re

import pytest

from arena.cli.console.screen import Screen
from arena.cli.console.terminal import width
from arena.cli.render import render
from arena.features.polls.chart import TIME, Chart, Point
from arena.features.polls.views import OptionCount
from tests.cli.running import inside

BRAILLE = re.compile("[\u2800-\u28ff]+")


@pytest.fixture
def poll(host, debate):
    return host.open_poll(debate, "When?", ["Friday", "周日"])


def vote(person, poll, text):
    person.vote(poll, next(option.id for option in person.poll(poll).options if option.text == text))


def drawn(*counts):
    points = [Point(x, f"2026-01-01T10:00:0{x}Z", list(ballots)) for x, ballots in enumerate(counts)]
    legend = [
        OptionCount(f"o{index}", f"Option {index}", ballots) for index, ballots in enumerate(counts[-1])
    ]
    stream = io.StringIO()
    render(Chart(TIME, points, legend, []), Screen(stream))
    return stream.getvalue().splitlines()


def test_one_point_draws_no_line_and_says_why(ann, poll):
    vote(ann, poll, "周日")
    chart = inside("chart", poll).out
    assert not BRAILLE.search(chart)
    assert "only one point" in chart
    assert "1 ballot   周日" in chart
    assert "overlap" not in chart


def test_the_legend_carries_every_number(ann, bob, host, poll):
    for person, text in ((ann, "周日"), (bob, "Friday"), (host, "Friday")):
        vote(person, poll, text)
    chart = inside("chart", poll).out
    assert len(BRAILLE.findall(chart)) == 10
    assert set(re.findall(r"^[ABC]  (\d) ballots? +(.*)", chart, re.MULTILINE)) == {
        ("2", "Friday"),
        ("1", "周日"),
        ("0", "None of these"),
    }


def test_no_chart_before_voting_or_without_ballots(bob, host, debate, poll):
    vote(bob, poll, "Friday")
    empty = host.close_poll(host.open_poll(debate, "Where?", ["Here", "There"]))
    assert inside("chart", poll).out == inside("results", poll, "--json").json["hidden"] + "\n"
    assert inside("chart", empty).out.startswith("Cannot compute: ")


def test_each_line_ends_at_its_count_beside_its_letter():
    top, *_between, bottom = drawn([4, 0], [4, 0])[:10]
    assert (top, bottom) == (f"4 │{'⠉' * 60} A", f"0 │{'⣀' * 60} B")


@pytest.mark.parametrize("columns", [40, 100])
def test_many_options_fit_the_terminal(monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    lines = drawn([1] + [0] * 100, [1200] + [0] * 100)
    assert max(map(width, lines)) <= columns
    assert lines[9].endswith(" …")
    assert len({line.split()[0] for line in lines if "Option" in line}) == 101
    assert re.findall(r"10:00:0\dZ", "".join(lines)) == ["10:00:00Z", "10:00:01Z"]
