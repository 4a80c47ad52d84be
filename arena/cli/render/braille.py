"""Lines drawn in Unicode Braille: each cell is two dots wide and four high."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from arena.features.polls.scaling import Dot, scaled

_BLANK = 0x2800
# The bit of each dot, by row and then column.
_DOT_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))


class Cell(NamedTuple):
    """`lines` are the lines that pass through it. Where they overlap, none is drawn over another."""

    char: str
    lines: frozenset[int]


class Plot(NamedTuple):
    """`last_rows` has the row in which each line ends."""

    rows: list[list[Cell]]
    ceiling: int
    last_rows: list[int]


def plot(xs: Sequence[int], lines: Sequence[Sequence[int]], columns: int, rows: int) -> Plot:
    """Every line on one scale, from zero to the highest value. Needs two or more different `xs`."""
    ceiling, outlines = scaled(xs, lines, 2 * columns - 1, 4 * rows - 1)
    bits = [[0] * columns for _row in range(rows)]
    passing: list[list[set[int]]] = [[set() for _column in range(columns)] for _row in range(rows)]
    last_rows = []
    for number, corners in enumerate(outlines):
        last_rows.append(corners[-1][1] // 4)
        for start, end in pairwise(corners):
            for x, y in _stair(start, end):
                bits[y // 4][x // 2] |= _DOT_BITS[y % 4][x % 2]
                passing[y // 4][x // 2].add(number)
    cells = [
        [Cell(chr(_BLANK + bits[row][column]), frozenset(passing[row][column])) for column in range(columns)]
        for row in range(rows)
    ]
    return Plot(cells, ceiling, last_rows)


def _stair(start: Dot, end: Dot) -> Iterator[Dot]:
    """A count stays level until the next ballot; a slope would show ballots that nobody cast."""
    yield from ((x, start[1]) for x in range(start[0], end[0] + 1))
    low, high = sorted((start[1], end[1]))
    yield from ((end[0], y) for y in range(low, high + 1))
