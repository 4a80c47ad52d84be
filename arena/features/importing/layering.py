"""An order in which a debate's claims and relations can be written: each after what it rests on."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from arena.core.links import oriented
from arena.core.record import Claim, Debate, Relation
from arena.features.importing.imported_debate import ImportedRelation


def layers(rests_on: Mapping[str, Collection[str]]) -> list[list[str]]:
    """Whatever is in a cycle, or rests on one, is left out."""
    waiting = {key: len(needs) for key, needs in rests_on.items()}
    resting = defaultdict(list)
    for key, needs in rests_on.items():
        for need in needs:
            resting[need].append(key)
    found, layer = [], [key for key, needs in waiting.items() if not needs]
    while layer:
        found.append(layer)
        layer = []
        for key in (key for need in found[-1] for key in resting[need]):
            waiting[key] -= 1
            if not waiting[key]:
                layer.append(key)
    return found


def sound_relations(statements: Collection[str], relations: list[ImportedRelation]) -> list[ImportedRelation]:
    """Those by which a statement answers another statement, or a relation that is itself sound."""
    rests_on: dict[str, list[str]] = {}
    for relation in relations:
        answer, answered = oriented(relation.source, relation.kind, relation.target)
        if answer in statements and answer != answered:
            rests_on[relation.key] = [] if answered in statements else [answered]
    sound = {key for layer in layers(rests_on) for key in layer}
    return [relation for relation in relations if relation.key in sound]


def foundations(debate: Debate) -> dict[str, list[str]]:
    """A relation needs the claim on which it is shown, and its other end only to name a wording of it."""
    relations = {relation.id for relation in debate.relations}
    found = {claim.id: [claim.reply_to] if claim.reply_to else [] for claim in debate.claims}
    for relation in debate.relations:
        answer, answered = oriented(relation.source, relation.kind, relation.target)
        needs_both = answered in relations or relation.source_wordings or relation.target_wordings
        found[relation.id] = [answer, answered] if needs_both else [answer]
    return found


def in_writing_order(debate: Debate) -> list[Claim | Relation]:
    """The store keeps a post's pieces in the order in which they were written, so that is text order."""
    said = {claim.id: claim for claim in debate.claims}
    links = {relation.id: relation for relation in debate.relations}
    written: list[Claim | Relation] = []
    for layer in layers(foundations(debate)):
        pieces = [said[id_] for id_ in layer if id_ in said]
        written += (links[id_] for id_ in layer if id_ in links)
        written += sorted(pieces, key=lambda piece: piece.span)
    return written
