"""How surprising a count is, if the draw behind it was fair."""

from functools import cache
from math import comb


@cache
def surprise(hits: int, draws: int, one_in: int) -> float:
    """The chance of a count at least this far to one side, when each draw hits one time in `one_in`."""
    ways = [comb(draws, some) * (one_in - 1) ** (draws - some) for some in range(draws + 1)]
    return float(min(sum(ways[: hits + 1]), sum(ways[hits:])) / one_in**draws)
