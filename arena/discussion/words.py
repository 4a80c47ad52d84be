"""The one way from a stored text or name to what a reader is shown."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from arena.discussion.lookup import those_set
from arena.discussion.vocabulary import Aspect
from arena.messages import _, later
from arena.scaffold import Reader

_ERASED = later("[erased by the operator]")
_CONCEALED = later("[concealed by a host]")


class Words(NamedTuple):
    """When `withheld` is "concealed" or "erased", `text` is a marker that says so."""

    text: str
    withheld: str | None


def read_words(tx: Reader, text_ids: Collection[str]) -> dict[str, Words]:
    texts = tx.texts(text_ids)
    concealed = those_set(tx, {text.owner for text in texts.values()}, Aspect.CONCEALED)
    found = {}
    for text in texts.values():
        if text.body is None:
            found[text.id] = Words(_(_ERASED), "erased")
        elif text.owner in concealed:
            found[text.id] = Words(_(_CONCEALED), "concealed")
        else:
            found[text.id] = Words(text.body, None)
    return found


def is_marker(text: str) -> bool:
    return text in (_(_ERASED), _(_CONCEALED))


def read_sole_words(tx: Reader, things: Collection[str]) -> dict[str, Words]:
    """The latest wording of things that cannot branch. A thing without words is absent."""
    texts = {thing: revisions[-1].text for thing, revisions in tx.revisions(things).items()}
    words = read_words(tx, set(texts.values()))
    return {thing: words[text] for thing, text in texts.items()}


def read_names(tx: Reader, people: Iterable[str | None]) -> dict[str, str]:
    names = tx.names({person for person in people if person})
    return {person: name or _("[erased person]") for person, name in names.items()}
