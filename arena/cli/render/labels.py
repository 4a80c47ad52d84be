"""The reader's words for the values that the core returns."""

from collections.abc import Callable
from typing import Any

from arena.cli.console.screen import Screen
from arena.messages import N_, _

Renderers = dict[type, Callable[[Any, Screen], None]]

KINDS = {
    "claim": N_("claim"),
    "question": N_("question"),
    "evidence": N_("evidence"),
    "mechanism": N_("mechanism"),
    "assumption": N_("assumption"),
    "counterexample": N_("counterexample"),
    "challenge": N_("challenge"),
}

# Said of the claim that answers, whichever end of the relation that is.
ANSWERS = {
    "supports": N_("supports {other}"),
    "contradicts": N_("contradicts {other}"),
    "qualifies": N_("qualifies {other}"),
    "refines": N_("refines {other}"),
    "related_to": N_("is related to {other}"),
    "assumes": N_("is assumed by {other}"),
    "explains": N_("is given as the reason for {other}"),
    "challenged_by": N_("challenges {other}"),
    "contains": N_("contains {other}"),
    "derived_from": N_("is derived from {other}"),
    "unrelated": N_("is unrelated to {other}"),
}

HINTS = {
    "no_evidence_yet": N_("no evidence yet"),
    "unanswered_question": N_("nobody has answered yet"),
    "not_filed": N_("its author has not said how it relates"),
}

DESCRIPTIONS = {
    "source": N_("Source"),
    "accessibility": N_("Accessibility"),
    "directness": N_("Directness"),
    "reproducibility": N_("Reproducibility"),
    "methodology": N_("Methodology"),
    "sample": N_("Sample"),
    "representativeness": N_("Representativeness"),
    "temporal_validity": N_("Temporal validity"),
    "independence": N_("Independence"),
    "conflict_of_interest": N_("Conflict of interest"),
}

EXAMINED = {
    "verified": N_("verified"),
    "unresolved": N_("unresolved"),
    "people_differ": N_("examiners differ"),
    "not_yet_examined": N_("not yet examined"),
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
