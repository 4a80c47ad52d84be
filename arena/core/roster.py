"""The people of a debate with its subtopics, or of a group with all its debates."""

from arena.core.access import circle_of, debates_in
from arena.core.lookup import hosts_of
from arena.core.vocabulary import YES, Aspect, Thing
from arena.scaffold import Reader


def roster_of(tx: Reader, circle: str) -> set[str]:
    """Its hosts, whoever has joined or was removed, and whoever has posted. A ballot puts nobody here.

    A group's debate has the group's members, but no outsider who posted only in another of its debates.
    """
    holder = circle_of(tx, circle)
    return {
        *hosts_of(tx, holder),
        *(mark.key for mark in tx.marks_in(holder, Aspect.MEMBER, [YES])),
        *removed_from(tx, circle),
        *(person for debate in debates_in(tx, circle) for person in tx.makers_of(Thing.CLAIM, debate)),
    }


def removed_from(tx: Reader, circle: str) -> set[str]:
    return {mark.key for mark in tx.marks_in(circle_of(tx, circle), Aspect.REMOVED, [YES])}
