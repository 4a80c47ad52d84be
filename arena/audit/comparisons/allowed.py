"""The short list: all that replies and evidence may change in how a claim is shown.

Each entry is a pattern for a change, written as "where: before → after". Words that depend on replies or
evidence are listed as they stand, so that "has evidence" cannot become "Well supported" unseen.
"""

import re

from arena.audit.comparisons.differences import Change
from arena.core.labels import EXAMINED, EXAMINED_TERMS

_STATUS = "|".join((*EXAMINED.values(), *EXAMINED_TERMS.values(), *EXAMINED))
_FLAG = "∅|has replies|disputed|no evidence yet|has evidence"


def _comes_or_goes(what: str) -> str:
    return rf": (?:∅ → (?:{what})|(?:{what}) → ∅)$"


# That a claim has a response of some kind may show. How many it has may not.
WITH_THE_FIRST = {
    "has replies, disputed, has evidence": (
        rf": (?:{_FLAG}) → (?:{_FLAG})$",
        r"\.(?:has_replies|disputed|more): \w+ → \w+$|\.hints: |\.dispute: ",
        r"\.open: ∅ → <item>\*$|: ∅ → <line[^>]*>arena show \*$",
        r"Replies <line[^>]*>Nobody has replied yet\. → ∅$",
    ),
    "a link to the replies": (
        _comes_or_goes(r"(?:<\w+[^>]*>)*<a [^>]*href=\"[^\"]*(?:under=\*|#replies)[^\d<]*"),
    ),
    "checked or not": (rf": (?:{_STATUS}) → (?:{_STATUS})$", _comes_or_goes(r"<\.examinations>")),
}
WITH_ANY = {
    "Argument Support": (
        r"item \.(?:added|with_material|added_with_material|in_words): ",
        r"Material exists for \d+ of its \d+ claims?\.$",
        r"Other people added \d+ claims?, and material exists for \d+\.(?: → ∅)?$",
    ),
    "its time, and where its words stand in their post": (r"\.span item: |\.at: ",),
    "whether its words fit a question": (
        r"\.suggested_subtopic: |could be a subtopic.* → .*could be a subtopic",
    ),
    "the rest of a list that is cut": (
        r"\.next\w*: [null*]+ → [null*]+$",
        _comes_or_goes(r"(?:<\w+[^>]*>)*<a [^>]*href=\"[^\"]*(?:after=\*|under=\*|#replies)[^\d<]*"),
        r"Left out here: [\d#]+ more\.(?: → ∅)?$",
    ),
}


def is_allowed(change: Change, *, is_first: bool) -> bool:
    listed = (*WITH_ANY.values(), *(WITH_THE_FIRST.values() if is_first else ()))
    return any(re.search(pattern, str(change)) for patterns in listed for pattern in patterns)
