"""The parts that a language's script must fill. Every side has the same parts, so none is favoured."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Evidence:
    text: str
    descriptions: dict[str, str]


@dataclass(frozen=True)
class Crowd:
    """The other people on one side: seven `posts`, each by a name, and the replies that they get."""

    posts: dict[str, str]
    objections: tuple[str, str, str]
    rejoinder: str
    agreement: str
    question: str
    answer: str
    reservation: str


@dataclass(frozen=True)
class Side:
    """`opening` gives a position and a reason for it; `position` and `reason` are words from each."""

    name: str
    speaker: str
    opening: str
    position: str
    reason: str
    evidence: Evidence
    ground: str
    objection: str
    crowd: Crowd


@dataclass(frozen=True)
class Neighbour:
    """Someone on no side. Whatever could make a side look better or worse happens to their claims."""

    speaker: str
    contrast: str
    reworded: str
    branches: tuple[str, str]
    merged: str
    proposal: str
    evidence: Evidence
    hasty_cause: str
    mistaken: str
    distorted_question: str
    question: str


@dataclass(frozen=True)
class Child:
    question: str
    positions: tuple[str, str]
    poll: str


@dataclass(frozen=True)
class Script:
    """`name` marks a person as invented, so that nobody takes them for a real participant."""

    name: str
    host: str
    passer_by: str
    voter: str
    question: str
    briefing: str
    sides: tuple[Side, Side, Side]
    neighbour: Neighbour
    verified_note: str
    unresolved_note: str
    differing_notes: tuple[str, str]
    aside: str
    abuse: str
    why_concealed: str
    left_draft: str
    child: Child
    poll: str
    # Each theme with words that mark its claims.
    themes: dict[str, str]
    opposites: tuple[str, str]
    note: str
