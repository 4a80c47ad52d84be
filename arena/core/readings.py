"""Empty is not zero: a reading is measured, or it says why it is not."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Measured:
    numerator: int
    denominator: int

    def __post_init__(self) -> None:
        if not self.denominator:
            raise ValueError("a reading without a denominator is CannotCompute")


@dataclass(frozen=True)
class CannotCompute:
    cannot_compute: str


@dataclass(frozen=True)
class Hidden:
    hidden: str


def reading(numerator: int, denominator: int, if_none: str) -> Measured | CannotCompute:
    return Measured(numerator, denominator) if denominator else CannotCompute(if_none)
