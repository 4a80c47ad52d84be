import pytest

from arena import Arena
from arena.cli.render.braille import plot
from arena.core.readings import CannotCompute
from tests.helpers import ballots, cast, vote_for

START = 1_900_000_000


@pytest.fixture
def poll(host, debate):
    return host.open_poll(debate, "Which?", ["Yes", "No"])


def chart_of(arena, host, poll, seconds):
    for number, second in enumerate(seconds):
        host.store.clock = lambda second=second: (START + second) * 1000
        cast(arena, poll, ["No" if number % 2 else "Yes"], first=number)
    host.close_poll(poll)
    return host.chart(poll)


@pytest.mark.parametrize("holds_database", [True, False])
def test_no_ballots_draw_no_chart(holds_database, arena, host, poll):
    host.close_poll(poll)
    assert isinstance(arena.participant("Ann", holds_database=holds_database).chart(poll), CannotCompute)


def test_one_point_says_why_it_has_no_line(arena, host, poll):
    chart = chart_of(arena, host, poll, [0])
    assert len(chart.points) == 1
    assert "no line is drawn" in chart.notes[0]


def test_the_legend_carries_the_numbers_of_lines_that_overlap(arena, host, poll):
    chart = chart_of(arena, host, poll, [0, 10, 20, 30])
    assert ballots(chart.legend) == {"Yes": 2, "No": 2, "None of these": 0}
    assert chart.points[-1].ballots == [option.ballots for option in chart.legend]
    assert (chart.axis, [point.x - START for point in chart.points], chart.notes) == (
        "time",
        [0, 10, 20, 30],
        [],
    )


def test_ballots_that_share_one_time_are_charted_by_number(arena, host, poll):
    chart = chart_of(arena, host, poll, [0, 0, 0])
    assert (chart.axis, [point.x for point in chart.points]) == ("ballot_number", [1, 2, 3])
    assert "axis is ballot number" in chart.notes[0]


def test_a_clock_set_back_does_not_run_the_line_backwards(arena, host, poll):
    assert [point.x - START for point in chart_of(arena, host, poll, [0, 50, 20, 60]).points] == [
        0,
        50,
        50,
        60,
    ]


def test_a_long_poll_is_thinned_but_keeps_both_ends():
    with Arena(":memory:") as arena:
        host = arena.participant("Hana")
        poll = host.open_poll(host.ask("Buses?"), "Which?", ["Yes", "No"])
        cast(arena, poll, ["Yes"] * 1_101)
        vote_for(host, poll, "No")
        points = host.chart(poll).points
    assert 256 <= len(points) <= 513
    assert (sum(points[0].ballots), sum(points[-1].ballots)) == (1, 1_102)


def test_braille_draws_a_count_as_a_stair_and_lets_lines_share_a_cell():
    assert ["".join(cell.char for cell in row) for row in plot([0, 1], [[0, 3]], 2, 1).rows] == ["⣀⣸"]
    assert [cell.lines for cell in plot([0, 1], [[1, 1], [1, 1]], 2, 1).rows[0]] == [{0, 1}, {0, 1}]
