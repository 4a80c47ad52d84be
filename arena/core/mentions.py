"""@mentions. They are found once, when a post is published, by the names that its debate shows then."""

import re
from collections import defaultdict
from collections.abc import Mapping

from arena.core.names import read_names
from arena.core.roster import roster_of
from arena.core.terms import UNSPACED, folded
from arena.core.vocabulary import YES, Aspect
from arena.scaffold import Artifact, Reader, Writer

# Of a script that has spaces between its words. In the others, a name may start or end anywhere.
_LETTER = rf"[^\W{UNSPACED}]"
# An @ inside an e-mail address or a web address is matched only to be passed over.
_AT = re.compile(rf"https?://[!-~]*|{_LETTER}@(?={_LETTER})|(?P<mention>@)")
_INSIDE_A_WORD = re.compile(rf"(?<={_LETTER})[.-]?{_LETTER}")


def address_mentioned(tx: Writer, claim: Artifact, text: str) -> None:
    """Mark a post's lead piece with each person whom its text mentions."""
    if "@" in folded(text):
        for person in sorted(mentioned_in(text, _names_in(tx, claim.scope)) - {claim.agent}):
            tx.add_mark(claim, Aspect.ADDRESSEE, YES, key=person)


def mentioned_in(text: str, names: Mapping[str, str]) -> set[str]:
    """The longest name after each @ is meant, so that "@Ann Lee" is not Ann."""
    people: dict[str, set[str]] = defaultdict(set)
    for person, name in names.items():
        people[_plain(name)].add(person)
    text, lengths = _plain(text), sorted(set(map(len, people)), reverse=True)
    found: set[str] = set()
    for start in (at.end() for at in _AT.finditer(text) if at["mention"]):
        for name in (text[start : start + length] for length in lengths):
            if name in people and not _INSIDE_A_WORD.match(text, start + len(name)):
                found |= people[name]
                break
    return found


def _names_in(tx: Reader, debate: str) -> dict[str, str]:
    root = tx.artifacts([debate])[debate].data.get("root", debate)
    return read_names(tx, roster_of(tx, root), debate)


def _plain(text: str) -> str:
    return " ".join(folded(text).split())
