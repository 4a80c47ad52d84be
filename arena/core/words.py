"""The one way from a stored text or name to what a reader is shown."""

from collections.abc import Collection
from typing import NamedTuple

from arena.core.lookup import current_heads, those_set
from arena.core.provenance import BODIES_LEFT_OUT, imported_author_from
from arena.core.record import Withheld
from arena.core.vocabulary import Aspect
from arena.messages import N_, _
from arena.scaffold import Reader

NO_NAME = N_("[no name yet]")
_ERASED = N_("[erased by the operator]")
_CONCEALED = N_("[concealed by a host]")
_LEFT_OUT = {
    Withheld.CONCEALED: N_("[concealed before it was imported]"),
    Withheld.ERASED: N_("[erased before it was imported]"),
}
_WHY_LEFT_OUT = {body: why for why, body in BODIES_LEFT_OUT.items()}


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
        elif why := _WHY_LEFT_OUT.get(text.body):
            found[text.id] = Words(_(_LEFT_OUT[why]), str(why))
        elif text.owner in concealed:
            found[text.id] = Words(_(_CONCEALED), "concealed")
        else:
            found[text.id] = Words(text.body, None)
    return found


def unreadable(tx: Reader, claims: Collection[str]) -> set[str]:
    """Those whose every present wording is withheld."""
    found = current_heads(tx, claims)
    words = read_words(tx, {head.text for branches in found.values() for head in branches})
    return {claim for claim, branches in found.items() if all(words[head.text].withheld for head in branches)}


def is_marker(text: str) -> bool:
    return text in map(_, (NO_NAME, _ERASED, _CONCEALED, *_LEFT_OUT.values()))


def read_latest_words(tx: Reader, things: Collection[str]) -> dict[str, Words]:
    """The latest wording of things that cannot branch. A thing without words is absent."""
    texts = {thing: revisions[-1].text for thing, revisions in tx.revisions(things).items()}
    words = read_words(tx, set(texts.values()))
    return {thing: words[text] for thing, text in texts.items()}


def shown_name(stored: str | None) -> str:
    """No name that is taken in the web app starts with a bracket, so none can look like these."""
    imported = imported_author_from(stored)
    if imported is None:
        return stored or _("[erased person]")
    return imported_name(imported.name) if imported.name else _("[imported, author unknown]")


def imported_name(name: str) -> str:
    """A name that left in a table with its mark, and came back, is not marked twice."""
    marked = _("[imported] {name}", name=name)
    return name if name.startswith(marked.removesuffix(name)) else marked
