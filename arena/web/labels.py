"""The pages' own words for the core's values, with the shared ones. Templates translate them."""

from collections.abc import Sequence

from arena.core.cards.relation_cards import RelationCard
from arena.core.labels import EXAMINED as EXAMINED
from arena.core.labels import KINDS as KINDS
from arena.core.labels import NOTES as NOTES
from arena.core.labels import REACTIONS as REACTIONS
from arena.core.labels import SAMPLINGS as SAMPLINGS
from arena.core.labels import SITES as SITES
from arena.core.labels import VOTES_MISSING as VOTES_MISSING
from arena.core.lookup import looks_like_id
from arena.features.inbox.items import InboxItem
from arena.messages import N_, _
from arena.web.operations.table import ACTIONS

# Said of the claim that answers, with the other end to follow.
RELATIONS = {
    "supports": N_("Supports"),
    "contradicts": N_("Disagrees with"),
    "qualifies": N_("Puts a limit on"),
    "refines": N_("Adds detail to"),
    "related_to": N_("Is related to"),
    "assumes": N_("Is taken for granted by"),
    "explains": N_("Is a reason for"),
    "challenged_by": N_("Challenges"),
    "contains": N_("Includes"),
    "derived_from": N_("Follows from"),
}
FILINGS = {**RELATIONS, "unrelated": N_("Is unrelated to")}

# Read from the first claim to the second.
LINKS = {**RELATIONS, "assumes": N_("Takes for granted"), "challenged_by": N_("Is challenged by")}

# The value is the relation, then the kind of claim if the choice says that too.
WAYS_TO_REPLY = {
    "supports": N_("I agree"),
    "contradicts": N_("I disagree"),
    "related_to:question": N_("I have a question"),
}
MORE_WAYS_TO_REPLY = {
    "qualifies": N_("Yes, but…"),
    "challenged_by:challenge": N_("I doubt it"),
    "contradicts:counterexample": N_("Here is a counterexample"),
    "assumes:assumption": N_("It assumes that…"),
    "explains:mechanism": N_("Here is how it works"),
}

# What a reply does, said after its author's name.
_STANCES = {
    "supports": N_("agrees"),
    "contradicts": N_("disagrees"),
    "qualifies": N_("adds a “but”"),
    "refines": N_("adds detail"),
    "assumes": N_("names an assumption"),
    "explains": N_("gives a reason"),
    "challenged_by": N_("doubts it"),
    "unrelated": N_("changes the subject"),
}
_EVIDENCE_STANCES = {
    "supports": N_("adds evidence for it"),
    "contradicts": N_("adds evidence against it"),
}
_KIND_STANCES = {
    "question": N_("asks"),
    "evidence": N_("adds evidence"),
    "counterexample": N_("gives a counterexample"),
    "challenge": N_("doubts it"),
}
_TONES = {
    "supports": "tone-agree",
    "explains": "tone-agree",
    "contradicts": "tone-disagree",
    "challenged_by": "tone-disagree",
    "qualifies": "tone-limit",
}

EVIDENCE_ROLES = {
    "supports": N_("It supports this"),
    "contradicts": N_("It goes against this"),
    "qualifies": N_("It puts a limit on this"),
    "related_to": N_("It is background"),
}

DESCRIPTIONS = {
    "source": N_("Where is it from?"),
    "accessibility": N_("Can others get at it?"),
    "directness": N_("Is it first-hand?"),
    "reproducibility": N_("Could it be repeated?"),
    "methodology": N_("How was it gathered?"),
    "sample": N_("Who or what was studied?"),
    "representativeness": N_("How typical is it?"),
    "temporal_validity": N_("When was it true?"),
    "independence": N_("Is it independent of other evidence?"),
    "conflict_of_interest": N_("Does its source have a stake?"),
}

FINDINGS = {"verified": N_("I could verify it"), "unresolved": N_("I could not settle it")}

FILTERS = {
    "new": N_("New to me"),
    "replies-to-me": N_("Replies to me"),
    "unanswered": N_("Nobody has replied"),
    "no-evidence": N_("No evidence yet"),
    "disputed": N_("In a disagreement"),
    "divided": N_("Votes are divided"),
    "questions": N_("Questions"),
    "positions": N_("Answers"),
    "mine": N_("Mine"),
}
PERSONAL_FILTERS = ("new", "replies-to-me", "mine")

CUTS = {
    "sentence": N_("Cut where a sentence ends"),
    "line": N_("Cut where a line ends"),
    "semicolon": N_("Cut at a semicolon"),
    "cause": N_("Cut because one part is the reason for the other"),
    "contrast": N_("Cut because the two parts are contrasted"),
    "addition": N_("Cut because another statement is added"),
    "learned": N_("Cut where people usually begin a new statement"),
    "limit": N_("The rest stays whole, because a post cannot have more pieces"),
    "author": N_("You cut it here"),
}

VISIBILITIES = {
    "private": (N_("Private"), N_("Only people you invite can read it.")),
    "link": (N_("Anyone with the link"), N_("It is in no list, but the link is enough to take part.")),
    "listed": (N_("Listed"), N_("It is on this server's front page, for everyone.")),
}

PROPOSALS = {"open": N_("Not decided yet"), "taken": N_("Taken"), "declined": N_("Declined")}
OVERRULED = {"rejected": N_("Rejected by {name}"), "changed": N_("Changed by {name}")}

_IN_INBOX = {
    "quotes": N_("quotes you in a note"),
    "proposal": N_("suggests other words"),
    "taken": N_("took the words that you suggested"),
    "verified": N_("checked your evidence, and could verify it"),
    "unresolved": N_("checked your evidence, and could not settle it"),
}

NOTICES = {
    "concealed": N_("{name} concealed a text"),
    "restored": N_("{name} showed a text again"),
    "erased": N_("{name} erased a text"),
    "identity_erased": N_("{name} erased an identity"),
    "removed": N_("{name} removed {person}"),
    "readmitted": N_("{name} let {person} back in"),
    "name_hidden": N_("{name} hid a name"),
    "name_shown": N_("{name} showed the name of {person} again"),
}

OBSERVATIONS = {
    "rephrase": N_("Drafts reworded because the pieces changed their meaning, of drafts decided on"),
    "unused_text": N_("Characters left out of every piece, of characters split"),
    "override": N_("The machine's connections that people rejected or changed, of all that it made"),
    "self_revision": N_("Points that their author later reworded, of all points"),
    "unrelated": N_("Replies that their author called unrelated, of replies that were labelled"),
    "kept_whole": N_("Drafts of several pieces that were posted as one, of all such drafts posted"),
    "refiled": N_("Points that people moved out of the machine's theme, of all that it put in one"),
    "abandonment": N_("Drafts that people walked away from, of drafts that ended"),
    "left_without_typing": N_("People who left without typing anything"),
}

AUDIT_RESULTS = {"holds": N_("Holds"), "violated": N_("Violated"), "cannot_tell": N_("Cannot tell")}

# What the next page says. An action that is not here shows its own result.
SIGNING_UP = {"anyone": N_("Anyone"), "invited": N_("Only people with an invitation or a join code")}
ASKING = {
    "anyone": N_("Anyone with a name"),
    "accounts": N_("People with a password, and people named here"),
    "named": N_("Only operators and people named here"),
}
HOLDERS = {
    "debate": N_("A debate's question, background or sides"),
    "poll": N_("A poll's question or options"),
    "proposition": N_("A point"),
    "utterance": N_("A post or a draft"),
    "relation": N_("The reason for a connection"),
    "proposal": N_("A suggested wording"),
    "examination": N_("A note on evidence"),
    "theme": N_("A theme's name"),
    "notice": N_("A reason in the log"),
    "report": N_("A report of abuse"),
    "invitation": N_("The name on an invitation"),
    "group": N_("A group's name"),
    "seat": N_("A name in a group"),
    "feedback": N_("Private feedback"),
}

DONE = {
    **{name: done for name, action in ACTIONS.items() if (done := action.declared.form.done)},
    "vote_late": N_("Voting had closed. Your vote is recorded as late, and is not counted."),
    "returned": N_("Welcome back. Votes, reactions and drafts from before now are not shown on this device."),
    "sign_out": N_("You are signed out."),
    "run_audit": N_("The audit is running. Reload this page in a minute or two."),
}

_NEWS = {
    "debate": N_("asks the group a new question"),
    "poll": N_("opened a poll"),
    "round": N_("revealed the posts of a round"),
    "mention": N_("mentions you"),
    "feedback": N_("sent you private feedback"),
    "report": N_("reports abuse"),
}

FREQUENCIES = {"daily": N_("Every day"), "weekly": N_("Every week"), "none": N_("No digest")}
DIGESTS = {
    "daily": N_("You get a daily digest."),
    "weekly": N_("You get a weekly digest."),
    "none": N_("You get no digest."),
    None: N_("You get no digest until you choose one."),
}
MAILS = {
    "verification": N_("A link for {name} to confirm an address"),
    "address_changed": N_("Word to {name} that their address was changed"),
    "reset": N_("A link for {name} to set a new password"),
    "digest": N_("A digest for {name}"),
    "invitation": N_("An invitation from {name}"),
    "test": N_("A test message for {name}"),
}
MAILED = {
    "waiting": N_("Its mail is waiting to be sent."),
    "sent": N_("It was sent by mail."),
    "failed": N_("Its mail could not be delivered. Check the address."),
}

_TYPED_FIELDS = {
    "address": N_("Mail address"),
    "text": N_("Your words"),
    "question": N_("The question"),
    "briefing": N_("Background"),
    "reason": N_("Why?"),
    "name": N_("Name"),
    "new_name": N_("Your name"),
    "names:lines": N_("Names"),
    "options:lines": N_("Options in your own words"),
    "posts": N_("Posts for each person"),
    **{f"descriptions.{name}": label for name, label in DESCRIPTIONS.items()},
}


def typed_field(name: str) -> str:
    """Translated. The address of someone who is to be invited goes by their name."""
    if name.startswith("addresses."):
        return _("Mail address") if looks_like_id(whose := name.removeprefix("addresses.")) else whose
    return _(_TYPED_FIELDS.get(name, _TYPED_FIELDS["text"]))


def stance(filings: Sequence[str], kind: str | None) -> str:
    """`kind` is the one that the author chose, if they did."""
    filing = filings[0] if filings else ""
    by_evidence = kind == "evidence" and _EVIDENCE_STANCES.get(filing)
    return by_evidence or _KIND_STANCES.get(kind or "") or _STANCES.get(filing, N_("replies"))


def between(relation: RelationCard) -> str:
    return N_("Quotes") if relation.quotes else LINKS[relation.kind]


def did(item: InboxItem) -> str:
    """What an item's author did, translated. Nothing, if it was others who connected their words to yours."""
    if item.type == "note":
        return " · ".join((_("wrote a note"), _(NOTES[str(item.how)])))
    if item.type == "deadline":
        return (
            _("set a deadline for the debate") if item.to == item.debate else _("set a deadline for a poll")
        )
    if item.stated_by:
        return ""
    how = item.how or ""
    return _(
        _NEWS.get(item.type) or _IN_INBOX.get(item.type) or _IN_INBOX.get(how) or stance([how], item.kind)
    )


def answered_in_inbox(item: InboxItem) -> str:
    if item.type == "taken":
        return N_("They had written")
    return N_("Your connection") if item.to.startswith("r") else N_("You wrote")


def tone(filings: Sequence[str]) -> str:
    """The class that colours a reply. All have one lightness and one strength."""
    return _TONES.get(filings[0] if filings else "", "tone-plain")
