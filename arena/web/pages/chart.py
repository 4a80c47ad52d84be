"""Where the lines of a poll's chart go in its picture. Every option is drawn on one scale, from zero."""

from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from arena.features.polls.chart import Chart
from arena.features.polls.scaling import scaled

WIDTH, HEIGHT = 440, 200


class Drawing(NamedTuple):
    """`paths` are empty when there is only one point. `ends` puts lines' letters where they finish."""

    letters: list[str]
    paths: list[str]
    ends: list[tuple[int, str]]
    ceiling: int


def drawn(chart: Chart) -> Drawing:
    letters = [ascii_uppercase[n % 26] * (n // 26 + 1) for n in range(len(chart.legend))]
    if len(chart.points) == 1:
        return Drawing(letters, [], [], 1)
    lines = list(zip(*(point.ballots for point in chart.points), strict=True))
    ceiling, corners = scaled([point.x for point in chart.points], lines, WIDTH, HEIGHT)
    paths, ends = [], dict[int, list[str]]()
    for letter, line in zip(letters, corners, strict=True):
        # A count stays level until the next step; a slope would show ballots that nobody cast.
        paths.append("M{} {}".format(*line[0]) + "".join(f"H{x}V{y}" for _before, (x, y) in pairwise(line)))
        ends.setdefault(line[-1][1], []).append(letter)
    return Drawing(letters, paths, [(y, " ".join(together)) for y, together in ends.items()], ceiling)
