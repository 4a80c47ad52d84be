"""What the secretary returns: spans and kinds. Offsets count code points, end exclusive."""

from dataclasses import dataclass
from typing import Literal

Span = tuple[int, int]
ClaimKind = Literal["claim", "question", "evidence", "mechanism", "assumption", "counterexample", "challenge"]
LinkKind = Literal["cause", "contrast"]
CutReason = Literal["sentence", "line", "semicolon", "cause", "contrast", "addition", "learned", "limit"]


@dataclass(frozen=True)
class Piece:
    """A verbatim slice that someone could dispute, with the kind that its wording suggests."""

    span: Span
    kind: ClaimKind


@dataclass(frozen=True)
class Cut:
    """Why two neighbouring pieces were parted, and the marks or words that showed it."""

    reason: CutReason
    cue: Span


@dataclass(frozen=True)
class Link:
    """A cause runs from the reason to the result; a contrast from the reservation to what it limits."""

    source: int
    target: int
    kind: LinkKind
    cues: tuple[Span, ...]


@dataclass(frozen=True)
class Split:
    """Pieces in text order. `cuts[i]` parts `pieces[i]` from `pieces[i + 1]`; links index `pieces`."""

    pieces: tuple[Piece, ...]
    cuts: tuple[Cut, ...]
    links: tuple[Link, ...]
