"""Propose a kind of claim from its wording."""

from .findings import ClaimKind


def propose_kind(text: str) -> ClaimKind:
    return "question" if text.rstrip().endswith(("?", "？")) else "claim"
