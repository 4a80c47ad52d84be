"""Comparing the clients' ledgers with the store. It reads the rows itself, so no view can hide a fault."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from arena.core.vocabulary import Thing
from arena.features.counts.claims import claim_counts
from arena.features.operating.verifying import HOLDS, verify_store
from arena.features.polls.counting import exact_tally
from arena.scaffold import Reader, open_store
from tools.faults.clients import Scene
from tools.faults.ledger import ACKNOWLEDGED, REFUSED, TRIED, UNCLEAR, Ledger, Write

_WORDS = "JOIN revisions r ON r.artifact = {0} JOIN texts t ON t.id = r.text"
_WRITES = (
    # Whoever writes straight to the store has no account, and gets a name with their first write.
    "SELECT 'person', name FROM agents WHERE name LIKE 'client %'",
    f"SELECT 'draft', t.body FROM artifacts a {_WORDS.format('a.id')} WHERE a.type = '{Thing.UTTERANCE}'",
    f"SELECT 'confirmation', t.body FROM events e {_WORDS.format('e.subject')}"
    " WHERE e.action = 'utterance_confirmed'",
    "SELECT 'ballot', a.name, e.book, e.value FROM entries e JOIN agents a ON a.id = e.agent",
)


def feed_of(location: str, scene: Scene) -> list[str]:
    with closing(open_store(location, create=False)) as store:
        sql = "SELECT id FROM events WHERE scope = ? ORDER BY seq"
        return [event for (event,) in store.read(lambda tx: tx._db.run(sql, [scene.debate]))]


def stored_unawares(location: str, ledgers: list[Ledger]) -> int:
    """How many writes are there whose clients never learnt it: the faults that came just after a commit."""
    unknown = {write for write, outcome in _told(ledgers).items() if outcome == TRIED}
    with closing(open_store(location, create=False)) as store:
        return len(unknown & store.read(_stored).keys())


def anomalies(location: str, scene: Scene, ledgers: list[Ledger]) -> list[str]:
    told = _told(ledgers)
    with closing(open_store(location, create=False)) as store:
        stored = store.read(_stored)
        miscounted = store.read(lambda tx: list(_miscounted(tx, scene)))
        verification = verify_store(store)
    found = [f"doubled: {write}" for write, times in stored.items() if times > 1]
    found += [f"never tried: {write}" for write in stored.keys() - told.keys()]
    for write, outcome in told.items():
        if outcome == ACKNOWLEDGED and not stored[write]:
            found.append(f"lost: {write}")
        elif outcome == REFUSED and stored[write]:
            found.append(f"written though refused: {write}")
    for ledger in ledgers:
        found += [
            f"unclear error: {detail}" for outcome, _write, detail in ledger.lines() if outcome == UNCLEAR
        ]
    if verification.result != HOLDS:
        damaged = [(check.id, check.places) for check in verification.checks if check.damaged]
        found.append(f"half done or damaged: {damaged or verification.reason}")
    return found + [f"miscounted: {id_}" for id_ in miscounted]


def _told(ledgers: list[Ledger]) -> dict[Write, str]:
    return {write: outcome for ledger in ledgers for write, outcome in ledger.outcomes().items()}


def _stored(tx: Reader) -> Counter[Write]:
    return Counter(write for sql in _WRITES for write in tx._db.run(sql))


def _miscounted(tx: Reader, scene: Scene) -> Iterator[str]:
    """What people are shown comes from derived rows, which a fault must not leave behind the record."""
    if claim_counts(tx, scene.debate).claims != tx.count(Thing.CLAIM, scene.debate):
        yield scene.debate
    for poll in scene.options:
        rows = tx._db.run("SELECT DISTINCT agent, value FROM entries WHERE book = ?", [poll])
        cast = Counter(option for _voter, option in rows)
        if exact_tally(tx, poll, str(tx.latest_revision(poll))).ballots != cast:
            yield poll
