"""The faults. Each runs on a new store, and happens a number of times while the clients work."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tools.faults.clients import NO_ANSWER
from tools.faults.cutter import AFTER, BEFORE, Cutter
from tools.faults.disk import filled, small_disk
from tools.faults.ledger import ACKNOWLEDGED, REFUSED, TRIED
from tools.faults.reckoning import stored_unawares
from tools.faults.stage import SERVER, WRITER, Stage, Stuck
from tools.postgres import PrivateServer

SQLITE, POSTGRES = "sqlite", "postgres"


@dataclass
class Outcome:
    """A fault that no client felt proves nothing. The writer that is killed at the end leaves one unknown."""

    how: str = ""
    writes: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    stored_unawares: int = 0
    events_heard: int = 0
    seconds_to_resume: list[float] = field(default_factory=list)
    anomalies: list[str] = field(default_factory=list)

    @property
    def result(self) -> str:
        if self.anomalies:
            return "violated"
        was_felt = self.errors.total() or self.writes[TRIED] > 1 or self.writes[REFUSED]
        return "holds" if was_felt and self.writes[ACKNOWLEDGED] else "cannot tell"


class Run(ExitStack):
    """One fault on one database."""

    def __init__(self, database: str, times: int, seed: int) -> None:
        super().__init__()
        self.database, self.times, self.seed = database, times, seed
        self.chance = random.Random(seed)
        self.outcome = Outcome()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="arena-faults-")))

    def new_store(self, within: Path | None = None) -> str:
        if self.database == SQLITE:
            return str((within or self.folder) / "arena.db")
        self.postgres = self.enter_context(PrivateServer(within))
        return self.postgres.fresh_database()

    @contextmanager
    def staged(self, location: str, via: str | None = None, *, may_go_unanswered: bool) -> Iterator[Stage]:
        outcome = self.outcome
        with Stage(self.folder, location, self.seed, via) as stage:
            try:
                yield stage
                outcome.anomalies += stage.end()
                outcome.stored_unawares = stored_unawares(location, stage.every_ledger)
            except Stuck as stuck:
                outcome.anomalies.append(f"{stuck}; the log ends: {stage.log.read_text()[-2000:]}")
            outcome.events_heard = len(stage.heard)
            for ledger in stage.every_ledger:
                outcome.writes.update(ledger.outcomes().values())
                outcome.errors += ledger.errors()
            if outcome.errors[NO_ANSWER] and not may_go_unanswered:
                outcome.anomalies.append("a server that was up gave no answer")

    def work_a_moment(self) -> None:
        time.sleep(self.chance.random() * 0.3)


def kill(run: Run) -> None:
    run.outcome.how = "kill -9, of the server and the writer in turn"
    with run.staged(run.new_store(), may_go_unanswered=True) as stage:
        stage.begin()
        for number in range(run.times):
            part = (SERVER, WRITER)[number % 2]
            run.work_a_moment()
            stage.kill(part)
            stage.start(part)
            # Now and then the next kill finds it still opening the store.
            if number >= run.times - 2 or run.chance.random() > 0.1:
                run.outcome.seconds_to_resume.append(stage.await_service(part))


def crash_database(run: Run) -> None:
    run.outcome.how = "pg_ctl stop -m immediate"
    with run.staged(run.new_store(), may_go_unanswered=False) as stage:
        stage.begin()
        for _number in range(run.times):
            run.work_a_moment()
            all_told = stage.await_errors()
            run.postgres.stop(abruptly=True)
            all_told()
            run.postgres.start()
            run.outcome.seconds_to_resume.append(stage.await_service())


def cut_commits(run: Run) -> None:
    location = run.new_store()
    cutter = run.enter_context(Cutter(run.postgres.port, b"COMMIT\0", run.seed))
    via = location.replace(f":{run.postgres.port}/", f":{cutter.port}/")
    with run.staged(location, via, may_go_unanswered=False) as stage:
        stage.begin()
        _cut(run, stage, cutter, "COMMIT")


def cut_requests(run: Run) -> None:
    with run.staged(run.new_store(), may_go_unanswered=True) as stage:
        cutter = run.enter_context(Cutter(stage.port, b"POST /", run.seed))
        stage.begin(cutter.port)
        _cut(run, stage, cutter, "the request")


def _cut(run: Run, stage: Stage, cutter: Cutter, what: str) -> None:
    cutter.share = 0.3
    while min(cutter.cuts[BEFORE], cutter.cuts[AFTER]) * 2 < run.times:
        stage.await_errors(any)()
    cutter.share = 0
    run.outcome.seconds_to_resume.append(stage.await_service())
    run.outcome.how = (
        f"{cutter.cuts[BEFORE]} cut before {what} arrived, {cutter.cuts[AFTER]} before its answer did"
    )


def fill_disk(run: Run) -> None:
    disk = run.enter_context(small_disk(32 if run.database == SQLITE else 160))
    if disk is None:
        limit_files(run)
        return
    run.outcome.how = "a tmpfs, filled to the last byte"
    restarts = 0

    def supervise() -> None:
        """PostgreSQL exits when its log cannot be written. A service manager would start it again."""
        nonlocal restarts
        if run.database == POSTGRES and not run.postgres.is_running:
            run.postgres.start()
            restarts += 1

    with run.staged(run.new_store(disk), may_go_unanswered=False) as stage:
        stage.begin()
        for _number in range(run.times):
            all_told = stage.await_errors()
            with filled(disk):
                all_told()
            run.outcome.seconds_to_resume.append(stage.await_service(meanwhile=supervise))
    if restarts:
        run.outcome.how += f"; PostgreSQL exited and was started again {restarts} times"


def limit_files(run: Run) -> None:
    """In place of a full disk, where none can be mounted."""
    if run.database == POSTGRES:
        run.outcome.how = "not run: it needs a tmpfs, which only root on Linux can mount"
        return
    run.outcome.how = "a limit on file size"
    with run.staged(run.new_store(), may_go_unanswered=False) as stage:
        stage.begin()
        for _number in range(run.times):
            all_told = stage.await_errors()
            stage.limit_file_size(True)
            all_told()
            stage.limit_file_size(False)
            run.outcome.seconds_to_resume.append(stage.await_service())


# Each with its databases, and how often it happens in a full run.
FAULTS: dict[str, tuple[Callable[[Run], None], tuple[str, ...], int]] = {
    "kill": (kill, (SQLITE, POSTGRES), 200),
    "crash-database": (crash_database, (POSTGRES,), 20),
    "cut-commits": (cut_commits, (POSTGRES,), 200),
    "cut-requests": (cut_requests, (SQLITE, POSTGRES), 200),
    "fill-disk": (fill_disk, (SQLITE, POSTGRES), 5),
}


def play(fault: Callable[[Run], None], database: str, times: int, seed: int) -> Outcome:
    with Run(database, times, seed) as run:
        fault(run)
    return run.outcome
