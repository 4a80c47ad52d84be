"""Polls that ask one question at different times, and the copies of words that Arena makes in a poll."""

from arena.core.vocabulary import Aspect, Thing
from arena.scaffold import Artifact, Reader, Writer

_BEFORE, _AFTER = "before", "after"


def write_repeat(tx: Writer, earlier: Artifact, later: Artifact) -> None:
    tx.add_mark(earlier, Aspect.ASKED_AGAIN, later.id, key=_AFTER)
    tx.add_mark(later, Aspect.ASKED_AGAIN, earlier.id, key=_BEFORE)


def asked_before(tx: Reader, poll: str) -> str | None:
    return tx.mark_value(poll, Aspect.ASKED_AGAIN, _BEFORE)


def asked_after(tx: Reader, poll: str) -> str | None:
    return tx.mark_value(poll, Aspect.ASKED_AGAIN, _AFTER)


def other_askings(tx: Reader, poll: str) -> list[str]:
    found = []
    for step in (asked_before, asked_after):
        other = step(tx, poll)
        while other:
            found.append(other)
            other = step(tx, other)
    return found


def with_copies(tx: Reader, thing: Artifact) -> set[str]:
    """A poll that is asked again has the same question, and a changed ballot may keep its reason."""
    if thing.type == Thing.BALLOT:
        related = [
            each.id for each in tx.members(Thing.BALLOT, agent=thing.agent, parents=[str(thing.parent)])
        ]
    else:
        related = [thing.id, *other_askings(tx, thing.id)]
    latest = {id_: history[-1].text for id_, history in tx.revisions(related).items()}
    texts = tx.texts(set(latest.values()))
    words = texts[latest[thing.id]].body if thing.id in latest else None
    return {thing.id, *(id_ for id_, text in latest.items() if words and texts[text].body == words)}
