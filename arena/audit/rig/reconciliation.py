"""Reconcile the public record, read through views, with the workers' acknowledged writes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from arena.api import Participant, to_json
from arena.audit.rig.attempts import Attempt, acknowledged
from arena.audit.rig.publishing import Json
from arena.messages import _

_PAGE = 1_000


@dataclass(frozen=True)
class Record:
    """A snapshot of the debate. `ids` are of its claims, revisions, standing relations and subtopics."""

    debate: Json
    ids: list[str]
    feed: list[Json]


def read_record(reader: Participant, debate: str) -> Record:
    whole = to_json(reader.whole_debate(debate))
    ids = [thing["id"] for part in ("claims", "relations", "subtopics") for thing in whole[part]]
    ids += [revision.id for claim in whole["claims"] for revision in reader.history(claim["id"]).revisions]
    return Record(whole, ids, _whole_feed(reader))


def _whole_feed(reader: Participant) -> list[Json]:
    page = reader.feed(limit=_PAGE)
    events, followed = list(page.events), set()
    # In a store that repeats ids, a cursor could lead back to a page that was already read.
    while len(page.events) == _PAGE and page.next not in followed:
        followed.add(page.next)
        page = reader.feed(after=page.next, limit=_PAGE)
        events += page.events
    # The secretary's findings are acknowledged to nobody. Their race counts them.
    return [to_json(event) for event in events if not event.by_machine]


def count_handoffs(before: Record, after: Record, attempts: list[Attempt]) -> int:
    """How often consecutive events came from different workers.

    Workers share a name, so an event belongs to the worker to whom it was acknowledged. One that could be
    any of several workers' is left out, which can only lower the count.
    """
    workers = defaultdict(set)
    for attempt in acknowledged(attempts):
        for event in attempt.ack.events:
            workers[event].add(attempt.worker)
    writers = [workers[event] for event in _new_events(before, after) if len(workers[event]) == 1]
    return sum(one != other for one, other in pairwise(writers))


def discrepancies(before: Record, after: Record, attempts: list[Attempt]) -> Iterator[tuple[str, str]]:
    """Lost, duplicated and unacknowledged writes, each as an id and a message."""
    done = acknowledged(attempts)
    expected_ids = [*before.ids, *(id_ for attempt in done for id_ in attempt.ack.ids)]
    cursors = [event["cursor"] for event in after.feed]
    for id_ in sorted({*_repeated(expected_ids), *_repeated([*after.ids, *cursors])}):
        yield id_, _("This id was issued twice.")
    for id_ in sorted(set(expected_ids) - set(after.ids)):
        yield id_, _("This was acknowledged, but is not in the store.")
    for id_ in sorted(set(after.ids) - set(expected_ids)):
        yield id_, _("This is in the store, but was never acknowledged.")

    expected = Counter(event for attempt in done for event in (*attempt.ack.events, *attempt.ack.deferred))
    logged = Counter(_new_events(before, after))
    for action, subject in expected - logged:
        yield subject, _("An acknowledged {action} is missing from the feed.", action=action)
    for action, subject in logged - expected:
        yield subject, _("The feed has a {action} that was never acknowledged.", action=action)


def _new_events(before: Record, after: Record) -> list[tuple[str, str]]:
    return [(event["action"], event["subject"]) for event in after.feed[len(before.feed) :]]


def _repeated(ids: list[str]) -> list[str]:
    return list(Counter(ids) - Counter(set(ids)))
