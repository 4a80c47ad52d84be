"""One run of the rig: lay the table, let the workers loose, then inspect the store."""

import os
from collections import defaultdict
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from arena.api import Arena, Participant
from arena.audit.rig import crew
from arena.audit.rig.ledger import Record, count_handoffs, discrepancies, read_record
from arena.audit.rig.moves import FAILED, REFUSED, Move, acknowledged
from arena.audit.rig.publishing import published_as_accepted
from arena.audit.rig.races import FORMS
from arena.audit.rig.report import Anomaly, Report, conclude
from arena.audit.rig.table import AUTHOR, Table
from arena.audit.rig.worker import REMARK
from arena.errors import ArenaError, InvalidInput, WrongState
from arena.messages import _, language

MOST_PROCESSES = 32
# The table goes to each worker as an argument, and Windows allows a command 32,767 characters.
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
        table = _lay_table(author, processes, rounds)
        before = read_record(author, table.debate)
        workers = crew.run_workers(store, table, range(processes))

        moves = [move for worker in workers for move in worker.moves]
        on: dict[str, list[Move]] = defaultdict(list)
        for move in moves:
            on[move.subject].append(move)
        found = [Anomaly(None, str(worker.pid), worker.crash) for worker in workers if worker.crash]
        found += [Anomaly(m.race, m.subject, str(m.message)) for m in moves if m.outcome == FAILED]
        after = before
        try:
            after = read_record(author, table.debate)
            found += [Anomaly(None, *each) for each in discrepancies(before, after, moves)]
            found += _inspect_races(author, table, after, on)
            found += _inspect_remarks(after, moves)
        except (ArenaError, LookupError, ValueError) as error:
            # A view may fail in any of these ways on a record that a race has left inconsistent.
            problem = _("The store cannot be read back: {detail}", detail=repr(error))
            found.append(Anomaly(None, table.debate, problem))

    handoffs = count_handoffs(before, after, moves)
    races = _contests(table, on)
    return Report(
        handoffs,
        races,
        len(found),
        *conclude(processes, handoffs, races, len(found)),
        processes=processes,
        rounds=rounds,
        workers=[worker.pid for worker in workers],
        acknowledged=len(acknowledged(moves)),
        refused=sum(move.outcome == REFUSED for move in moves),
        details=found,
    )


def _lay_table(author: Participant, processes: int, rounds: int) -> Table:
    if author.debates().debates or author.feed().events:
        raise WrongState(
            _("That store is not empty, and nothing in a store can be deleted. Name a new one, or none.")
        )
    debate = author.ask("Should the town keep its ferry?")
    laid = [[race.lay(author, debate, processes) for race in FORMS] for _round in range(rounds)]
    return Table(debate, processes, laid)


def _contests(table: Table, on: dict[str, list[Move]]) -> dict[str, int]:
    """A race counts as contested only as often as its least contested form."""
    found: dict[str, int] = {}
    for place, race in enumerate(FORMS):
        times = sum(race.contested(on[subjects[place]]) for subjects in table.rounds)
        found[race.name] = min(times, found.get(race.name, times))
    return found


def _inspect_races(
    author: Participant, table: Table, record: Record, on: dict[str, list[Move]]
) -> Iterator[Anomaly]:
    for place, race in enumerate(FORMS):
        for subject in (subjects[place] for subjects in table.rounds):
            for problem in race.inspect(author, record.debate, subject, on[subject]):
                yield Anomaly(race.name, subject, problem)


def _inspect_remarks(record: Record, moves: list[Move]) -> Iterator[Anomaly]:
    for move in moves:
        if move.race == REMARK and move.outcome == REFUSED:
            yield Anomaly(REMARK, move.subject, str(move.message))
    for move in acknowledged(moves, REMARK):
        if not published_as_accepted(record.debate, move.subject, move.told):
            yield Anomaly(REMARK, move.subject, _("What is published is not what the author accepted."))
