"""Timing several sides in turn, so that a busy machine slows them all alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import median, quantiles
from time import perf_counter


@dataclass(frozen=True)
class Ratio:
    """One ratio a round. Its median must be at least the `target`, or at most. No rounds is no result."""

    name: str
    rounds: Sequence[float]
    target: float
    at_least: bool
    detail: str

    @property
    def met(self) -> bool:
        if not self.rounds:
            return False
        found = median(self.rounds)
        return found >= self.target if self.at_least else found <= self.target

    def __str__(self) -> str:
        target = f"target {'at least' if self.at_least else 'at most'} {self.target:g}x"
        if not self.rounds:
            return f"{self.name}: {target}: NOT MEASURED\n    {self.detail}"
        found = f"{median(self.rounds):.2f}x"
        if len(self.rounds) > 1:
            low, _middle, high = quantiles(self.rounds, method="inclusive")
            found += f" (quartiles {low:.2f} to {high:.2f})"
        return f"{self.name}: {found}, {target}: {'met' if self.met else 'MISSED'}\n    {self.detail}"


def interleaved(sides: Sequence[Callable[[], object]], rounds: int) -> list[list[float]]:
    """Each side's seconds in each round, after one untimed round. The sides take turns to go first."""
    for side in sides:
        side()
    seconds: list[list[float]] = [[] for _ in sides]
    for round_ in range(rounds):
        for place in range(len(sides)):
            index = (round_ + place) % len(sides)
            start = perf_counter()
            sides[index]()
            seconds[index].append(perf_counter() - start)
    return seconds


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[ceil(len(values) * percent / 100) - 1]


def divided(numerators: Sequence[float], denominators: Sequence[float]) -> list[float]:
    return [above / below for above, below in zip(numerators, denominators, strict=True)]
