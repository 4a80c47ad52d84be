"""Bringing a debate's counts into line with the record: for what some events changed, or from nothing."""

from arena.core.feed import Projection
from arena.core.lookup import in_batches
from arena.core.vocabulary import Thing
from arena.features.counts import claims, support, turnout
from arena.features.evidence.examinations import STATUSES
from arena.scaffold import Event, Reader
from arena.scaffold.derived import Derived


def _update(tx: Reader, derived: Derived, debate: str, events: list[Event] | None) -> None:
    """An event's subject is the claim or relation that changed, the origin of those made, or a notice."""
    relations: set[str] = set()
    if events is None:
        changed = {claim.id for claim in tx.members(Thing.CLAIM, scope=debate)}
    else:
        subjects = {event.subject for event in events}
        subjects |= {str(notice.parent) for notice in tx.members(Thing.NOTICE, ids=subjects)}
        changed = _among_or_from(tx, Thing.CLAIM, subjects)
        relations = _among_or_from(tx, Thing.RELATION, subjects)
        relations |= {relation.id for relation in tx.members(Thing.RELATION, parents=changed)}
    reshaped = {id_ for some in in_batches(changed) for id_ in claims.recount(tx, derived, some)}
    support.recount(tx, derived, reshaped, relations)


def _among_or_from(tx: Reader, thing: Thing, subjects: set[str]) -> set[str]:
    return {each.id for each in (*tx.members(thing, ids=subjects), *tx.members(thing, origins=subjects))}


COUNTS = Projection("counts", _update)


def totals(tx: Reader, debate: str) -> dict[str, int]:
    """The fields of `ClaimCounts`, the evidence of each status, and the turnout."""
    if ("totals", debate) not in tx.local:
        tx.local["totals", debate] = COUNTS.rows(tx, debate).sums(
            [*claims.ClaimCounts._fields, *STATUSES, *turnout.SUMS]
        )
    return dict(tx.local["totals", debate])


def claim_counts(tx: Reader, debate: str) -> claims.ClaimCounts:
    return claims.ClaimCounts._make(map(totals(tx, debate).__getitem__, claims.ClaimCounts._fields))
