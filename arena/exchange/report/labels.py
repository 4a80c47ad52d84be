"""The report's plain words for the values that the core returns."""

from arena.messages import N_

KINDS = {
    "question": N_("Question"),
    "evidence": N_("Evidence"),
    "mechanism": N_("How it works"),
    "assumption": N_("Assumption"),
    "counterexample": N_("Counterexample"),
    "challenge": N_("Challenge"),
}

# Said of the claim that answers, whichever end of the relation that is.
RELATIONS = {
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
    "verified": N_("Checked and verified"),
    "unresolved": N_("Checked, but unresolved"),
    "people_differ": N_("Those who checked it differ"),
    "not_yet_examined": N_("Not checked yet"),
}

SITES = {
    "claim": N_("They part over a claim"),
    "assumption": N_("They part over an assumption"),
    "evidence": N_("They part over a piece of evidence"),
    "causal_link": N_("They part over whether one thing is the reason for another"),
    "relation": N_("They part over a link between two claims"),
}

SAMPLINGS = {
    "self_selected": N_("Voters chose to take part."),
    "invited": N_("Voters were invited: through Arena, or so the opener says."),
    "random": N_("The opener says that voters were drawn at random."),
    "whole_group": N_("The opener says that the whole group was asked."),
    None: N_("How voters were chosen is unknown."),
}
