"""Arena's own relations, kept in data blocks, and how they go together with those that Argdown draws.

Someone may edit an export. So a relation that Argdown can draw counts only while it is still drawn.
"""

from collections.abc import Mapping
from dataclasses import replace

from arena.core.links import oriented
from arena.core.vocabulary import Link
from arena.exchange.arguments.extras import SIDES, member, text_of
from arena.exchange.arguments.graph import ends
from arena.features.importing.imported_debate import ImportedRelation

# The answer, its side, what it answers, and whether it answers only the inference to that.
Drawing = tuple[str, Link, str, bool]


def drawing_of(relation: ImportedRelation, relations: Mapping[str, ImportedRelation]) -> Drawing | None:
    """How Argdown shows the relation, if it can. Of relations, only a support can be attacked there."""
    answer, answered = ends(relation)
    side = SIDES.get(relation.kind)
    if side and answered not in relations:
        return answer, side, answered, False
    if side == Link.CONTRADICTS and relations[answered].kind == Link.SUPPORTS:
        conclusion = relations[answered].target
        return None if conclusion in relations else (answer, side, conclusion, True)
    return None


def as_data(relation: ImportedRelation) -> dict[str, str]:
    """For the data block of the relation's answer."""
    data = {"id": relation.key, "kind": relation.kind, "with": ends(relation)[1]}
    return data if relation.jointly is None else data | {"jointly": relation.jointly}


def from_data(data: Mapping[str, Mapping[str, object]], keys: Mapping[str, str]) -> list[ImportedRelation]:
    """`data` has each statement's block. `keys` has each statement's key by its title."""
    found: dict[str, ImportedRelation] = {}
    for answer, block in data.items():
        listed = block.get("relations")
        for one in (each for each in listed if isinstance(each, dict)) if isinstance(listed, list) else ():
            id_, other, jointly = (text_of(one.get(name)) for name in ("id", "with", "jointly"))
            if id_ and other and (kind := member(Link, one.get("kind"))):
                source, target = oriented(answer, kind, keys.get(other) or f"exact {other}")
                found[id_] = ImportedRelation(
                    f"exact {id_}", source, kind, target, jointly and f"exact {jointly}"
                )
    return list(found.values())


def combined(exact: list[ImportedRelation], drawn: list[ImportedRelation]) -> list[ImportedRelation]:
    exact_by_key, drawn_by_key = {each.key: each for each in exact}, {each.key: each for each in drawn}
    drawings = {each.key: drawing_of(each, drawn_by_key) for each in drawn}
    still_drawn = {None, *drawings.values()}
    kept = [each for each in exact if drawing_of(each, exact_by_key) in still_drawn]
    known = {drawing: each.key for each in kept if (drawing := drawing_of(each, exact_by_key))}
    same = {key: known[drawing] for key, drawing in drawings.items() if drawing in known and drawing}
    added = [each for each in drawn if each.key not in same]
    return kept + [replace(each, target=same.get(each.target, each.target)) for each in added]
