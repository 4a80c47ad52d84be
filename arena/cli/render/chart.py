"""The Braille chart of ballots over time."""

from itertools import accumulate
from string import ascii_uppercase

from arena.cli.console.screen import FAINT, Screen
from arena.cli.console.terminal import width
from arena.cli.render.braille import Cell, plot
from arena.cli.render.common import Renderers
from arena.cli.render.polls import ballots
from arena.features.polls.chart import TIME, Chart
from arena.messages import _

_ROWS = 10
_WIDEST = 60
_NARROWEST = 10
_MARGINS = 16
# Of like strength, and no red or green to suggest wrong and right. Dealt out in the reader's fair order.
_COLOURS = ("38;5;33", "38;5;166", "38;5;135", "38;5;31", "38;5;169", "38;5;136")


def _show_chart(chart: Chart, screen: Screen) -> None:
    letters = [_letter(index) for index in range(len(chart.legend))]
    if len(chart.points) > 1:
        _draw(chart, letters, screen)
    for note in chart.notes:
        screen.line(note)
    screen.line()
    screen.table(
        [
            (f"{letter}  {ballots(option.ballots)}", option.text)
            for letter, option in zip(letters, chart.legend, strict=True)
        ]
    )
    if len(chart.points) > 1:
        screen.line(_("Lines that overlap merge, so go by the numbers."), FAINT)


def _draw(chart: Chart, letters: list[str], screen: Screen) -> None:
    lines = list(zip(*(point.ballots for point in chart.points), strict=True))
    columns = max(_NARROWEST, min(_WIDEST, (screen.columns or 80) - _MARGINS))
    drawn = plot([point.x for point in chart.points], lines, columns, _ROWS)
    margin = len(str(drawn.ceiling))
    scale = {0: str(drawn.ceiling), _ROWS - 1: "0"}
    for number, row in enumerate(drawn.rows):
        ending_here = [line for line, end in enumerate(drawn.last_rows) if end == number]
        named = _those_that_fit(ending_here, letters, _MARGINS - margin - len(" │ …"))
        screen.parts(
            [
                (f"{scale.get(number, ''):>{margin}} │", FAINT),
                *((cell.char, _colour(cell)) for cell in row),
                *((f" {letters[line]}", _COLOURS[line % len(_COLOURS)]) for line in named),
                (" …" if named != ending_here else "", FAINT),
            ]
        )
    first, last = chart.points[0].label, chart.points[-1].label
    screen.parts([(" " * margin + " └" + "─" * columns, FAINT)])
    with screen.indented(margin + 2):
        if (gap := columns - width(first + last)) > 0:
            screen.parts([(first + " " * gap + last, FAINT)])
        else:
            screen.parts([(first, FAINT)])
            screen.parts([(last.rjust(columns), FAINT)])
        screen.line(_("time (UTC)") if chart.axis == TIME else _("ballot number"), FAINT)


def _those_that_fit(lines: list[int], letters: list[str], cells: int) -> list[int]:
    used = accumulate(1 + len(letters[line]) for line in lines)
    return [line for line, so_far in zip(lines, used, strict=True) if so_far <= cells]


def _colour(cell: Cell) -> str:
    """A cell that lines share belongs to none of them."""
    return _COLOURS[min(cell.lines) % len(_COLOURS)] if len(cell.lines) == 1 else ""


def _letter(index: int) -> str:
    lap, place = divmod(index, len(ascii_uppercase))
    return ascii_uppercase[place] * (lap + 1)


RENDERERS: Renderers = {Chart: _show_chart}
