"""The names that readers see: a person's seat name in a group's debates, and elsewhere their account's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable

from arena.core import limits
from arena.core.access import circle_of
from arena.core.terms import folded, terms_of
from arena.core.vocabulary import YES, Aspect, Thing
from arena.core.words import read_latest_words, shown_name
from arena.messages import _
from arena.scaffold import Artifact, Reader

# Joiners, fillers and variation selectors take up no room of their own.
_UNSEEN = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0100-\U000e01ef]"
)


def read_names(tx: Reader, people: Iterable[str | None], debate: str | None) -> dict[str, str]:
    """As they are shown in a debate or a group. Without one, by their accounts."""
    stored = tx.names({person for person in people if person})
    names = {person: shown_name(name) for person, name in stored.items()}
    if not (debate and names):
        return names
    circle = circle_of(tx, debate)
    if seats := seat_names(tx, circle):
        taken = {folded(name) for name in seats.values()} if names.keys() - seats.keys() else set()
        for person, name in names.items():
            if person in seats:
                names[person] = seats[person]
            elif folded(name) in taken:
                names[person] = _("[not in the group] {name}", name=name)
    hidden = {person for person in hidden_names(tx, circle) if stored.get(person)}
    return names | dict.fromkeys(hidden, _("[name hidden by a host]"))


def read_makers(tx: Reader, things: Iterable[Artifact]) -> dict[str, str]:
    """By each thing's id, the name of the person who made it. They may be of many debates."""
    by_scope: dict[str, list[Artifact]] = defaultdict(list)
    for thing in things:
        if thing.agent:
            by_scope[thing.scope].append(thing)
    found: dict[str, str] = {}
    for scope, made in by_scope.items():
        names = read_names(tx, (thing.agent for thing in made), scope)
        found.update((thing.id, names[str(thing.agent)]) for thing in made)
    return found


def seat_names(tx: Reader, circle: str) -> dict[str, str]:
    """Each person's name in a group. An erased person has none, and a debate has no seats of its own."""
    found = tx.artifact(circle)
    if found is None or found.type != Thing.GROUP:
        return {}
    seats = tx.members(Thing.SEAT, parents=[circle])
    key = "seat names", circle, len(seats)
    if key not in tx.local:
        words = read_latest_words(tx, [seat.id for seat in seats])
        tx.local[key] = {
            str(each.agent): words[each.id].text for each in seats if not words[each.id].withheld
        }
    names: dict[str, str] = tx.local[key]
    return names


def hidden_names(tx: Reader, circle: str) -> Collection[str]:
    return [mark.key for mark in tx.marks([circle], Aspect.NAME_HIDDEN) if mark.value == YES]


def normalised_name(name: str) -> str:
    """Full-width letters or unseen characters would make a second "Ann" that looks like the first."""
    name = limits.checked_name(name)
    plain = "".join(unicodedata.normalize("NFKC", c) if c.isalnum() else c for c in _UNSEEN.sub("", name))
    return limits.checked_name(plain)


def holds_name(text: str, name: str) -> bool:
    """As a whole word, so that "Ann" is not found in "cannot"."""
    if not name or folded(name) not in folded(text):
        return False
    return {term for term in terms_of(name) if term.isascii()} <= terms_of(text)


def account_named(tx: Reader, name: str) -> str | None:
    """Capitals count only between accounts that differ in nothing else, which the command line can make."""
    if person := tx.agent_named(limits.checked_name(name)) or tx.agent_named(normalised_name(name)):
        return person
    alike = tx.agents_named_like(normalised_name(name))
    return alike[0] if len(alike) == 1 else None
