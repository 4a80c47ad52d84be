"""Which value means agree? Exports say 1, but Polis's database, and so some exports, say -1."""

from collections import Counter
from collections.abc import Mapping

from arena.exchange.polis.votes import Count

_SIGNS = (1, -1)
_ENOUGH_LEANINGS = 10


def sign_shown(counts: Mapping[str, Count], stated: Mapping[str, tuple[int, int]]) -> int | None:
    """`stated` are the agrees and disagrees in comments.csv. None if they do not settle it."""
    pairs = [(count, stated[key]) for key, count in counts.items() if key in stated and any(count.cast[:2])]
    fitting: Counter[int] = Counter()
    alone: Counter[int] = Counter()
    leaning: Counter[int] = Counter()
    for count, numbers in pairs:
        exact = [sign for sign in _SIGNS if numbers[::sign] in (count.cast[:2], count.latest[:2])]
        # votes.csv may have been cut short, but it cannot hold more voters than were tallied.
        possible = exact or [sign for sign in _SIGNS if _within(count.latest, numbers[::sign])]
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


def _within(found: tuple[int, ...], bounds: tuple[int, ...]) -> bool:
    return found[0] <= bounds[0] and found[1] <= bounds[1]
