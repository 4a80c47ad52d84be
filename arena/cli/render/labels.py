"""The reader's words for the values that the core returns."""

from collections.abc import Callable
from typing import Any

from arena.cli.screen import Screen
from arena.messages import _, later

Renderers = dict[type, Callable[[Any, Screen], None]]

KINDS = {
    "claim": later("claim"),
    "question": later("question"),
    "evidence": later("evidence"),
    "mechanism": later("mechanism"),
    "assumption": later("assumption"),
    "counterexample": later("counterexample"),
    "challenge": later("challenge"),
}

# Said of the claim that answers, whichever end of the relation that is.
ANSWERS = {
    "supports": later("supports {other}"),
    "contradicts": later("contradicts {other}"),
    "qualifies": later("qualifies {other}"),
    "refines": later("refines {other}"),
    "related_to": later("is related to {other}"),
    "assumes": later("is assumed by {other}"),
    "explains": later("is given as the reason for {other}"),
    "challenged_by": later("challenges {other}"),
    "contains": later("contains {other}"),
    "derived_from": later("is derived from {other}"),
    "unrelated": later("is unrelated to {other}"),
}

HINTS = {
    "no_evidence_yet": later("no evidence yet"),
    "unanswered_question": later("nobody has answered yet"),
    "not_filed": later("its author has not said how it relates"),
}

DESCRIPTIONS = {
    "source": later("Source"),
    "accessibility": later("Accessibility"),
    "directness": later("Directness"),
    "reproducibility": later("Reproducibility"),
    "methodology": later("Methodology"),
    "sample": later("Sample"),
    "representativeness": later("Representativeness"),
    "temporal_validity": later("Temporal validity"),
    "independence": later("Independence"),
    "conflict_of_interest": later("Conflict of interest"),
}

EXAMINED = {
    "verified": later("verified"),
    "unresolved": later("unresolved"),
    "people_differ": later("examiners differ"),
    "not_yet_examined": later("not yet examined"),
}


def when(condition: object, message: str) -> str | None:
    return message if condition else None


def quoted(words: str) -> str:
    return _("“{words}”", words=words)


def show_next_page(cursor: str | None, screen: Screen) -> None:
    if cursor:
        screen.line()
        screen.line(_("There is more. Repeat the command with:"))
        screen.parts([(f"--after {cursor}", "")])
