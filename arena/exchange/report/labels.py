"""The report's plain words for the values that the core returns."""

from arena.messages import later

KINDS = {
    "question": later("Question"),
    "evidence": later("Evidence"),
    "mechanism": later("How it works"),
    "assumption": later("Assumption"),
    "counterexample": later("Counterexample"),
    "challenge": later("Challenge"),
}

# Said of the claim that answers, whichever end of the relation that is.
RELATIONS = {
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
    "verified": later("Checked and verified"),
    "unresolved": later("Checked, but unresolved"),
    "people_differ": later("Those who checked it differ"),
    "not_yet_examined": later("Not checked yet"),
}

SITES = {
    "claim": later("They part over a claim"),
    "assumption": later("They part over an assumption"),
    "evidence": later("They part over a piece of evidence"),
    "causal_link": later("They part over whether one thing is the reason for another"),
    "relation": later("They part over a link between two claims"),
}

SAMPLINGS = {
    "self_selected": later("Voters chose to take part."),
    "invited": later("Voters were invited: through Arena, or so the opener says."),
    "random": later("The opener says that voters were drawn at random."),
    "whole_group": later("The opener says that the whole group was asked."),
    None: later("How voters were chosen is unknown."),
}
