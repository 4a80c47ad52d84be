"""One run of the rig: create the fixtures, start the workers, then inspect the store."""

import os
from collections import defaultdict
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from arena.api import Arena, Participant
from arena.audit.rig import launcher
from arena.audit.rig.attempts import FAILED, REFUSED, Attempt, acknowledged
from arena.audit.rig.fixtures import AUTHOR, Fixtures
from arena.audit.rig.publishing import published_as_accepted
from arena.audit.rig.races import VARIANTS
from arena.audit.rig.reconciliation import Record, count_handoffs, discrepancies, read_record
from arena.audit.rig.report import Anomaly, Report, conclude
from arena.audit.rig.worker import REMARK
from arena.errors import ArenaError, InvalidInput, WrongState
from arena.messages import _, language

MOST_PROCESSES = 32
# The fixtures go to each worker as an argument, and Windows allows a command 32,767 characters.
MOST_ROUNDS = 100


def run_rig(store: str | None, processes: int, rounds: int) -> Report:
    """`store` must be empty or not yet created, and is kept. Without one, a temporary store is used."""
    if processes not in range(1, MOST_PROCESSES + 1):
        raise InvalidInput(_("The rig takes from 1 to {most} processes.", most=MOST_PROCESSES))
    if rounds not in range(1, MOST_ROUNDS + 1):
        raise InvalidInput(_("The rig takes from 1 to {most} rounds.", most=MOST_ROUNDS))
    if store == ":memory:":
        raise InvalidInput(_("Processes cannot share a store that is in memory. Name a file, or no store."))
    if store is not None:
        return _run(store, processes, rounds)
    with TemporaryDirectory(prefix="arena-stress-", ignore_cleanup_errors=True) as folder:
        return _run(os.path.join(folder, "stress.db"), processes, rounds)


def _run(store: str, processes: int, rounds: int) -> Report:
    with Arena(store, language=language.get()) as arena:
        author = arena.participant(AUTHOR)
        fixtures = _create_fixtures(author, processes, rounds)
        before = read_record(author, fixtures.debate)
        workers = launcher.run_workers(store, fixtures, range(processes))

        attempts = [attempt for worker in workers for attempt in worker.attempts]
        by_subject: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in attempts:
            by_subject[attempt.subject].append(attempt)
        found = [Anomaly(None, str(worker.pid), worker.crash) for worker in workers if worker.crash]
        found += [Anomaly(m.race, m.subject, str(m.message)) for m in attempts if m.outcome == FAILED]
        after = before
        try:
            after = read_record(author, fixtures.debate)
            found += [Anomaly(None, *each) for each in discrepancies(before, after, attempts)]
            found += _inspect_races(author, fixtures, after, by_subject)
            found += _inspect_remarks(after, attempts)
        except (ArenaError, LookupError, ValueError) as error:
            # A view may fail in any of these ways on a record that a race has left inconsistent.
            problem = _("The store cannot be read back: {detail}", detail=repr(error))
            found.append(Anomaly(None, fixtures.debate, problem))

    handoffs = count_handoffs(before, after, attempts)
    races = _contests(fixtures, by_subject)
    return Report(
        handoffs,
        races,
        len(found),
        *conclude(processes, handoffs, races, len(found)),
        processes=processes,
        rounds=rounds,
        workers=[worker.pid for worker in workers],
        acknowledged=len(acknowledged(attempts)),
        refused=sum(attempt.outcome == REFUSED for attempt in attempts),
        details=found,
    )


def _create_fixtures(author: Participant, processes: int, rounds: int) -> Fixtures:
    if author.debates().debates or author.feed().events:
        raise WrongState(
            _("That store is not empty, and nothing in a store can be deleted. Name a new one, or none.")
        )
    debate = author.ask("Should the town keep its ferry?")
    subjects = [[race.set_up(author, debate, processes) for race in VARIANTS] for _round in range(rounds)]
    return Fixtures(debate, processes, subjects)


def _contests(fixtures: Fixtures, by_subject: dict[str, list[Attempt]]) -> dict[str, int]:
    """A race counts as contested only as often as its least contested variant."""
    found: dict[str, int] = {}
    for place, race in enumerate(VARIANTS):
        times = sum(race.contested(by_subject[subjects[place]]) for subjects in fixtures.rounds)
        found[race.name] = min(times, found.get(race.name, times))
    return found


def _inspect_races(
    author: Participant, fixtures: Fixtures, record: Record, by_subject: dict[str, list[Attempt]]
) -> Iterator[Anomaly]:
    for place, race in enumerate(VARIANTS):
        for subject in (subjects[place] for subjects in fixtures.rounds):
            for problem in race.inspect(author, record.debate, subject, by_subject[subject]):
                yield Anomaly(race.name, subject, problem)


def _inspect_remarks(record: Record, attempts: list[Attempt]) -> Iterator[Anomaly]:
    for attempt in attempts:
        if attempt.race == REMARK and attempt.outcome == REFUSED:
            yield Anomaly(REMARK, attempt.subject, str(attempt.message))
    for attempt in acknowledged(attempts, REMARK):
        if not published_as_accepted(record.debate, attempt.subject, attempt.ack):
            yield Anomaly(REMARK, attempt.subject, _("What is published is not what the author accepted."))
