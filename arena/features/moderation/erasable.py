"""Texts as the operator picks them for erasing: by their words and their place, not by an id."""

from collections.abc import Collection
from dataclasses import dataclass

from arena.core import permissions
from arena.core.context import ReadContext, view
from arena.core.lookup import find, looks_like_id
from arena.core.names import read_makers
from arena.core.vocabulary import Thing
from arena.core.words import read_words
from arena.scaffold import Artifact

# Their texts stand side by side: questions, backgrounds, sides and options. Each can be erased alone.
IN_PARTS = (Thing.DEBATE, Thing.POLL)

_WITH_A_PAGE = (Thing.CLAIM, Thing.RELATION, *IN_PARTS)
_ON_ITS_PARENTS_PAGE = (Thing.PROPOSAL, Thing.EXAMINATION)
_PUBLIC = (*_WITH_A_PAGE, *_ON_ITS_PARENTS_PAGE, Thing.THEME, Thing.NOTICE)


@dataclass(frozen=True)
class Holder:
    """Something with words. `texts` is empty where they are not the operator's to read, as a draft's."""

    id: str
    type: str
    by: str | None
    shown_on: str
    texts: list[str]
    in_parts: bool


@view
def holders(ctx: ReadContext, ids: Collection[str]) -> list[Holder]:
    """Those of these that still have words. A post is left to its pieces, which erase it with them."""
    permissions.require_operator(ctx)
    tx = ctx.tx
    things = tx.artifacts(set(filter(looks_like_id, ids)))
    texts = [text for text in tx.texts_of(things) if text.body is not None]
    words, makers = read_words(tx, [text.id for text in texts]), read_makers(tx, things.values())
    pieces = tx.members(Thing.CLAIM, origins=things)
    first_piece = {piece.origin: piece.id for piece in reversed(pieces)}
    covered = {piece.origin for piece in pieces if piece.id in things}
    found: dict[str, Holder] = {}
    for text in texts:
        thing = things[text.owner]
        if thing.id in covered:
            continue
        place = first_piece.get(thing.id) or _place_of(thing)
        holder = Holder(thing.id, thing.type, makers.get(thing.id), place, [], thing.type in IN_PARTS)
        shown = found.setdefault(thing.id, holder).texts
        if (thing.type in _PUBLIC or thing.id in first_piece) and words[text.id].text not in shown:
            shown.append(words[text.id].text)
    return list(found.values())


@view
def parts_of(ctx: ReadContext, thing: str) -> dict[str, str]:
    """The words of a debate or a poll, earlier ones too, by the id that erases each. So are its themes'."""
    permissions.require_operator(ctx)
    tx, found = ctx.tx, find(ctx, thing, *IN_PARTS)
    themes = [theme.id for theme in tx.members(Thing.THEME, scope=found.id)]
    stored = {(text.owner, text.body): text for text in tx.texts_of([found.id, *themes]) if text.body}
    words = read_words(tx, [text.id for text in stored.values()])
    return {text.id: words[text.id].text for text in stored.values()}


def _place_of(thing: Artifact) -> str:
    if thing.type in _WITH_A_PAGE:
        return thing.id
    return str(thing.parent) if thing.type in _ON_ITS_PARENTS_PAGE else thing.scope
