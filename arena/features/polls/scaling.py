"""Fitting counts into a picture, for the terminal's chart and the web's alike."""

from collections.abc import Sequence

Dot = tuple[int, int]


def scaled(
    xs: Sequence[int], lines: Sequence[Sequence[int]], across: int, down: int
) -> tuple[int, list[list[Dot]]]:
    """The highest value, and each line's corners, all on one scale from zero. Needs two different `xs`."""
    ceiling = max(1, *(max(line) for line in lines))
    columns = [round(across * (x - xs[0]) / (xs[-1] - xs[0])) for x in xs]
    return ceiling, [
        [(x, down - round(down * y / ceiling)) for x, y in zip(columns, line, strict=True)] for line in lines
    ]
