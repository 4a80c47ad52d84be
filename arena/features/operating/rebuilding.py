"""Working every derived table out again from the record."""

from contextlib import closing
from functools import partial

from arena.core.vocabulary import Thing
from arena.features.counts import claims, support
from arena.features.counts.upkeep import _recount
from arena.features.polls.replay import rebuild_checkpoints
from arena.scaffold import Store, Writer, open_store
from arena.scaffold.derived import Derived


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
