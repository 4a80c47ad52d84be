"""The names under which a discussion is stored. Their values are part of the format."""

from enum import StrEnum


class Thing(StrEnum):
    DEBATE = "debate"
    UTTERANCE = "utterance"
    CLAIM = "proposition"
    RELATION = "relation"
    PROPOSAL = "proposal"
    EXAMINATION = "examination"
    POLL = "poll"
    OPTION = "option"
    BALLOT = "named_ballot"
    NOTICE = "notice"
    CONSENT = "consent"
    INVITATION = "invitation"
    REPORT = "report"
    CONFLICT = "found_conflict"
    LIKENESS = "found_likeness"
    THEME = "theme"
    GROUP = "group"
    SEAT = "seat"
    ROUND = "round"
    FEEDBACK = "feedback"


ID_PREFIXES = {
    Thing.DEBATE: "d",
    Thing.UTTERANCE: "u",
    Thing.CLAIM: "c",
    Thing.RELATION: "r",
    Thing.PROPOSAL: "s",
    Thing.EXAMINATION: "x",
    Thing.POLL: "p",
    Thing.OPTION: "o",
    Thing.BALLOT: "l",
    Thing.NOTICE: "n",
    Thing.CONSENT: "k",
    Thing.INVITATION: "i",
    Thing.REPORT: "f",
    Thing.CONFLICT: "m",
    Thing.LIKENESS: "y",
    Thing.THEME: "h",
    Thing.GROUP: "g",
    Thing.SEAT: "b",
    Thing.ROUND: "z",
    Thing.FEEDBACK: "v",
}


class Aspect(StrEnum):
    """What a mark can say about a thing."""

    HOST = "host"
    BRIEFING = "briefing"
    CLOSED = "closed"
    ASKED_AGAIN = "asked_again"
    DISTORTED = "distorted"
    ENDING = "ending"
    KIND = "kind"
    POSITION = "position"
    WITHDRAWN = "withdrawn"
    UNRELATED = "unrelated"
    DESCRIPTION = "description"
    OVERRULED = "overruled"
    DECISION = "decision"
    CONCEALED = "concealed"
    VISIBILITY = "visibility"
    MEMBER = "member"
    REMOVED = "removed"
    ADDRESSEE = "addressee"
    POST_CAP = "post_cap"
    INVITATION = "invitation"
    IMPORTED = "imported"
    LABEL = "label"
    SIDES = "sides"
    SIDE = "side"
    EACH_ANSWER = "each_answer"
    REACTIONS = "reactions"
    THEME = "theme"
    PHRASES = "phrases"
    DISSOLVED = "dissolved"
    FRESH_THEMES = "fresh_themes"
    NOTE = "note"
    NAME_HIDDEN = "name_hidden"
    GROUP = "group"
    ROUND = "round"


class NoteKind(StrEnum):
    START = "start"
    UPDATE = "update"
    OUTCOME = "outcome"


class Visibility(StrEnum):
    LISTED = "listed"
    LINK = "link"
    PRIVATE = "private"


class Invitation(StrEnum):
    """A personal invitation admits one person. A shared one admits whoever has its code.

    A replacement is a new slip for someone who is in already.
    """

    PERSONAL = "personal"
    PERSONAL_USED = "personal_used"
    REPLACEMENT = "replacement"
    SHARED = "shared"
    SHARED_USED = "shared_used"
    REVOKED = "revoked"


class DraftState(StrEnum):
    WAITING = "waiting"
    DISTORTED = "distorted"
    CONFIRMED = "confirmed"
    REPHRASED = "rephrased"
    LEFT = "left"
    SEALED = "sealed"


class RoundState(StrEnum):
    """An open round waits for a host, and a timed one also for its time."""

    OPEN = "open"
    TIMED = "timed"
    REVEALED = "revealed"


class Way(StrEnum):
    """How a post was confirmed: an answer for each proposition, or one press for its pieces or the whole."""

    EACH = "each"
    PIECES = "pieces"
    WHOLE = "whole"


class Link(StrEnum):
    """Each reads as a sentence: source, kind, target."""

    SUPPORTS = "supports"
    CONTRADICTS = "contradicts"
    QUALIFIES = "qualifies"
    REFINES = "refines"
    RELATED_TO = "related_to"
    ASSUMES = "assumes"
    EXPLAINS = "explains"
    CHALLENGED_BY = "challenged_by"
    CONTAINS = "contains"
    DERIVED_FROM = "derived_from"


class Kind(StrEnum):
    CLAIM = "claim"
    QUESTION = "question"
    EVIDENCE = "evidence"
    MECHANISM = "mechanism"
    ASSUMPTION = "assumption"
    COUNTEREXAMPLE = "counterexample"
    CHALLENGE = "challenge"


class Description(StrEnum):
    SOURCE = "source"
    ACCESSIBILITY = "accessibility"
    DIRECTNESS = "directness"
    REPRODUCIBILITY = "reproducibility"
    METHODOLOGY = "methodology"
    SAMPLE = "sample"
    REPRESENTATIVENESS = "representativeness"
    TEMPORAL_VALIDITY = "temporal_validity"
    INDEPENDENCE = "independence"
    CONFLICT_OF_INTEREST = "conflict_of_interest"


class Examined(StrEnum):
    VERIFIED = "verified"
    UNRESOLVED = "unresolved"


class Sampling(StrEnum):
    SELF_SELECTED = "self_selected"
    INVITED = "invited"
    RANDOM = "random"
    WHOLE_GROUP = "whole_group"


class Reaction(StrEnum):
    """The steps of a scale, in order."""

    AGREE = "agree"
    PASS = "pass"
    DISAGREE = "disagree"


class Filter(StrEnum):
    NEW = "new"
    REPLIES_TO_ME = "replies-to-me"
    UNANSWERED = "unanswered"
    NO_EVIDENCE = "no-evidence"
    DISPUTED = "disputed"
    POSITIONS = "positions"
    QUESTIONS = "questions"
    MINE = "mine"
    DIVIDED = "divided"


YES = "yes"
NO = "no"
UNRELATED = "unrelated"

SECRETARIES = ("rules", "models")
EVIDENCE_ROLES = (Link.SUPPORTS, Link.CONTRADICTS, Link.QUALIFIES, Link.RELATED_TO)
FILINGS = (*Link, UNRELATED)
FINDINGS = (Thing.CONFLICT, Thing.LIKENESS)
