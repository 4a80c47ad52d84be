"""The system under test: a store, a server, a direct writer, HTTP clients and a live listener."""

import multiprocessing
import os
import resource
import signal
import socket
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from itertools import count
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Event, Thread

from arena.web.serving.server import serve
from tools.faults.checker import anomalies, feed_of
from tools.faults.clients import HttpClient, create_fixtures, listen, write_directly
from tools.faults.journal import ACKNOWLEDGED, Journal

SERVER, WRITER = "server", "writer"

_HTTP_CLIENTS = 4
# Room for the journal and the log, but less than the store has already written.
_FILE_LIMIT = 200_000
_PATIENCE_SECONDS = 90

# Forked from a process that has already imported Arena, so that 200 restarts take minutes, not an hour.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload([__name__])


class TimedOut(Exception):
    pass


def wait_until(happened: Callable[[], object], what: str) -> float:
    began = time.monotonic()
    while not happened():
        if time.monotonic() - began > _PATIENCE_SECONDS:
            raise TimedOut(f"waited {_PATIENCE_SECONDS} s in vain until {what}")
        time.sleep(0.02)
    return time.monotonic() - began


class Harness(ExitStack):
    """The server and the writer reach the store at `via`. It is examined at `location`."""

    def __init__(self, folder: Path, location: str, seed: int, via: str | None = None) -> None:
        super().__init__()
        self.location, self.fixtures = location, create_fixtures(location)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.journals = {
            SERVER: [Journal(folder / f"client {number}") for number in range(_HTTP_CLIENTS)],
            WRITER: [Journal(folder / WRITER)],
        }
        self.all_journals = [*self.journals[SERVER], *self.journals[WRITER]]
        self.log = folder / "log"
        self.received: list[str] = []
        self._via, self._seed, self._restarts = via or location, seed, count()
        self._processes: dict[str, BaseProcess] = {}
        self._clients: list[Thread] = []
        self._done, self._stop_listening = Event(), Event()
        self.callback(self._clear)

    def begin(self, client_port: int | None = None) -> None:
        self.start(SERVER)
        self.start(WRITER)
        for journal in self.journals[SERVER]:
            name, port = journal.path.name, client_port or self.port
            client = HttpClient(name, port, self.fixtures, journal, self._done, self._seed)
            self._clients.append(Thread(target=client.run, daemon=True))
            self._clients[-1].start()
        listening = [self.port, self.fixtures.debate, self.received, self._stop_listening]
        Thread(target=listen, args=listening, daemon=True).start()
        self.await_service()

    def start(self, component: str) -> None:
        writer = (
            f"writer {next(self._restarts)}",
            self._via,
            self.fixtures,
            self.journals[WRITER][0],
            self._seed,
        )
        work = (_serve, self._via, self.port) if component == SERVER else (write_directly, *writer)
        self._processes[component] = _PROCESSES.Process(target=_logged, args=(self.log, *work))
        self._processes[component].start()

    def kill(self, component: str) -> None:
        process = self._processes.pop(component)
        process.kill()
        process.join()
        process.close()

    def limit_file_size(self, limited: bool) -> None:
        for process in self._processes.values():
            assert process.pid
            os.kill(process.pid, signal.SIGUSR1 if limited else signal.SIGUSR2)

    def await_service(self, *components: str, meanwhile: Callable[[], None] = lambda: None) -> float:
        """Seconds until each client of these components, or of all, has had one more write acknowledged."""
        journals = [
            journal for component in components or self.journals for journal in self.journals[component]
        ]
        before = {journal: journal.count(ACKNOWLEDGED) for journal in journals}

        def all_have_written() -> bool:
            meanwhile()
            return all(journal.count(ACKNOWLEDGED) > acknowledged for journal, acknowledged in before.items())

        return wait_until(all_have_written, "every client could write")

    def await_errors(self, of: Callable[[Iterable[bool]], bool] = all) -> Callable[[], float]:
        """Call it before a fault, and its result after: that waits until clients have had an error."""
        before = {journal: journal.errors().total() for journal in self.all_journals}
        return lambda: wait_until(
            lambda: of(journal.errors().total() > errors for journal, errors in before.items()),
            "clients had an error",
        )

    def end(self) -> list[str]:
        """Stops the work, and returns the anomalies."""
        self._done.set()
        self.kill(WRITER)
        for client in self._clients:
            client.join()
        last = feed_of(self.location, self.fixtures)[-1]
        wait_until(lambda: last in self.received, "the listener had the last event")
        self.kill(SERVER)
        found = anomalies(self.location, self.fixtures, self.all_journals)
        received = list(self.received)
        if received != feed_of(self.location, self.fixtures)[: len(received)]:
            found.append("the listener missed or repeated an event")
        return found

    def _clear(self) -> None:
        self._done.set()
        self._stop_listening.set()
        for component in list(self._processes):
            self.kill(component)


def _logged(log: Path, work: Callable[..., object], *arguments: object) -> None:
    os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    _soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    signal.signal(signal.SIGUSR1, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (_FILE_LIMIT, hard)))
    signal.signal(signal.SIGUSR2, lambda *_: resource.setrlimit(resource.RLIMIT_FSIZE, (hard, hard)))
    work(*arguments)


def _serve(location: str, port: int) -> None:
    serve(location, lambda _started, _store: None, port=port, proxies=["127.0.0.1"])
