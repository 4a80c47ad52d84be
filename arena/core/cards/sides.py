"""A debate's sides: headings that a host names, under which only an author puts a post."""

from dataclasses import dataclass

from arena.core.vocabulary import Aspect
from arena.core.words import read_words
from arena.errors import InvalidInput
from arena.messages import _
from arena.scaffold import Artifact, Reader


@dataclass(frozen=True)
class DebateSide:
    id: str
    name: str


def side_ids(tx: Reader, debate: str) -> list[str]:
    """As the host gave them, which is no order for readers. Each is the id of the text of its name."""
    return (tx.mark_value(debate, Aspect.SIDES) or "").split()


def sides_of(tx: Reader, debate: str) -> dict[str, DebateSide]:
    ids = side_ids(tx, debate)
    names = read_words(tx, ids)
    return {id_: DebateSide(id_, names[id_].text) for id_ in ids}


def side_named(tx: Reader, under: Artifact, name: str) -> str:
    """The id of the side with this name or id, for a post that hangs `under` something."""
    if under.id != under.scope:
        raise InvalidInput(_("A reply stays with what it answers, so it goes under no side."))
    for side in sides_of(tx, under.id).values():
        if name in (side.id, side.name):
            return side.id
    raise InvalidInput(_("This debate has no such side. A host may have changed them."))
