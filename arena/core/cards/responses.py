"""How claims have been responded to: the facts behind hints and filters."""

from collections.abc import Collection

from arena.core.links import active, answer_of, answered_by, quotations_among
from arena.core.lookup import those_set
from arena.core.vocabulary import YES, Aspect, Kind, Thing
from arena.scaffold import Edge, Member, Reader

# These are not the sort of thing that evidence is brought for.
_NEED_NO_EVIDENCE = (Kind.EVIDENCE, Kind.QUESTION, Kind.CHALLENGE)


def kinds_of(tx: Reader, claims: Collection[str]) -> dict[str, str]:
    return {mark.subject: mark.value for mark in tx.marks(claims, Aspect.KIND)}


def edges_answering(tx: Reader, things: Collection[str]) -> list[Edge]:
    wanted = set(things)
    return active(
        tx, (edge for edge in tx.edges(sources=wanted, targets=wanted) if answered_by(edge) in wanted)
    )


def responses_to(tx: Reader, things: Collection[str]) -> list[tuple[str, Member]]:
    """Each claim that replies to one of these or is linked to it as an answer, with the one it answers."""
    edges = edges_answering(tx, things)
    quoting = quotations_among(tx, edges)
    edges = [edge for edge in edges if edge not in quoting]
    linked = {
        member.id: member for member in tx.members(Thing.CLAIM, ids={answer_of(edge) for edge in edges})
    }
    return [
        *((str(reply.parent), reply) for reply in tx.members(Thing.CLAIM, parents=things)),
        *((answered_by(edge), linked[answer_of(edge)]) for edge in edges),
    ]


def unanswered(tx: Reader, claims: Collection[Member]) -> set[str]:
    """Those to which nobody but their own author has responded."""
    authors = {claim.id: claim.agent for claim in claims}
    answered = {claim for claim, response in responses_to(tx, authors) if response.agent != authors[claim]}
    return set(authors) - answered


def without_evidence(tx: Reader, claims: Collection[str]) -> set[str]:
    """Those that have none in any role."""
    links = edges_answering(tx, claims)
    answers = {answer_of(edge) for edge in links}
    kinds = kinds_of(tx, {*claims, *answers})
    withdrawn = those_set(tx, answers, Aspect.WITHDRAWN)
    evidence = {answer for answer in answers - withdrawn if kinds[answer] == Kind.EVIDENCE}
    provided = {answered_by(edge) for edge in links if answer_of(edge) in evidence}
    return {claim for claim in claims if kinds[claim] not in _NEED_NO_EVIDENCE} - provided


def left_out_of_lists(tx: Reader, debate: str) -> set[str]:
    """The concealed claims that nothing readable answers."""

    def find(_debates: list[str]) -> dict[str, set[str]]:
        marked = {mark.subject for mark in tx.marks_in(debate, Aspect.CONCEALED, [YES])}
        concealed = {claim.id for claim in tx.members(Thing.CLAIM, ids=marked)}
        left_out, responses = concealed, responses_to(tx, concealed)
        while needed := {claim for claim, answer in responses if answer.id not in left_out} & left_out:
            left_out = left_out.difference(needed)
        return {debate: left_out}

    return tx.memoized("left out", [debate], find)[debate]


def notes_in(tx: Reader, debate: str) -> list[str]:
    """The hosts' notes, as they were written. Each is a claim, but stands apart from the discussion."""
    return [mark.key for mark in tx.marks([debate], Aspect.NOTE)]
