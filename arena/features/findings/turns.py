"""One turn of work on one debate. Comparing happens between transactions, so no request waits for it."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from arena.core.vocabulary import ID_PREFIXES, Aspect, Thing
from arena.features.findings.progress import COVERAGE_TOPIC, Batch, Progress, Said, read_progress
from arena.scaffold import Maker, Store, Writer
from arena.secretary.comparer import CannotCompare, Comparer

# A thousand copies of one sentence would otherwise make half a million findings.
FINDINGS_PER_WORDING = 50

_BATCH = 200
_TURN_SECONDS = 5.0
_SAVE_SECONDS = 1.0
_FINDINGS_PER_SAVE = 50
_THINGS = {"conflict": Thing.CONFLICT, "same": Thing.LIKENESS}


class Secretary(NamedTuple):
    name: str
    comparer: Comparer


class _Found(NamedTuple):
    thing: Thing
    first: Said
    second: Said


def take_turn(store: Store, secretary: Secretary, debate: str) -> bool:
    """Compare for a few seconds. False once a fresh look finds nothing left to do."""
    return begin_turn(store, secretary, debate)()


def begin_turn(store: Store, secretary: Secretary, debate: str) -> Callable[[], bool]:
    """Reads the debate. The rest of the turn may follow at any later time."""
    began = time.monotonic()
    progress = store.read(lambda tx: read_progress(tx, debate, secretary.comparer.version))
    # A large debate takes long to read, so it gets a longer turn.
    return partial(_finish_turn, store, secretary, progress, _TURN_SECONDS + 4 * (time.monotonic() - began))


def _finish_turn(store: Store, secretary: Secretary, progress: Progress, seconds: float) -> bool:
    debate, deadline = progress.debate, time.monotonic() + seconds
    for batch in _new_batches(progress):
        if not _save(store, secretary, progress, None, batch, []):
            return True
        progress.batches.append(batch)

    # By lot: that owes nothing to popularity, and two workers seldom draw the same batch.
    waiting = [batch for batch in progress.batches if not batch.is_done]
    random.shuffle(waiting)
    for batch in waiting:
        for after, found in _stretches(secretary.comparer, progress, batch):
            if not _save(store, secretary, progress, batch, after, found):
                return True
            batch.reached, batch.missed = after.reached, after.missed
            if time.monotonic() > deadline:
                break
        if time.monotonic() > deadline:
            break
    coverage = progress.coverage(secretary.comparer.version)
    if coverage != store.read(lambda tx: tx.scratch(debate, COVERAGE_TOPIC, secretary.name)):
        store.write(
            lambda tx: tx.keep_scratch(debate, COVERAGE_TOPIC, [secretary.name], coverage), serializable=False
        )
        # Another worker may have got further, and its coverage must not stay overwritten.
        return True
    return bool(waiting)


def _new_batches(progress: Progress) -> list[Batch]:
    places = progress.places
    newcomers = sorted(progress.present.keys() - set(places))
    batches = []
    for offset in range(0, len(newcomers), _BATCH):
        start, wordings = len(places) + offset, newcomers[offset : offset + _BATCH]
        batches.append(Batch(start, wordings, (start, 0), [0] * len(wordings)))
    return batches


def _stretches(comparer: Comparer, progress: Progress, batch: Batch) -> Iterator[tuple[Batch, list[_Found]]]:
    """The batch as it stands after each stretch of work, with what that stretch found."""
    missed, found, due = list(batch.missed), list[_Found](), time.monotonic() + _SAVE_SECONDS
    raised: Counter[tuple[int, Thing]] = Counter()
    for (row, column), first, second in _pairs(comparer, progress, batch):
        try:
            thing = _compared(comparer, first, second)
        except CannotCompare:
            missed[row - batch.start] += 1
        else:
            if thing and raised[row, thing] == FINDINGS_PER_WORDING:
                missed[row - batch.start] += 1
            elif thing:
                raised[row, thing] += 1
                found.append(_Found(thing, *sorted((first, second))))
        if time.monotonic() > due or len(found) == _FINDINGS_PER_SAVE:
            yield replace(batch, reached=(row, column + 1), missed=list(missed)), found
            found, due = [], time.monotonic() + _SAVE_SECONDS
    yield replace(batch, reached=(batch.end, 0), missed=missed), found


def _compared(comparer: Comparer, first: Said, second: Said) -> Thing | None:
    finding = comparer.compare(first.text, second.text)
    # Nobody disputes themselves.
    if finding is None or (finding == "conflict" and first.author == second.author):
        return None
    return _THINGS[finding]


def _pairs(
    comparer: Comparer, progress: Progress, batch: Batch
) -> Iterator[tuple[tuple[int, int], Said, Said]]:
    """Those of a batch's remaining pairs that pass the gate, in order."""
    said = {
        place: progress.present[wording]
        for place, wording in enumerate(progress.places[: batch.end])
        if wording in progress.present
    }
    columns = list(said)
    rows = [place for place in columns if place >= batch.reached[0]]
    passed = comparer.worth_comparing([said[row].text for row in rows], [each.text for each in said.values()])
    positions = ((rows[row], columns[column]) for row, column in passed)
    for row, column in sorted(pair for pair in positions if pair[1] < pair[0] and pair >= batch.reached):
        if said[row].claim != said[column].claim:
            yield (row, column), said[row], said[column]


def _save(
    store: Store,
    secretary: Secretary,
    progress: Progress,
    before: Batch | None,
    after: Batch,
    found: list[_Found],
) -> bool:
    """Findings and progress are stored together, or, if another worker has moved the batch on, neither."""

    def save(tx: Writer) -> bool:
        # Two workers meet on the batch's row, and `unique_key` keeps each finding single.
        if tx.scratch(progress.debate, progress.topic, str(after.start)) != (before and before.to_data()):
            return False
        tx.keep_scratch(progress.debate, progress.topic, [str(after.start)], after.to_data())
        for each in found:
            _record(tx, progress.debate, secretary.comparer.version, each)
        return True

    return store.write(save, serializable=False)


def _record(tx: Writer, debate: str, version: str, found: _Found) -> None:
    thing, first, second = found
    claims, wordings = [first.claim, second.claim], [first.wording, second.wording]
    earlier = tx.artifacts([each.id for each in tx.members(thing, parents=claims, origins=claims)])
    if tx.marks(earlier, Aspect.OVERRULED) or any(
        each.data["wordings"] == wordings for each in earlier.values()
    ):
        return
    id_ = tx.issue_id(ID_PREFIXES[thing])
    tx.log("finding_made", Maker(machine=version), id_, scope=debate)
    tx.add_artifact(
        id_,
        thing,
        debate,
        parent=first.claim,
        origin=second.claim,
        unique_key=f"{thing} of {first.wording} and {second.wording}",
        data={"wordings": wordings},
    )
