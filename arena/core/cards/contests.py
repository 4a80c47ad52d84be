"""Disputes are not stored. They are read off the structure, and last as long as the contest stands."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from arena.core.links import active, answer_of, answered_by, filing_edges
from arena.core.lookup import those_set
from arena.core.vocabulary import ID_PREFIXES, Aspect, Kind, Link, Thing
from arena.scaffold import Edge, Mark, Reader

_CONTESTING_LINKS = (Link.CONTRADICTS, Link.CHALLENGED_BY)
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
        edges = tx.edges_in(debate, _CONTESTING_LINKS)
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
            or (edge.kind in _CONTESTING_LINKS and answered_by(edge) in wanted)
        ]
        replies = [reply.id for reply in tx.members(Thing.CLAIM, parents=wanted)]
        kinds = [mark for mark in tx.marks(replies, Aspect.KIND) if mark.value in _CONTESTING_KINDS]
        return defaultdict(list, _standing(tx, edges, kinds))

    return {thing: found for thing, found in tx.memoized("contests of", things, find).items() if found}


def contested_by(tx: Reader, claim: str) -> list[str]:
    """What one claim contests. It reads only that claim's own relations."""
    around = tx.edges(sources=[claim], targets=[claim])
    others = {
        answered_by(edge) for edge in around if edge.kind in _CONTESTING_LINKS and answer_of(edge) == claim
    }
    edges = [
        edge
        for edge in around
        if edge.kind in _CONTESTING_LINKS and not others.isdisjoint((edge.source, edge.target))
    ]
    kinds = [mark for mark in tx.marks([claim], Aspect.KIND) if mark.value in _CONTESTING_KINDS]
    found = _standing(tx, edges, kinds)
    things = (id_ for id_, contests in found.items() if any(each.claim == claim for each in contests))
    return [id_ for id_ in things if not id_.startswith(ID_PREFIXES[Thing.DEBATE])]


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
    linked = {(contested, contest.claim) for contested, contest in raised}
    replies = tx.members(Thing.CLAIM, ids=[mark.subject for mark in kinds if mark.agent])
    replies = [reply for reply in replies if (reply.parent, reply.id) not in linked]
    unrelated = those_set(tx, [reply.id for reply in replies], Aspect.UNRELATED)
    filed = {*unrelated, *filing_edges(tx, replies, even_if_overruled=True)}
    raised += [(str(reply.parent), Contest(reply.id, None)) for reply in replies if reply.id not in filed]

    fallen = _fallen(tx, {id_ for contested, contest in raised for id_ in (contested, contest.claim)})
    found = defaultdict(list)
    for contested, contest in raised:
        if contested not in fallen and contest.claim not in fallen:
            found[contested].append(contest)
    return dict(found)


def _once_each(tx: Reader, edges: list[Edge]) -> list[tuple[str, Contest]]:
    """A contradiction keeps the direction in which it was first stated, so that its dispute keeps its id."""

    def pair(edge: Edge) -> object:
        return frozenset((edge.source, edge.target)) if edge.kind == Link.CONTRADICTS else edge.id

    times = Counter(map(pair, edges))
    repeated = {edge.id: edge for edge in edges if times[pair(edge)] != 1}
    found = [(answered_by(e), Contest(answer_of(e), e.id, (e.id,))) for e in edges if e.id not in repeated]
    made, first, statements = tx.artifacts(repeated), dict[object, Edge](), defaultdict(list)
    for each in tx.members(Thing.RELATION, ids=repeated):
        edge, data = repeated[each.id], made[each.id].data
        wordings = frozenset((*data["source_wordings"], *data["target_wordings"]))
        statements[first.setdefault(pair(edge), edge), wordings].append(edge.id)
    for (edge, _wordings), ids in statements.items():
        found.append((answered_by(edge), Contest(answer_of(edge), ids[0], tuple(ids))))
    return found


def _fallen(tx: Reader, things: set[str]) -> set[str]:
    """Claims no longer held, and relations that were overruled or have such a claim at an end."""
    edges = tx.edges(ids=[id_ for id_ in things if id_.startswith(ID_PREFIXES[Thing.RELATION])])
    ends = {end for edge in edges for end in (edge.source, edge.target)}
    withdrawn = those_set(tx, things | ends, Aspect.WITHDRAWN)
    standing = {edge.id for edge in active(tx, edges) if withdrawn.isdisjoint((edge.source, edge.target))}
    return withdrawn | ({edge.id for edge in edges} - standing)
