"""Comparing the clients' journals with the store. It reads the rows itself, so no view can hide a fault."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from arena.core.vocabulary import Thing
from arena.features.counts.projection import claim_counts
from arena.features.operating.verifying import HOLDS, verify_store
from arena.features.polls.counting import exact_tally
from arena.scaffold import Reader, open_store
from tools.faults.clients import Fixtures
from tools.faults.journal import ACKNOWLEDGED, REFUSED, TRIED, UNCLEAR, Journal, Write

_WORDS = "JOIN revisions r ON r.artifact = {0} JOIN texts t ON t.id = r.text"
_WRITES = (
    # Whoever writes straight to the store has no account, and gets a name with their first write.
    "SELECT 'person', name FROM agents WHERE name LIKE 'client %'",
    f"SELECT 'draft', t.body FROM artifacts a {_WORDS.format('a.id')} WHERE a.type = '{Thing.UTTERANCE}'",
    f"SELECT 'confirmation', t.body FROM events e {_WORDS.format('e.subject')}"
    " WHERE e.action = 'utterance_confirmed'",
    "SELECT 'ballot', a.name, e.book, e.value FROM entries e JOIN agents a ON a.id = e.agent",
)


def feed_of(location: str, fixtures: Fixtures) -> list[str]:
    with closing(open_store(location, create=False)) as store:
        sql = "SELECT id FROM events WHERE scope = ? ORDER BY seq"
        return [event for (event,) in store.read(lambda tx: tx._db.run(sql, [fixtures.debate]))]


def stored_unacknowledged(location: str, journals: list[Journal]) -> int:
    """How many writes are there whose clients never learnt it: the faults that came just after a commit."""
    unknown = {write for write, outcome in _outcomes(journals).items() if outcome == TRIED}
    with closing(open_store(location, create=False)) as store:
        return len(unknown & store.read(_stored).keys())


def anomalies(location: str, fixtures: Fixtures, journals: list[Journal]) -> list[str]:
    outcomes = _outcomes(journals)
    with closing(open_store(location, create=False)) as store:
        stored = store.read(_stored)
        miscounted = store.read(lambda tx: list(_miscounted(tx, fixtures)))
        verification = verify_store(store)
    found = [f"doubled: {write}" for write, times in stored.items() if times > 1]
    found += [f"never tried: {write}" for write in stored.keys() - outcomes.keys()]
    for write, outcome in outcomes.items():
        if outcome == ACKNOWLEDGED and not stored[write]:
            found.append(f"lost: {write}")
        elif outcome == REFUSED and stored[write]:
            found.append(f"written though refused: {write}")
    for journal in journals:
        found += [
            f"unclear error: {detail}" for outcome, _write, detail in journal.lines() if outcome == UNCLEAR
        ]
    if verification.result != HOLDS:
        damaged = [(check.id, check.places) for check in verification.checks if check.damaged]
        found.append(f"half done or damaged: {damaged or verification.reason}")
    return found + [f"miscounted: {id_}" for id_ in miscounted]


def _outcomes(journals: list[Journal]) -> dict[Write, str]:
    return {write: outcome for journal in journals for write, outcome in journal.outcomes().items()}


def _stored(tx: Reader) -> Counter[Write]:
    return Counter(write for sql in _WRITES for write in tx._db.run(sql))


def _miscounted(tx: Reader, fixtures: Fixtures) -> Iterator[str]:
    """What people are shown comes from derived rows, which a fault must not leave behind the record."""
    if claim_counts(tx, fixtures.debate).claims != tx.count(Thing.CLAIM, fixtures.debate):
        yield fixtures.debate
    for poll in fixtures.options:
        rows = tx._db.run("SELECT DISTINCT agent, value FROM entries WHERE book = ?", [poll])
        cast = Counter(option for _voter, option in rows)
        if exact_tally(tx, poll, str(tx.latest_revision(poll))).ballots != cast:
            yield poll
