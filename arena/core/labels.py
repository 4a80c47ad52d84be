"""Plain words for the core's values, shared by the command line, the pages and the report.

Each is translated when it is shown. Words for one page or one command stay with it.
"""

from arena.messages import N_

KINDS = {
    "claim": N_("Point"),
    "question": N_("Question"),
    "evidence": N_("Evidence"),
    "mechanism": N_("How it works"),
    "assumption": N_("Assumption"),
    "counterexample": N_("Counterexample"),
    "challenge": N_("Challenge"),
}

# The command line uses the words that its options take.
KIND_TERMS = {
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
    "quotes": N_("quotes {other}"),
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

EXAMINED_TERMS = {
    "verified": N_("verified"),
    "unresolved": N_("unresolved"),
    "people_differ": N_("examiners differ"),
    "not_yet_examined": N_("not yet examined"),
}

SITES = {
    "claim": N_("About a point"),
    "assumption": N_("About an assumption"),
    "evidence": N_("About a piece of evidence"),
    "causal_link": N_("About whether one thing is the reason for another"),
    "relation": N_("About how two points are connected"),
}

NOTES = {"start": N_("Start here"), "update": N_("Update"), "outcome": N_("Outcome")}

REACTIONS = {"agree": N_("Agree"), "pass": N_("Not sure"), "disagree": N_("Disagree")}

SAMPLINGS = {
    "self_selected": N_("Voters chose to take part."),
    "invited": N_("Voters were invited: through Arena, or so the opener says."),
    "random": N_("The opener says that voters were drawn at random."),
    "whole_group": N_("The opener says that the whole group was asked."),
}

VOTES_MISSING = N_(
    "Some votes are missing: the imported file held {votes:,} of the {tallied:,} agrees and disagrees that"
    " its source had tallied."
)
