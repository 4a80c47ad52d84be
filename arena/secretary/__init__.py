"""The secretary: text in, spans out. It sees no author, side, time or vote, and judges nothing."""

from arena.secretary.concessions import heads_a_concession, introduces_speaker, opens_by_conceding
from arena.secretary.findings import ClaimKind, Cut, CutReason, Link, LinkKind, Piece, Span, Split
from arena.secretary.kinds import propose_kind
from arena.secretary.splitting.splitter import MOST_PIECES, split

VERSION = "learned-6"

__all__ = [
    "MOST_PIECES",
    "VERSION",
    "ClaimKind",
    "Cut",
    "CutReason",
    "Link",
    "LinkKind",
    "Piece",
    "Span",
    "Split",
    "heads_a_concession",
    "introduces_speaker",
    "opens_by_conceding",
    "propose_kind",
    "split",
]
