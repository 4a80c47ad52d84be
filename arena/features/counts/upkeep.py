"""Bringing the counts into line with the record: for what one action touched, or for a whole debate."""

from collections import defaultdict
from collections.abc import Collection

from arena.core.vocabulary import ID_PREFIXES, Thing
from arena.features.counts import claims, support
from arena.scaffold import Writer

_COUNTED = tuple(ID_PREFIXES[thing] for thing in (Thing.CLAIM, Thing.RELATION, Thing.EXAMINATION))
_AT_ONCE = 2_000


def keep_current(tx: Writer) -> None:
    _recount(tx, [id_ for id_ in tx.touched if id_.startswith(_COUNTED)])


def _recount(tx: Writer, ids: Collection[str]) -> None:
    touched: dict[str, tuple[set[str], set[str]]] = defaultdict(lambda: (set(), set()))
    for some in _in_parts(ids):
        for thing in tx.artifacts(some).values():
            its_claims, its_relations = touched[thing.scope]
            if thing.type == Thing.RELATION:
                its_relations.add(thing.id)
            else:
                its_claims.add(thing.id if thing.type == Thing.CLAIM else str(thing.parent))
    for debate, (its_claims, its_relations) in touched.items():
        reshaped: set[str] = set()
        for some in _in_parts(its_claims):
            reshaped |= claims.recount(tx, debate, some)
        support.recount(tx, debate, reshaped, its_relations)


def _in_parts(ids: Collection[str]) -> list[list[str]]:
    ordered = sorted(ids)
    return [ordered[start : start + _AT_ONCE] for start in range(0, len(ordered), _AT_ONCE)]
