"""Bringing the counts into line with the record: for what one action touched, or for a whole debate."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import closing
from functools import partial

from arena.discussion.counts import claims, support
from arena.discussion.replay import rebuild_checkpoints
from arena.discussion.vocabulary import ID_PREFIXES, Thing
from arena.scaffold import Store, Writer, open_store
from arena.scaffold.derived import Derived

_COUNTED = tuple(ID_PREFIXES[thing] for thing in (Thing.CLAIM, Thing.RELATION, Thing.EXAMINATION))
_AT_ONCE = 2_000


def keep_current(tx: Writer) -> None:
    _recount(tx, [id_ for id_ in tx.touched if id_.startswith(_COUNTED)])


def rebuild_store(location: str) -> tuple[int, int]:
    with closing(open_store(location, create=False)) as store:
        return rebuild_all(store)


def rebuild_all(store: Store) -> tuple[int, int]:
    """From the record alone, a debate at a time. Returns how many debates and claims there are."""
    rebuild_checkpoints(store)
    debates = store.read(lambda tx: tx.members(Thing.DEBATE))
    return len(debates), sum(store.write(partial(_rebuild, debate=debate.id)) for debate in debates)


def _rebuild(tx: Writer, debate: str) -> int:
    Derived(tx, debate).drop_all([*claims.TOPICS, *support.TOPICS])
    found = [claim.id for claim in tx.members(Thing.CLAIM, scope=debate)]
    _recount(tx, found)
    return len(found)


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
