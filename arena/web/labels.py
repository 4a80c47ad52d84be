"""Plain words for the values that the core returns. Templates translate them as they show them."""

from arena.messages import later

KINDS = {
    "claim": later("Claim"),
    "question": later("Question"),
    "evidence": later("Evidence"),
    "mechanism": later("How it works"),
    "assumption": later("Assumption"),
    "counterexample": later("Counterexample"),
    "challenge": later("Challenge"),
}

# Said of the claim that answers, with the other end to follow.
RELATIONS = {
    "supports": later("Supports"),
    "contradicts": later("Disagrees with"),
    "qualifies": later("Puts a limit on"),
    "refines": later("Adds detail to"),
    "related_to": later("Is related to"),
    "assumes": later("Is taken for granted by"),
    "explains": later("Is a reason for"),
    "challenged_by": later("Challenges"),
    "contains": later("Includes"),
    "derived_from": later("Follows from"),
}
FILINGS = {**RELATIONS, "unrelated": later("Is unrelated to")}

# A reply of this kind that is filed in this way needs only one of the two labels.
IMPLIED_FILINGS = {
    "challenge": "challenged_by",
    "assumption": "assumes",
    "mechanism": "explains",
    "counterexample": "contradicts",
}

# Read from the first claim to the second.
LINKS = {**RELATIONS, "assumes": later("Takes for granted"), "challenged_by": later("Is challenged by")}

# The value is the relation, then the kind of claim if the choice says that too.
WAYS_TO_REPLY = {
    "supports": later("I support it"),
    "contradicts": later("I disagree"),
    "qualifies": later("Yes, but…"),
    "related_to:question": later("I have a question"),
    "challenged_by:challenge": later("I doubt it"),
    "contradicts:counterexample": later("Here is a counterexample"),
    "assumes:assumption": later("It assumes that…"),
    "explains:mechanism": later("Here is how it works"),
}

EVIDENCE_ROLES = {
    "supports": later("It supports this"),
    "contradicts": later("It goes against this"),
    "qualifies": later("It puts a limit on this"),
    "related_to": later("It is background"),
}

DESCRIPTIONS = {
    "source": later("Where is it from?"),
    "accessibility": later("Can others get at it?"),
    "directness": later("Is it first-hand?"),
    "reproducibility": later("Could it be repeated?"),
    "methodology": later("How was it gathered?"),
    "sample": later("Who or what was studied?"),
    "representativeness": later("How typical is it?"),
    "temporal_validity": later("When was it true?"),
    "independence": later("Is it independent of other evidence?"),
    "conflict_of_interest": later("Does its source have a stake?"),
}

EXAMINED = {
    "verified": later("Checked and verified"),
    "unresolved": later("Checked, but unresolved"),
    "people_differ": later("Those who checked it differ"),
    "not_yet_examined": later("Not checked yet"),
}

FINDINGS = {"verified": later("I could verify it"), "unresolved": later("I could not settle it")}

FILTERS = {
    "new": later("New to me"),
    "replies-to-me": later("Replies to me"),
    "unanswered": later("Unanswered"),
    "no-evidence": later("No evidence yet"),
    "disputed": later("Disputed"),
    "questions": later("Questions"),
    "positions": later("Answers"),
    "mine": later("Mine"),
}
PERSONAL_FILTERS = ("new", "replies-to-me", "mine")

SITES = {
    "claim": later("They part over a claim"),
    "assumption": later("They part over an assumption"),
    "evidence": later("They part over a piece of evidence"),
    "causal_link": later("They part over whether one thing is the reason for another"),
    "relation": later("They part over a link between two claims"),
}

CUTS = {
    "sentence": later("Cut where a sentence ends"),
    "line": later("Cut where a line ends"),
    "semicolon": later("Cut at a semicolon"),
    "cause": later("Cut because one part is the reason for the other"),
    "contrast": later("Cut because the two parts are contrasted"),
    "addition": later("Cut because another statement is added"),
    "learned": later("Cut where people usually begin a new statement"),
    "author": later("You cut it here"),
}

VISIBILITIES = {
    "private": (later("Private"), later("Only people you invite can read it.")),
    "link": (later("Anyone with the link"), later("It is in no list, but the link is enough to take part.")),
    "listed": (later("Listed"), later("It is on this server's front page, for everyone.")),
}

SAMPLINGS = {
    "self_selected": later("Voters chose to take part."),
    "invited": later("Voters were invited: through Arena, or so the opener says."),
    "random": later("The opener says that voters were drawn at random."),
    "whole_group": later("The opener says that the whole group was asked."),
}

PROPOSALS = {"open": later("Not decided yet"), "taken": later("Taken"), "declined": later("Declined")}
OVERRULED = {"rejected": later("Rejected by {name}"), "changed": later("Changed by {name}")}

INBOX = {
    "reply": later("{name} replied"),
    "challenge": later("{name} disputes it"),
    "proposal": later("{name} suggests other words"),
}

NOTICES = {
    "concealed": later("{name} concealed a text"),
    "restored": later("{name} showed a text again"),
    "erased": later("{name} erased a text"),
    "identity_erased": later("{name} erased an identity"),
    "removed": later("{name} removed {person}"),
    "readmitted": later("{name} let {person} back in"),
}

OBSERVATIONS = {
    "rephrase": later("Drafts reworded because the split distorted them, of drafts answered"),
    "unused_text": later("Characters left out of every piece, of characters split"),
    "override": later("The machine's links that people rejected or changed, of all its links"),
    "self_revision": later("Claims that their author later reworded, of all claims"),
    "unrelated": later("Replies that their author called unrelated, of replies that were labelled"),
    "abandonment": later("Drafts that people walked away from, of drafts that ended"),
    "left_without_typing": later("People who left without typing anything"),
}

AUDIT_RESULTS = {"holds": later("Holds"), "violated": later("Violated"), "cannot_tell": later("Cannot tell")}

# What the next page says. An action that is not here shows its own result.
DONE = {
    "ask": later("Your debate is open. Share its link, or invite people from the Host tab."),
    "confirm": later("Published."),
    "leave": later("Nothing was published. The draft is in your inbox if you want it back."),
    "vote": later("Your vote is counted."),
    "vote_late": later("The poll had closed. Your vote is recorded as late, and is not counted."),
    "open_subtopic": later("The subtopic is open."),
    "propose": later("Your suggestion is with the author, who can take or decline it."),
    "report": later("The hosts have your report. Only they can see who sent it."),
    "conceal": later("Concealed. Your name and reason are in the public log."),
    "restore": later("Restored. Your name and reason are in the public log."),
    "reword_question": later("Question reworded. Open polls start a new count."),
    "reword_poll": later("Poll reworded. A new count has started."),
    "accept_invitation": later("You have joined."),
    "set_password": later("Your password is set. Other logins and tokens have ended."),
    "reset_password": later("Your password is set. Other logins and tokens have ended."),
    "become_operator": later("You are now an operator of this server."),
    "sign_out": later("You are signed out."),
    "erase_myself": later("Your name, logins and drafts are erased."),
    "accept_finding": later("Recorded in your name. It is now among the disputes."),
    "reject_finding": later("Rejected. It stays visible, and is not raised again."),
    "run_audit": later("The audit is running. Reload this page in a minute or two."),
    **dict.fromkeys(
        """brief add_host set_kind offer_position withdraw describe examine link reject change_relation
        file_reply revise merge take decline set_visibility set_closing_time set_post_cap remove_member
        readmit invite make_join_code revoke_invitation dismiss_report allow_samples deny_samples
        revoke_token close_debate reopen_debate close_poll scrub fold""".split(),
        later("Saved."),
    ),
}

_TYPED_FIELDS = {
    "text": later("Your words"),
    "question": later("The question"),
    "briefing": later("Background"),
    "reason": later("Why?"),
    "name": later("Name"),
    "names:lines": later("Names"),
    "options:lines": later("Options in your own words"),
    "posts": later("Posts for each person"),
    **{f"descriptions.{name}": label for name, label in DESCRIPTIONS.items()},
}


def typed_field(name: str) -> str:
    return _TYPED_FIELDS.get(name, _TYPED_FIELDS["text"])
