"""Working every derived table out again from the record."""

from contextlib import closing

from arena.core.vocabulary import Thing
from arena.features.counts.projection import COUNTS
from arena.features.observations.projection import OBSERVED
from arena.features.polls.replay import rebuild_checkpoints
from arena.scaffold import Store, open_store


def rebuild_store(location: str) -> tuple[int, int]:
    with closing(open_store(location, create=False)) as store:
        return rebuild_all(store)


def rebuild_all(store: Store) -> tuple[int, int]:
    """A debate at a time. Returns how many debates and claims there are."""
    rebuild_checkpoints(store)
    OBSERVED.rebuild(store)
    debates = store.read(lambda tx: tx.members(Thing.DEBATE))
    for debate in debates:
        COUNTS.rebuild(store, debate.id)
    return len(debates), store.read(lambda tx: tx.count(Thing.CLAIM))
