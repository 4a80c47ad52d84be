"""How other tools' ratings are spelled, so that they can be left out and listed. No value is ever read."""

import re

from arena.messages import N_

LEFT_OUT = N_("Scores and ratings of claims: {n:,}")

_NAME = "(?:impact|veracity|relevance|ratings?|scores?|votes?|weight|confidence|probability|strength)"
_ONE = rf"{_NAME}\s?[:=]?\s?[0-9][0-9.,/% ]{{0,20}}+"
_SEVERAL = rf"{_ONE}(?>(?:[;|]?\s?{_ONE}){{0,5}})"

FIELD = re.compile(_NAME)
# A line of its own, or brackets at either end of a line.
IN_A_LINE = re.compile(
    rf"^(?=\w++\s?[:=]){_SEVERAL}$|^[(\[]{_SEVERAL}[)\]]\s?|\s?[(\[]{_SEVERAL}[)\]]$", re.I
)
