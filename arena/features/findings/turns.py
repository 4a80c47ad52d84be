"""One turn of work on one debate. Comparing happens between transactions, so no request waits for it."""

import random
import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from arena.core.vocabulary import ID_PREFIXES, Aspect, Thing
from arena.features.findings.progress import (
    COVERAGE_TOPIC,
    LIKELY,
    OTHERS,
    Batch,
    Progress,
    Said,
    lot_of,
    read_progress,
)
from arena.scaffold import Maker, Store, Writer
from arena.secretary.comparer import CannotCompare, Comparer, TooLong

# A thousand copies of one sentence would otherwise make half a million findings. A pair is passed over only
# if both claims have this many, so none is left without.
FINDINGS_PER_CLAIM = 50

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
    work = [
        *((batch, _retried) for batch in progress.batches if batch.failed and not waiting),
        *((batch, _stretches) for batch in waiting if batch.reached[0] == LIKELY),
        *((batch, _stretches) for batch in waiting),
    ]
    for batch, stretches in work:
        for after, found in stretches(secretary.comparer, progress, batch):
            if not _save(store, secretary, progress, batch, after, found):
                return True
            vars(batch).update(vars(after))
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
        batches.append(
            Batch(start, wordings, (LIKELY, start, 0), [0] * len(wordings), [0] * len(wordings), [])
        )
    return batches


def _stretches(comparer: Comparer, progress: Progress, batch: Batch) -> Iterator[tuple[Batch, list[_Found]]]:
    """One sweep: the batch as it stands after each stretch of work, with what that stretch found."""
    after, found, due = deepcopy(batch), list[_Found](), time.monotonic() + _SAVE_SECONDS
    sweep, said = batch.reached[0], _said_up_to(progress, batch)
    for row, lot, column in _pairs(comparer, said, batch):
        after.early[row - batch.start] += sweep == LIKELY
        found += _outcome(comparer, progress, after, said, row, column)
        if time.monotonic() > due or len(found) == _FINDINGS_PER_SAVE:
            yield replace(deepcopy(after), reached=(sweep, row, lot + 1)), found
            found, due = [], time.monotonic() + _SAVE_SECONDS
    yield replace(after, reached=(sweep + 1, batch.start, 0)), found


def _retried(comparer: Comparer, progress: Progress, batch: Batch) -> Iterator[tuple[Batch, list[_Found]]]:
    after, said = deepcopy(batch), _said_up_to(progress, batch)
    found, due = list[_Found](), time.monotonic() + _TURN_SECONDS
    for row, column in batch.failed:
        after.failed.pop(0)
        after.missed[row - batch.start] -= 1
        if row in said and column in said:
            found += _outcome(comparer, progress, after, said, row, column)
        if time.monotonic() > due:
            break
    yield after, found


def _outcome(
    comparer: Comparer, progress: Progress, batch: Batch, said: dict[int, Said], row: int, column: int
) -> list[_Found]:
    """A pair without an answer is noted in the batch."""
    first, second = said[row], said[column]
    try:
        thing = _compared(comparer, first, second)
    except CannotCompare as failure:
        batch.missed[row - batch.start] += 1
        batch.failed += [] if isinstance(failure, TooLong) else [[row, column]]
        return []
    if thing is None:
        return []
    if min(progress.findings[each.claim, thing] for each in (first, second)) >= FINDINGS_PER_CLAIM:
        batch.missed[row - batch.start] += 1
        return []
    progress.findings.update((each.claim, thing) for each in (first, second))
    return [_Found(thing, *sorted((first, second)))]


def _compared(comparer: Comparer, first: Said, second: Said) -> Thing | None:
    finding = comparer.compare(first.text, second.text)
    # Nobody disputes themselves.
    if finding is None or (finding == "conflict" and first.author == second.author):
        return None
    return _THINGS[finding]


def _said_up_to(progress: Progress, batch: Batch) -> dict[int, Said]:
    places = enumerate(progress.places[: batch.end])
    return {place: progress.present[wording] for place, wording in places if wording in progress.present}


def _pairs(comparer: Comparer, said: dict[int, Said], batch: Batch) -> list[tuple[int, int, int]]:
    """The (place, lot, earlier place) of each pair that remains in this sweep, in order."""
    sweep, *reached = batch.reached
    columns = list(said)
    rows = [place for place in columns if place >= reached[0]]
    gate = comparer.likely if sweep == LIKELY else comparer.worth_comparing
    texts = [said[row].text for row in rows], [each.text for each in said.values()]
    passed = set(gate(*texts)).difference(comparer.likely(*texts) if sweep == OTHERS else ())
    pairs = (
        (row, lot_of(said[row].wording, said[column].wording), column)
        for row, column in ((rows[row], columns[column]) for row, column in passed)
        if column < row and said[row].claim != said[column].claim
    )
    return sorted(pair for pair in pairs if list(pair[:2]) >= reached)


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
        for each in _not_raised_before(tx, found):
            _record(tx, progress.debate, secretary.comparer.version, each)
        return True

    return store.write(save, serializable=False)


def _not_raised_before(tx: Writer, found: list[_Found]) -> list[_Found]:
    """Neither on these wordings, nor on any others of the two claims and rejected."""
    claims = {said.claim for each in found for said in (each.first, each.second)}
    pairs = {(each.thing, frozenset((each.first.claim, each.second.claim))) for each in found}
    earlier = {
        member.id: pair
        for thing in {each.thing for each in found}
        for member in tx.members(thing, parents=claims, origins=claims)
        if (pair := (thing, frozenset((str(member.parent), str(member.origin))))) in pairs
    }
    rejected = {earlier[mark.subject] for mark in tx.marks(earlier, Aspect.OVERRULED)}
    raised = {(each.type, *each.data["wordings"]) for each in tx.artifacts(earlier).values()}
    return [
        _Found(thing, first, second)
        for thing, first, second in found
        if (thing, frozenset((first.claim, second.claim))) not in rejected
        and (thing, first.wording, second.wording) not in raised
    ]


def _record(tx: Writer, debate: str, version: str, found: _Found) -> None:
    thing, first, second = found
    wordings = [first.wording, second.wording]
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
