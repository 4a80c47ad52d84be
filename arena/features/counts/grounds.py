"""What each relation gives the claim that it answers: a reason, material, or something out of date."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from arena.core.links import active, answer_of, answered_by
from arena.core.lookup import current_heads, is_earlier, those_set
from arena.core.vocabulary import Aspect, Link
from arena.core.words import unreadable
from arena.features.evidence.examinations import offered_as_evidence
from arena.scaffold import Edge, Reader
from arena.scaffold.derived import Derived

_TOPIC = "ground"
_GROUNDS = (Link.SUPPORTS, Link.EXPLAINS, Link.ASSUMES)
_REASON, _MATERIAL, _OUTDATED = "reason", "material", "outdated"


class Change(NamedTuple):
    """The relations that gave or stopped giving a reason, and every claim whose grounds changed."""

    gained: list[Edge]
    lost: list[Edge]
    answered: set[str]


class Grounds:
    """A row for each relation that gives something, whose value is what it gives and to which claim."""

    def __init__(self, tx: Reader, derived: Derived) -> None:
        self._tx = tx
        self._derived = derived

    def update(self, edges: Collection[Edge]) -> Change:
        edges = [edge for edge in edges if edge.kind in _GROUNDS]
        before = {id_: row[0] for id_, row in self._derived.by_key(_TOPIC, [e.id for e in edges]).items()}
        now = self._given(edges) if edges else {}
        changed = [edge for edge in edges if before.get(edge.id) != now.get(edge.id)]
        self._derived.put(_TOPIC, {edge.id: (now[edge.id], 0) for edge in changed if edge.id in now})
        self._derived.drop(_TOPIC, [edge.id for edge in changed if edge.id not in now])
        return Change(
            [edge for edge in changed if now.get(edge.id, "").startswith(_REASON)],
            [edge for edge in changed if before.get(edge.id, "").startswith(_REASON)],
            {answered_by(edge) for edge in changed},
        )

    def reasons_for(self, claims: Collection[str]) -> list[Edge]:
        found = self._derived.by_value(_TOPIC, [f"{_REASON} {claim}" for claim in claims])
        return self._tx.edges(ids=found) if found else []

    def reasons_among(self, claims: Collection[str]) -> list[Edge]:
        """The relations by which these claims are reasons for others."""
        edges = [edge for edge in self._tx.edges(sources=claims, targets=claims) if answer_of(edge) in claims]
        given = self._derived.by_key(_TOPIC, [edge.id for edge in edges])
        return [edge for edge in edges if edge.id in given and given[edge.id][0].startswith(_REASON)]

    def material_and_outdated(self, claims: Collection[str]) -> dict[str, tuple[bool, int]]:
        wanted = [f"{given} {claim}" for claim in claims for given in (_MATERIAL, _OUTDATED)]
        found = Counter(value for value, _amount in self._derived.by_value(_TOPIC, wanted).values())
        return {claim: (f"{_MATERIAL} {claim}" in found, found[f"{_OUTDATED} {claim}"]) for claim in claims}

    def _given(self, edges: list[Edge]) -> dict[str, str]:
        tx, edges = self._tx, active(self._tx, edges)
        answers = {answer_of(edge) for edge in edges}
        void = those_set(tx, answers, Aspect.WITHDRAWN) | unreadable(tx, answers)
        evidence = offered_as_evidence(tx, answers)
        relations = tx.artifacts([edge.id for edge in edges])
        wordings = current_heads(tx, {end for edge in edges for end in (edge.source, edge.target)})
        found = {}
        for edge in edges:
            answer, seen = answer_of(edge), relations[edge.id].data
            if answer in void:
                continue
            ends = (seen["source_wordings"], edge.source), (seen["target_wordings"], edge.target)
            if any(is_earlier(wordings_seen, wordings.get(end, [])) for wordings_seen, end in ends):
                given = _OUTDATED
            elif answer in evidence and edge.kind != Link.ASSUMES:
                given = _MATERIAL
            else:
                given = _REASON
            found[edge.id] = f"{given} {answered_by(edge)}"
        return found
