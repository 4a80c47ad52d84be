"""The faults. Each runs on a new store, and happens a number of times while the clients work."""

import random
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tools.faults.checker import stored_unacknowledged
from tools.faults.clients import NO_ANSWER
from tools.faults.disk import filled, small_disk
from tools.faults.harness import SERVER, WRITER, Harness, TimedOut
from tools.faults.journal import ACKNOWLEDGED, REFUSED, TRIED
from tools.faults.proxy import AFTER, BEFORE, FaultProxy
from tools.postgres import PrivateServer

SQLITE, POSTGRES = "sqlite", "postgres"


@dataclass
class Outcome:
    """The result of one run. A fault that no client noticed proves nothing."""

    how: str = ""
    writes: Counter[str] = field(default_factory=Counter)
    errors: Counter[str] = field(default_factory=Counter)
    stored_unacknowledged: int = 0
    events_received: int = 0
    seconds_to_resume: list[float] = field(default_factory=list)
    anomalies: list[str] = field(default_factory=list)

    @property
    def result(self) -> str:
        if self.anomalies:
            return "violated"
        # The writer that is killed at the end always leaves one write unknown.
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
    def under_load(
        self, location: str, via: str | None = None, *, may_go_unanswered: bool
    ) -> Iterator[Harness]:
        outcome = self.outcome
        with Harness(self.folder, location, self.seed, via) as harness:
            try:
                yield harness
                outcome.anomalies += harness.end()
                outcome.stored_unacknowledged = stored_unacknowledged(location, harness.all_journals)
            except TimedOut as timeout:
                outcome.anomalies.append(f"{timeout}; the log ends: {harness.log.read_text()[-2000:]}")
            outcome.events_received = len(harness.received)
            for journal in harness.all_journals:
                outcome.writes.update(journal.outcomes().values())
                outcome.errors += journal.errors()
            if outcome.errors[NO_ANSWER] and not may_go_unanswered:
                outcome.anomalies.append("a server that was up gave no answer")

    def work_a_moment(self) -> None:
        time.sleep(self.chance.random() * 0.3)


def kill(run: Run) -> None:
    run.outcome.how = "kill -9, of the server and the writer in turn"
    with run.under_load(run.new_store(), may_go_unanswered=True) as harness:
        harness.begin()
        for number in range(run.times):
            component = (SERVER, WRITER)[number % 2]
            run.work_a_moment()
            harness.kill(component)
            harness.start(component)
            # Now and then the next kill finds it still opening the store.
            if number >= run.times - 2 or run.chance.random() > 0.1:
                run.outcome.seconds_to_resume.append(harness.await_service(component))


def crash_database(run: Run) -> None:
    run.outcome.how = "pg_ctl stop -m immediate"
    with run.under_load(run.new_store(), may_go_unanswered=False) as harness:
        harness.begin()
        for _number in range(run.times):
            run.work_a_moment()
            await_errors = harness.await_errors()
            run.postgres.stop(abruptly=True)
            await_errors()
            run.postgres.start()
            run.outcome.seconds_to_resume.append(harness.await_service())


def cut_commits(run: Run) -> None:
    location = run.new_store()
    proxy = run.enter_context(FaultProxy(run.postgres.port, b"COMMIT\0", run.seed))
    via = location.replace(f":{run.postgres.port}/", f":{proxy.port}/")
    with run.under_load(location, via, may_go_unanswered=False) as harness:
        harness.begin()
        _cut(run, harness, proxy, "COMMIT")


def cut_requests(run: Run) -> None:
    with run.under_load(run.new_store(), may_go_unanswered=True) as harness:
        proxy = run.enter_context(FaultProxy(harness.port, b"POST /", run.seed))
        harness.begin(proxy.port)
        _cut(run, harness, proxy, "the request")


def _cut(run: Run, harness: Harness, proxy: FaultProxy, what: str) -> None:
    proxy.probability = 0.3
    while min(proxy.cuts[BEFORE], proxy.cuts[AFTER]) * 2 < run.times:
        harness.await_errors(any)()
    proxy.probability = 0
    run.outcome.seconds_to_resume.append(harness.await_service())
    run.outcome.how = (
        f"{proxy.cuts[BEFORE]} cut before {what} arrived, {proxy.cuts[AFTER]} before its answer did"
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

    with run.under_load(run.new_store(disk), may_go_unanswered=False) as harness:
        harness.begin()
        for _number in range(run.times):
            await_errors = harness.await_errors()
            with filled(disk):
                await_errors()
            run.outcome.seconds_to_resume.append(harness.await_service(meanwhile=supervise))
    if restarts:
        run.outcome.how += f"; PostgreSQL exited and was started again {restarts} times"


def limit_files(run: Run) -> None:
    """In place of a full disk, where none can be mounted."""
    if run.database == POSTGRES:
        run.outcome.how = "not run: it needs a tmpfs, which only root on Linux can mount"
        return
    run.outcome.how = "a limit on file size"
    with run.under_load(run.new_store(), may_go_unanswered=False) as harness:
        harness.begin()
        for _number in range(run.times):
            await_errors = harness.await_errors()
            harness.limit_file_size(True)
            await_errors()
            harness.limit_file_size(False)
            run.outcome.seconds_to_resume.append(harness.await_service())


# Each with its databases, and how often it happens in a full run.
FAULTS: dict[str, tuple[Callable[[Run], None], tuple[str, ...], int]] = {
    "kill": (kill, (SQLITE, POSTGRES), 200),
    "crash-database": (crash_database, (POSTGRES,), 20),
    "cut-commits": (cut_commits, (POSTGRES,), 200),
    "cut-requests": (cut_requests, (SQLITE, POSTGRES), 200),
    "fill-disk": (fill_disk, (SQLITE, POSTGRES), 5),
}


def run_fault(fault: Callable[[Run], None], database: str, times: int, seed: int) -> Outcome:
    with Run(database, times, seed) as run:
        fault(run)
    return run.outcome
