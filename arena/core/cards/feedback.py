"""A host's private words to one person, as they are shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from arena.core.json_values import timestamp
from arena.core.names import read_makers
from arena.core.vocabulary import Aspect, Thing
from arena.core.words import read_latest_words
from arena.scaffold import Reader


@dataclass(frozen=True)
class Feedback:
    """`debate` may be a group. `on` is a claim of the post that it is about, if it is about one."""

    id: str
    debate: str
    author: str
    to: str
    on: str | None
    at: str
    text: str
    withheld: str | None


def feedback_to(tx: Reader, person: str) -> list[str]:
    """From anywhere, as it was written."""
    addressed = [mark.subject for mark in tx.marks_keyed(person, Aspect.ADDRESSEE)]
    return [each.id for each in tx.members(Thing.FEEDBACK, ids=addressed)]


def feedback_cards(tx: Reader, ids: Sequence[str]) -> list[Feedback]:
    tx.prefetch(ids)
    found, words, times = tx.artifacts(ids), read_latest_words(tx, ids), tx.times(ids)
    authors = read_makers(tx, found.values())
    recipients = read_makers(
        tx, (found[m.subject]._replace(agent=m.key) for m in tx.marks(ids, Aspect.ADDRESSEE))
    )
    return [
        Feedback(
            each.id,
            each.scope,
            authors[each.id],
            recipients[each.id],
            None if each.parent == each.scope else each.parent,
            timestamp(times[each.id]),
            *words[each.id],
        )
        for each in map(found.__getitem__, ids)
    ]
