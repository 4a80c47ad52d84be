"""Disputes are not stored. They are read off the structure, and last as long as the contest stands."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from arena.core.links import active, answer_of, answered_by, filing_edges
from arena.core.lookup import those_set
from arena.core.vocabulary import ID_PREFIXES, Aspect, Kind, Link, Thing
from arena.scaffold import Edge, Mark, Reader

CONTESTING_LINKS = (Link.CONTRADICTS, Link.CHALLENGED_BY)
_CONTESTING_KINDS = (Kind.COUNTEREXAMPLE, Kind.CHALLENGE)


class Contest(NamedTuple):
    """A claim that contests something: by a relation, or as a reply of a contesting kind.

    Several people may state one contradiction, from either end. Their relations are its `statements`.
    """

    claim: str
    relation: str | None
    statements: tuple[str, ...] = ()


def contests_in(tx: Reader, debate: str) -> Mapping[str, list[Contest]]:
    """Everything that is contested in a debate, with what contests it."""

    def find(_debates: list[str]) -> dict[str, dict[str, list[Contest]]]:
        edges = tx.edges_in(debate, CONTESTING_LINKS)
        kinds = tx.marks_in(debate, Aspect.KIND, _CONTESTING_KINDS)
        ends = {
            *(id_ for edge in edges for id_ in (edge.id, edge.source, edge.target)),
            *(m.subject for m in kinds),
        }
        tx.prefetch(marked=ends, around=[mark.subject for mark in kinds])
        found = _standing(tx, edges, kinds)
        # A counterexample said at the top is in reply to nothing.
        found.pop(debate, None)
        return {debate: found}

    return tx.memoized("contests in", [debate], find)[debate]


def contests_of(tx: Reader, things: Collection[str]) -> dict[str, list[Contest]]:
    """The same, for some claims and relations only."""

    def find(some: list[str]) -> dict[str, list[Contest]]:
        wanted = set(some)
        edges = [
            edge
            for edge in tx.edges(sources=wanted, targets=wanted)
            if edge.kind == Link.CONTRADICTS
            or (edge.kind in CONTESTING_LINKS and answered_by(edge) in wanted)
        ]
        replies = [reply.id for reply in tx.members(Thing.CLAIM, parents=wanted)]
        kinds = [mark for mark in tx.marks(replies, Aspect.KIND) if mark.value in _CONTESTING_KINDS]
        return defaultdict(list, _standing(tx, edges, kinds))

    return {thing: found for thing, found in tx.memoized("contests of", things, find).items() if found}


def contradicting(tx: Reader, edges: Iterable[Edge]) -> set[str]:
    """A contradiction runs both ways. Marking only the end that it was written towards would take a side."""
    found = _standing(tx, [edge for edge in edges if edge.kind == Link.CONTRADICTS], [])
    return {contest.claim for contests in found.values() for contest in contests}


def _standing(tx: Reader, edges: list[Edge], kinds: list[Mark]) -> dict[str, list[Contest]]:
    if not (edges or kinds):
        return {}
    raised = _once_each(tx, active(tx, edges))

    # A kind that the secretary only proposed opens no dispute, and the author's own filing comes first.
    # So does a filing that they took back: that is how they drop the contest.
    replies = tx.members(Thing.CLAIM, ids=[mark.subject for mark in kinds if mark.agent])
    unrelated = those_set(tx, [reply.id for reply in replies], Aspect.UNRELATED)
    filed = {*unrelated, *filing_edges(tx, replies, even_if_overruled=True)}
    linked = {(contested, contest.claim) for contested, contest in raised}
    raised += [
        (str(reply.parent), Contest(reply.id, None))
        for reply in replies
        if reply.id not in filed and (reply.parent, reply.id) not in linked
    ]

    fallen = _fallen(tx, {id_ for contested, contest in raised for id_ in (contested, contest.claim)})
    found = defaultdict(list)
    for contested, contest in raised:
        if contested not in fallen and contest.claim not in fallen:
            found[contested].append(contest)
    return dict(found)


def _once_each(tx: Reader, edges: list[Edge]) -> list[tuple[str, Contest]]:
    """A contradiction keeps the direction in which it was first stated, so that its dispute keeps its id."""
    found: list[tuple[str, Contest]] = []
    by_pair = defaultdict(list)
    for edge in edges:
        by_pair[frozenset((edge.source, edge.target)) if edge.kind == Link.CONTRADICTS else edge.id].append(
            edge
        )
    repeated = [edge.id for same in by_pair.values() if same[1:] for edge in same]
    places = {made.id: place for place, made in enumerate(tx.members(Thing.RELATION, ids=repeated))}
    made = tx.artifacts(repeated)
    for same in by_pair.values():
        written = sorted(same, key=lambda edge: places.get(edge.id, 0))
        on_wordings = defaultdict(list)
        for edge in written:
            data = made[edge.id].data if same[1:] else {}
            on_wordings[
                frozenset((*data.get("source_wordings", ()), *data.get("target_wordings", ())))
            ].append(edge.id)
        found += (
            (answered_by(written[0]), Contest(answer_of(written[0]), ids[0], tuple(ids)))
            for ids in on_wordings.values()
        )
    return found


def _fallen(tx: Reader, things: set[str]) -> set[str]:
    """Claims no longer held, and relations that were overruled or have such a claim at an end."""
    edges = tx.edges(ids=[id_ for id_ in things if id_.startswith(ID_PREFIXES[Thing.RELATION])])
    ends = {end for edge in edges for end in (edge.source, edge.target)}
    withdrawn = those_set(tx, things | ends, Aspect.WITHDRAWN)
    standing = {edge.id for edge in active(tx, edges) if withdrawn.isdisjoint((edge.source, edge.target))}
    return withdrawn | ({edge.id for edge in edges} - standing)
