"""Colours as the eye compares them, in OKLab."""

import math
from collections.abc import Sequence

# About the faintest difference that draws the eye. Stripes that only part rows are fainter.
_NOTICEABLE = 0.035
_GREY = 0.06
_TO_CONES = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
_TO_LAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))


def are_alike(one: Sequence[int], other: Sequence[int], *, any_hue: bool, any_chroma: bool) -> bool:
    """With `any_hue`, colour may tell two things apart, but never as green against red."""
    first, second = _lab(one), _lab(other)
    if not any_hue:
        return math.dist(first, second) < _NOTICEABLE
    chromas = [math.hypot(a, b) for _lightness, a, b in (first, second)]
    low, high = sorted(math.degrees(math.atan2(b, a)) for _lightness, a, b in (first, second))
    is_a_signal = min(chromas) > _GREY and 5 < low < 42 and 125 < high < 170
    is_as_strong = any_chroma or math.dist(chromas[:1], chromas[1:]) < _NOTICEABLE
    return abs(first[0] - second[0]) < _NOTICEABLE and is_as_strong and not is_a_signal


def _lab(rgb: Sequence[int]) -> list[float]:
    linear = [part / 3294.6 if part < 11 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in rgb]
    return _times(_TO_LAB, [math.cbrt(cone) for cone in _times(_TO_CONES, linear)])


def _times(matrix: Sequence[Sequence[float]], vector: Sequence[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]
