"""The ways in which a reader can narrow a debate. Each keeps or drops a claim; none orders them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from arena.core.cards.contests import contests_in, contradicting
from arena.core.cards.responses import responses_to, unanswered, without_evidence
from arena.core.cards.themes import themes_in, with_replies
from arena.core.lookup import positions_in
from arena.core.vocabulary import Aspect, Filter, Kind, Link, Thing
from arena.features.reactions.divided import divided_claims
from arena.features.reading.bookmarks import already_read
from arena.scaffold import Member, Reader

# The most claims to fetch by their ids. Past it, sifting the debate's own list is quicker.
_LARGEST_BATCH = 5_000


class Asking(NamedTuple):
    tx: Reader
    debate: str
    me: str | None
    read_so_far: int
    theme: str | None = None


def top_level(asking: Asking) -> list[Member]:
    if asking.theme:
        return themes_in(asking.tx, asking.debate).members(asking.theme)
    return asking.tx.members(Thing.CLAIM, parents=[asking.debate])


def _positions(asking: Asking) -> set[str]:
    return positions_in(asking.tx, asking.debate)


def _questions(asking: Asking) -> set[str]:
    return {mark.subject for mark in asking.tx.marks_in(asking.debate, Aspect.KIND, [Kind.QUESTION])}


def _mine(asking: Asking) -> set[str]:
    mine = asking.tx.members(Thing.CLAIM, scope=asking.debate, agent=asking.me) if asking.me else []
    return {claim.id for claim in mine}


def _replies_to_me(asking: Asking) -> set[str]:
    if asking.me is None:
        return set()
    claims = _mine(asking)
    relations = [
        *asking.tx.members(Thing.RELATION, scope=asking.debate, agent=asking.me),
        *(link for link in asking.tx.members(Thing.RELATION, parents=claims) if link.agent is None),
    ]
    responses = responses_to(asking.tx, {*claims, *(relation.id for relation in relations)})
    return {response.id for _answered, response in responses if response.agent != asking.me}


def _disputed(asking: Asking) -> set[str]:
    """A disputed relation is found through the claim on which it is shown."""
    contested = set(contests_in(asking.tx, asking.debate))
    contested |= contradicting(asking.tx, asking.tx.edges_in(asking.debate, [Link.CONTRADICTS]))
    return contested | {str(relation.parent) for relation in asking.tx.members(Thing.RELATION, ids=contested)}


def _new(asking: Asking, claims: list[Member]) -> set[str]:
    others = {claim.id for claim in claims if claim.agent != asking.me}
    return others - already_read(asking.tx, asking.me, asking.debate, asking.read_so_far)


def _unanswered(asking: Asking, claims: list[Member]) -> set[str]:
    return unanswered(asking.tx, claims)


def _no_evidence(asking: Asking, claims: list[Member]) -> set[str]:
    return without_evidence(asking.tx, [claim.id for claim in claims])


# These find their claims through an index.
_FINDERS: dict[str, Callable[[Asking], set[str]]] = {
    Filter.POSITIONS: _positions,
    Filter.QUESTIONS: _questions,
    Filter.MINE: _mine,
    Filter.REPLIES_TO_ME: _replies_to_me,
    Filter.DISPUTED: _disputed,
    Filter.DIVIDED: lambda asking: divided_claims(asking.tx, asking.debate),
}
# These are about what a claim lacks, so they sift what the others have left.
_SIEVES: dict[str, Callable[[Asking, list[Member]], set[str]]] = {
    Filter.NEW: _new,
    Filter.UNANSWERED: _unanswered,
    Filter.NO_EVIDENCE: _no_evidence,
}


def narrowed(asking: Asking, filters: Sequence[str], within: set[str] | None) -> list[Member]:
    """The claims that pass every filter, out of `within` or else the whole debate."""
    if asking.theme:
        found = with_replies(asking.tx, asking.debate, asking.theme)
        within = found if within is None else within & found
    for name in filters:
        if name in _FINDERS:
            found = _FINDERS[name](asking)
            within = found if within is None else within & found
    if within is None or len(within) > _LARGEST_BATCH:
        every = asking.tx.memoized(
            "claims",
            [asking.debate],
            lambda _: {asking.debate: asking.tx.members(Thing.CLAIM, scope=asking.debate)},
        )
        claims = [claim for claim in every[asking.debate] if within is None or claim.id in within]
    else:
        claims = asking.tx.members(Thing.CLAIM, ids=within)
    for name in filters:
        if name in _SIEVES:
            kept = _SIEVES[name](asking, claims)
            claims = [claim for claim in claims if claim.id in kept]
    return claims
