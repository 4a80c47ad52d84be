"""Which value means agree? Exports say 1, but Polis's database, and so some exports, say -1."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from operator import le

from arena.exchange.polis.votes import Count
from arena.exchange.problems import refuse
from arena.messages import _

_SIGNS = (1, -1)
_ENOUGH_LEANINGS = 10
_DECLARATION = re.compile(r"^\W{0,9}vote.convention\b.*", re.MULTILINE | re.IGNORECASE)
_MEANING = re.compile(r"\b(agree|disagree|pass) ?= ?([-+]?\d{1,9})")


def sign_declared(texts: Iterable[str], file: str) -> int | None:
    """By the line `vote-convention,agree=+1;disagree=-1;pass=0`, wherever it stands."""
    lines = [line.lower() for text in texts for line in _DECLARATION.findall(text)]
    meanings = {(answer, int(value)) for line in lines for answer, value in _MEANING.findall(line)}
    fitting = [sign for sign in _SIGNS if meanings <= {("agree", sign), ("disagree", -sign), ("pass", 0)}]
    if lines and len(fitting) != 1:
        problem = _(
            "Its vote-convention does not say that either 1 or -1 means agree. Say which with --agree."
        )
        refuse(file, problem)
    return fitting[0] if lines else None


def sign_shown(counts: Mapping[str, Count], stated: Mapping[str, tuple[int, int]]) -> int | None:
    """`stated` are the agrees and disagrees in comments.csv. None if they do not settle it."""
    pairs = [(count, stated[key]) for key, count in counts.items() if key in stated and any(count.cast[:2])]
    fitting, alone, leaning = Counter[int](), Counter[int](), Counter[int]()
    for count, numbers in pairs:
        exact = [sign for sign in _SIGNS if numbers[::sign] in (count.cast[:2], count.latest[:2])]
        # votes.csv may have been cut short, but it cannot hold more voters than were tallied.
        possible = exact or [sign for sign in _SIGNS if all(map(le, count.latest, numbers[::sign]))]
        fitting.update(possible)
        if len(possible) == 1:
            alone.update(possible)
        if len(set(numbers)) == len(set(count.cast[:2])) == 2:
            leaning[1 if (count.cast[0] > count.cast[1]) == (numbers[0] > numbers[1]) else -1] += 1
    for sign in _SIGNS:
        if alone[sign] > 4 * alone[-sign] and 2 * fitting[sign] > len(pairs):
            return sign
    # Tallies that are out of date fit neither way, but still lean as the votes do.
    for sign in _SIGNS:
        if leaning[sign] >= max(_ENOUGH_LEANINGS, 9 * leaning[-sign]):
            return sign
    return None
