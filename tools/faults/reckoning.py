"""Comparing the clients' ledgers with the store."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing

from arena.discussion.verifying import HOLDS, verify_store
from arena.discussion.vocabulary import Thing
from arena.scaffold import Reader, open_store
from tools.faults.clients import Scene
from tools.faults.ledger import ACKNOWLEDGED, REFUSED, UNCLEAR, Ledger, Write

_EVERY_EVENT = 10**9


def feed_of(location: str, scene: Scene) -> list[str]:
    with closing(open_store(location, create=False)) as store:
        return [
            event.id for event in store.read(lambda tx: tx.events(scene.debate, None, _EVERY_EVENT)) or []
        ]


def anomalies(location: str, scene: Scene, ledgers: list[Ledger]) -> list[str]:
    told = {write: outcome for ledger in ledgers for write, outcome in ledger.outcomes().items()}
    with closing(open_store(location, create=False)) as store:
        stored = store.read(lambda tx: Counter(_stored(tx, scene, told)))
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
    return found


def _stored(tx: Reader, scene: Scene, told: dict[Write, str]) -> Iterator[Write]:
    yield from (write for write in told if write[0] == "person" and tx.agent_named(write[1]))

    drafts = tx.revisions([draft.id for draft in tx.each_artifact(Thing.UTTERANCE)])
    texts = tx.texts([wordings[0].text for wordings in drafts.values()])
    words = {draft: str(texts[wordings[0].text].body) for draft, wordings in drafts.items()}
    yield from (("draft", text) for text in words.values())
    with_claims = {claim.origin for claim in tx.members(Thing.CLAIM, scope=scene.debate)}
    for event in tx.events(scene.debate, None, _EVERY_EVENT) or []:
        if event.action == "utterance_confirmed" and event.subject in with_claims:
            yield "confirmation", words[event.subject]

    for poll in scene.options:
        entries = list(tx.each_entry(poll, str(tx.latest_revision(poll))))
        names = tx.names({entry.agent for entry in entries})
        yield from (("ballot", str(names[entry.agent]), poll, entry.value) for entry in entries)
