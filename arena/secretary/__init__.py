"""The secretary: text in, spans out. It sees no author, side, time or vote, and judges nothing."""

from arena.secretary.findings import ClaimKind, Cut, CutReason, Link, LinkKind, Piece, Span, Split
from arena.secretary.kinds import propose_kind
from arena.secretary.splitting.splitter import split

VERSION = "learned-1"

__all__ = [
    "VERSION",
    "ClaimKind",
    "Cut",
    "CutReason",
    "Link",
    "LinkKind",
    "Piece",
    "Span",
    "Split",
    "propose_kind",
    "split",
]
